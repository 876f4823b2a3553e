/* A face in fog has each corner's colour moved towards the fog's, by the painters of fog_loops.S.
 *
 * That colour multiplies a texture, so it can darken one to nothing but never hide it. A textured
 * face is therefore darkened, and the fog is then added to it by a second, plain polygon: a veil.
 */
#pragma once

#include "runtime/render/mesh/fog_steps.h"

enum { GBX_VEIL_SHIFT = 4, GBX_VEIL_STEPS = GBX_ONE >> GBX_VEIL_SHIFT };

/** By amount, with the command of a veil's triangle. */
extern uint32_t gbx_veil_colors[GBX_VEIL_STEPS + 1];
void gbx_mix_veil_colors(uint32_t fog);

/* The three gbx_fog_steps. */
void gbx_measure_chunk_fog(const gbx_object *object);
void gbx_adapt_to_fog(const gbx_object *object, const gbx_mesh_batch *batch,
                      gbx_face_source *source, gbx_batch_record *record);
void gbx_draw_fogged_faces(gbx_object *object, gbx_listed_face *first, const gbx_listed_face *end);

GBX_INLINE uint32_t gbx_towards_far_color(uint32_t color, uint32_t amount)
{
    GTE_SET(GTE_COLOR, color);
    GTE_SET(GTE_IR0, amount);
    GTE_RUN(GTE_FOG);
    return (uint32_t)GTE_GET(GTE_RGB2);
}

GBX_INLINE void gbx_set_far_color(uint32_t color)
{
    GTE_CONTROL(GTE_FAR_COLOR, (color & 0xFF) << 4);
    GTE_CONTROL(GTE_FAR_COLOR + 1, (color >> 8 & 0xFF) << 4);
    GTE_CONTROL(GTE_FAR_COLOR + 2, (color >> 16 & 0xFF) << 4);
}
