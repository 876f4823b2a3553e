/* Images become textures. */
#pragma once

#include "tools/import/model.h"
#include "tools/project/project.h"

typedef struct {
    gint32 image;
    guint32 alpha_cutoff;
    gint32 bits;
    guint size[2];
    gbx_wrap wrap[2];
    /* With GBX_WRAP_MIRROR, the size then holds the image and its reflection. */
    bool window[2];
    bool scrolls[2]; /* then it has a window */
} gbx_texture_plan;

/** For an image as it is, but within the settings' size. */
gbx_texture_plan gbx_plan_image(const gbx_source_model *model, gint32 image,
                                const gbx_asset_settings *settings);

/** Likewise, and within one page. */
gbx_texture_plan gbx_plan_texture(const gbx_source_model *model, gint32 image,
                                  const gbx_asset_settings *settings);

/** A formats/texture.h entry. It notes any scaling down. */
GBytes *gbx_cook_texture(const gbx_source_model *model, const gbx_texture_plan *plan,
                         gbx_report *report);

/** The same for a plan of any size: GBytes for each page of it, in reading order. */
GPtrArray *gbx_cook_tiles(const gbx_source_model *model, const gbx_texture_plan *plan,
                          gbx_report *report);

/** With its palette. */
guint gbx_texture_vram_bytes(GBytes *texture);
