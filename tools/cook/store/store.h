/* A cooked bank becomes the bank that is linked, and the store of formats/store.h. */
#pragma once

#include "tools/cook/bank.h"

#define GBX_FILES_FOLDER "files"

typedef struct {
    char *name;
    GBytes *bytes;
} gbx_game_file;

/** Of gbx_game_file: all that lies in the project's GBX_FILES_FOLDER. */
GPtrArray *gbx_read_game_files(const gbx_project *project, gbx_report *report);

typedef struct {
    bool *on_disc; /* for each scene */
    guint pool_blocks;
    const GPtrArray *files; /* NULL unless the game reads any */
    bool plays_sound;
    guint32 schema_hash;
} gbx_store_plan;

typedef struct {
    guint ram_bytes, sound_ram_bytes;
} gbx_stored_scene_cost;

typedef struct {
    GBytes *linked_bank;
    GBytes *store;   /* NULL if the game needs none */
    bool loads;      /* scenes, pages or samples, and not only files */
    guint ram_bytes; /* the pool, and the most that a scene takes to load or to run */
    guint sound_ram_bytes;
    gbx_stored_scene_cost *scenes;
} gbx_stored_game;

/** It also sets each entry's `is_linked`. */
gbx_stored_game gbx_store_game(gbx_bank *bank, const gbx_store_plan *plan);
void gbx_stored_game_clear(gbx_stored_game *game);
