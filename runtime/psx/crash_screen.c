#include "formats/font.h"
#include "formats/settings.h"
#include "formats/texture.h"
#include "runtime/core/bank.h"
#include "runtime/core/code_layout.h"
#include "runtime/psx/crash.h"
#include "runtime/psx/gp0.h"
#include "runtime/psx/gpu.h"

GBX_PREFER_SMALL_CODE

enum {
    SCREEN_WIDTH = 320,
    SCREEN_HEIGHT = 240,
    MARGIN = 16,
    BACKGROUND = 0x181880,
    PALETTE_Y = GBX_FONT_VRAM_Y + GBX_FONT_VRAM_HEIGHT - 1,
};

bool gbx_upload_crash_font(void)
{
    const gbx_font_data *font = gbx_entry(GBX_ID_FONT, GBX_ENTRY_FONT);
    if (!font) return false;
    static uint32_t row[GBX_FONT_COLUMNS]; /* eight 4-bit texels to a word: one glyph's row */
    static const uint16_t palette[GBX_UPLOAD_BLOCK_BYTES / 2]
        __attribute__((aligned(4))) = {0, 0x7FFF};
    for (int y = 0; y < GBX_FONT_VRAM_HEIGHT - 1; y++) {
        for (int column = 0; column < GBX_FONT_COLUMNS; column++) {
            uint32_t bits =
                font->rows[y / GBX_GLYPH_HEIGHT * GBX_FONT_COLUMNS + column][y % GBX_GLYPH_HEIGHT];
            row[column] = 0;
            for (int x = 0; x < GBX_GLYPH_WIDTH; x++, bits >>= 1)
                row[column] = row[column] << 4 | (bits & 1);
        }
        gbx_gpu_upload((gbx_vram_rect){GBX_FONT_VRAM_X, (uint16_t)(GBX_FONT_VRAM_Y + y),
                                       GBX_FONT_VRAM_WIDTH, 1},
                       row);
    }
    gbx_gpu_upload((gbx_vram_rect){GBX_FONT_VRAM_X, PALETTE_Y, 16, 1}, palette);
    return true;
}

uint32_t gbx_crash_font_texel(uint32_t character)
{
    uint32_t glyph = character - GBX_FONT_FIRST;
    if (glyph >= GBX_FONT_GLYPHS) glyph = '?' - GBX_FONT_FIRST;
    uint32_t u = glyph % GBX_FONT_COLUMNS * GBX_GLYPH_WIDTH;
    uint32_t v = GBX_FONT_VRAM_Y % GBX_PAGE_TEXELS + glyph / GBX_FONT_COLUMNS * GBX_GLYPH_HEIGHT;
    return u | v << 8 | gp0_palette(GBX_FONT_VRAM_X, PALETTE_Y) << 16;
}

static void draw_glyph(uint32_t x, uint32_t y, uint32_t character)
{
    gbx_gpu_send((uint32_t[]){GP0(GP0_RECTANGLE | GP0_TEXTURED | GP0_RAW_TEXTURE), gp0_point(x, y),
                              gbx_crash_font_texel(character),
                              gp0_point(GBX_GLYPH_WIDTH, GBX_GLYPH_HEIGHT)},
                 4);
}

static uint32_t word_width(const char *text)
{
    uint32_t width = 0;
    for (; *text && *text != ' ' && *text != '\n'; text++) width += GBX_GLYPH_WIDTH;
    return width;
}

static void draw_text(const char *text)
{
    const uint32_t right = SCREEN_WIDTH - MARGIN;
    for (uint32_t x = MARGIN, y = MARGIN; *text; text++) {
        bool wraps_here = *text == '\n' || (*text == ' ' && x + word_width(text + 1) >= right);
        if (wraps_here || x >= right) {
            x = MARGIN;
            y += GBX_GLYPH_HEIGHT;
        }
        if (wraps_here) continue;
        draw_glyph(x, y, (uint8_t)*text);
        x += GBX_GLYPH_WIDTH;
    }
}

void gbx_show_crash_screen(const char *text)
{
    const gbx_settings *settings = gbx_entry(GBX_ID_SETTINGS, GBX_ENTRY_SETTINGS);
    gbx_video_mode mode = {SCREEN_WIDTH, SCREEN_HEIGHT, settings && settings->video.pal};
    gbx_vram_rect area = gbx_framebuffer(mode, 0);
    uint32_t target[GP0_TARGET_WORDS];

    gbx_gpu_reset(mode);
    gp0_target(target, area, gp0_texture_page(GBX_FONT_VRAM_X, GBX_FONT_VRAM_Y, 4));
    gbx_gpu_send(target, GP0_TARGET_WORDS);
    gbx_gpu_send((uint32_t[]){GP0(GP0_FILL) | BACKGROUND, 0, gp0_point(area.width, area.height)},
                 3);
    if (gbx_upload_crash_font()) draw_text(text);
    gbx_gpu_show(area);
}
