/* Packs a scene's textures and palettes around the framebuffers and the font. */
#pragma once

#include <glib.h>

#include "formats/scene.h"
#include "formats/texture.h"
#include "formats/video.h"

/** Fills in the position of each texture and its palette. False if they do not all fit. */
bool gbx_pack_vram(gbx_video_mode video, const gbx_texture_header *const *textures,
                   gbx_scene_texture *places, guint count);

/** What the framebuffers and the font leave. */
guint gbx_vram_free_bytes(gbx_video_mode video);
