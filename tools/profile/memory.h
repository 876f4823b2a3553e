/* Where a built game's memory goes, for `greybox inspect FOLDER`. */
#pragma once

#include "formats/scene.h"
#include "tools/build/build.h"

char *gbx_memory_to_json(const gbx_build_result *build);
char *gbx_memory_to_text(const gbx_build_result *build);

/** Where a scene's picture of VRAM goes. */
char *gbx_vram_picture_path(const gbx_build_result *build, const gbx_scene_budget *scene);

/** Draws each scene's VRAM, a pixel to a cell. */
bool gbx_write_vram_pictures(const gbx_build_result *build, GError **error);

static inline const gbx_scene_header *gbx_header_of_scene(const gbx_scene_budget *scene)
{
    return g_bytes_get_data(scene->entry->bytes, NULL);
}
