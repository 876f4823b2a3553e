/* The end of a game that has gone wrong: a record for the player, and a screen for the console. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define GBX_STACK_OVERFLOW_MESSAGE "stack overflow: make large locals static, and check recursion"

_Noreturn void gbx_crash_at(uint32_t pc, uint32_t return_address, const char *message);
_Noreturn void gbx_crash_on_exception(uint32_t cause, uint32_t pc, uint32_t return_address);

/** Shows text on a red screen, whatever state the GPU is in. Interrupts must be off. */
void gbx_show_crash_screen(const char *text);

/** Puts its font in the VRAM that is kept for it. False if the bank has none yet. */
bool gbx_upload_crash_font(void);

/** A rectangle's texel word for a character of that font. */
uint32_t gbx_crash_font_texel(uint32_t character);
