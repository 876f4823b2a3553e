/* A project becomes an executable and a disc. */
#pragma once

#include "tools/build/budget.h"
#include "tools/build/usage.h"
#include "tools/project/region.h"

typedef struct {
    char *output_stem;    /* the outputs' path without .exe, .elf, .map, .bin or .cue */
    GPtrArray *entries;   /* gbx_cooked_entry */
    GPtrArray *types;     /* gbx_component_schema, as the game numbers them */
    GPtrArray *all_types; /* which owns those */
    GArray *scenes;       /* gbx_scene_budget */
    gbx_video_mode video;
    guint ram_bytes, program_bytes, packet_bytes; /* the others are parts of the first */
    guint vram_bytes, vram_free_bytes;            /* of the scene whose textures take the most */
    guint sound_ram_bytes, sound_ram_limit_bytes;
    GBytes *disc;               /* the BIN file */
    GBytes *game_source, *bank; /* what was cooked */
    GBytes *store, *xa_file;    /* likewise, or NULL */
    char *boot_file;
    gbx_disc_region region;
    bool needs_disc;
    bool too_large; /* it failed for lack of RAM or VRAM */
} gbx_build_result;

void gbx_build_result_clear(gbx_build_result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gbx_build_result, gbx_build_result_clear)

/** Returns false, with every problem in the report and the last outputs untouched. */
bool gbx_build(const char *folder, gbx_build_result *result, gbx_report *report);

/** The same. A game with the profiler goes to a folder of its own, beside the ordinary one. */
bool gbx_build_with(const char *folder, gbx_instrumentation instruments, gbx_build_result *result,
                    gbx_report *report);

/** The file to play: the executable, or the cue sheet of a game that needs its disc. */
char *gbx_built_game(const gbx_build_result *result);

/** Builds for a region, and leaves the disc in the result instead of writing any output. */
bool gbx_build_disc(const char *folder, gbx_disc_region region, gbx_build_result *result,
                    gbx_report *report);
