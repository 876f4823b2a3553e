/* UVs outside 0 to 1. A texture that repeats is drawn through the GPU's texture window, which needs
 * a power-of-two size of at most 128. Otherwise faces are cut where tiles meet, and each piece is
 * moved back onto the image. */
#pragma once

#include "tools/cook/images/texture.h"
#include "tools/cook/surface/surface.h"

typedef struct {
    GArray *textures;            /* gbx_texture_plan */
    gint32 *texture_of_material; /* an index into them, or -1 */
} gbx_texture_plans;

void gbx_texture_plans_clear(gbx_texture_plans *plans);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gbx_texture_plans, gbx_texture_plans_clear)

/** Decides the size and wrapping of each texture that the surface uses. */
gbx_texture_plans gbx_plan_textures(const gbx_surface *surface, const gbx_source_model *model,
                                    const gbx_asset_settings *settings);

/** NULL for a plain material. */
const gbx_texture_plan *gbx_plan_of(const gbx_texture_plans *plans, guint32 material);

/** Afterwards UVs lie within 0 to 1, except along an axis that has a window, where a face stays
 *  within reach of the GPU's coordinates. */
void gbx_cut_tiles(gbx_surface *surface, const gbx_texture_plans *plans);

/** A face's coordinates for the GPU, along one axis. */
void gbx_face_texels(const gbx_face *face, const gbx_texture_plan *plan, int axis,
                     guint8 texels[4]);
