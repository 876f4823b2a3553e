/* The built-in font: one bit a pixel in the bank, a 4-bit texture in VRAM. */
#pragma once

#include <stdint.h>

enum {
    GBX_GLYPH_WIDTH = 8,
    GBX_GLYPH_HEIGHT = 16,
    GBX_FONT_FIRST = ' ',
    GBX_FONT_GLYPHS = 96,
    GBX_FONT_COLUMNS = 32,

    /* The reserved rectangle: the glyphs, and under them one row for the palette. */
    GBX_FONT_VRAM_X = 960,
    GBX_FONT_VRAM_Y = 463,
    GBX_FONT_VRAM_WIDTH = 64,
    GBX_FONT_VRAM_HEIGHT = 49,
};

typedef struct {
    uint8_t rows[GBX_FONT_GLYPHS][GBX_GLYPH_HEIGHT]; /* bit 7 is the leftmost pixel */
} gbx_font_data;
