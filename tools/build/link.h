/* Scripts, engine and bank become a program. */
#pragma once

#include "formats/video.h"
#include "tools/build/usage.h"

typedef struct {
    GBytes *elf, *map, *executable;
    guint ram_bytes; /* from the start of RAM to the end of its variables */
} gbx_program;

void gbx_program_clear(gbx_program *program);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gbx_program, gbx_program_clear)

/** The C that defines runtime/app/game.h. It takes in a file named game.bank. */
GBytes *gbx_game_source(const gbx_usage *usage, const char *definitions);

/** `definitions` is C for the symbols of <assets.h>. */
bool gbx_link(gbx_program *program, const GPtrArray *scripts, const gbx_usage *usage,
              const char *definitions, GBytes *bank, gbx_video_mode video, GError **error);
