/* A libretro core. Its interface has no handles, so there can be only one at a time. */
#pragma once

#include "tools/base/error.h"
#include "tools/player/pad.h"

enum { GBX_SAMPLE_RATE = 44100, GBX_CARD_BYTES = 128 * 1024 };

/** Rows of 0x00RRGGBB. */
typedef struct {
    const guint32 *pixels;
    guint width, height, stride;
} gbx_picture;

typedef struct {
    /* Set these between frames. */
    gbx_held_pad pads[GBX_PORT_COUNT];

    /* What the last frame made. */
    gbx_picture picture;               /* with its border */
    GArray *sound;                     /* gint16, left and right in turn */
    guint16 rumble[GBX_PORT_COUNT][2]; /* strong and weak */
} gbx_emulator;

/** `system_folder` is where it may write, and holds the ROM under the names that the core wants. */
gbx_emulator *gbx_emulator_start(const char *core_path, const char *system_folder,
                                 const char *content_path, GError **error);
void gbx_emulator_stop(gbx_emulator *emulator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_emulator, gbx_emulator_stop)

void gbx_emulator_run_frame(gbx_emulator *emulator);

/** The card in the first slot, GBX_CARD_BYTES long, or NULL. */
guint8 *gbx_emulator_card(gbx_emulator *emulator);

/** The console's RAM itself, or NULL if the core does not expose it and it has not been found. */
guint8 *gbx_emulator_ram(gbx_emulator *emulator);

/** Looks for the RAM in the core, by a copy of all that it holds now. */
void gbx_emulator_find_ram(gbx_emulator *emulator, const guint8 *copy);

/** Everything about the console, in the core's own format. */
bool gbx_emulator_save_state(gbx_emulator *emulator, GByteArray *state);
bool gbx_emulator_load_state(gbx_emulator *emulator, const GByteArray *state);
