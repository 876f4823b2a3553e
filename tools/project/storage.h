/* The settings that say what a game reads from its disc. */
#pragma once

#include "formats/store.h"
#include "tools/project/reader.h"

typedef enum { GBX_LOAD_AUTOMATIC, GBX_LOAD_LINKED, GBX_LOAD_FROM_DISC } gbx_load;

/** A project gives these to each scene, which may have its own. */
typedef struct {
    gbx_load load;
    bool streamed, masked;
} gbx_scene_storage;

typedef struct {
    gbx_scene_storage scenes;
    gbx_loading_screen loading_screen;
    gint32 read_ahead; /* Q12 metres; zero for none */
    gint32 pool_kib;   /* zero leaves it to the build */
} gbx_storage_settings;

#define GBX_STORAGE_KEYS "load", "loading_screen", "streaming"
#define GBX_SCENE_STORAGE_KEYS "load", "streaming"

/** `json` is the whole file. */
gbx_storage_settings gbx_read_storage(const gbx_reader *reader, const gbx_json *json);
void gbx_read_scene_storage(const gbx_reader *reader, const gbx_json *json,
                            gbx_scene_storage *storage);
