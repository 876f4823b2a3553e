#include "runtime/render/mesh/fogging.h"

#include "runtime/render/mesh/loop_offsets.h"

enum { RATE_BITS = 18 };

uint32_t gbx_veil_colors[GBX_VEIL_STEPS + 1];

/** By GBX_BATCH_QUADS, and then plain, textured or veiled. */
extern const gbx_painter gbx_fog_painters[6];

/** A vertex's amount is its depth beyond `start`, up to `span`, times `rate`. */
void gbx_measure_fog(uint32_t count, int32_t start, int32_t span, uint32_t rate);

/* The GPU rounds a face and its veil down apart, which half a step makes up for. */
void gbx_mix_veil_colors(uint32_t fog)
{
    const uint32_t half_a_step = 0x040404, most = 0xFBFBFB;
    gbx_set_far_color(0);
    for (uint32_t i = 0; i <= GBX_VEIL_STEPS; i++)
        gbx_veil_colors[i] =
            (gbx_towards_far_color(fog & most, GBX_ONE - (i << GBX_VEIL_SHIFT)) + half_a_step) |
            GP0(GP0_POLYGON | GP0_GOURAUD | GP0_BLENDED);
}

GBX_HOT("1_fog") void gbx_measure_chunk_fog(const gbx_object *object)
{
    /* The fog may end too far away to have a depth; then its span is only roughly known. */
    enum { WHOLE = GBX_ONE << RATE_BITS, SPARE_BITS = 12 };
    const uint64_t fine = (uint64_t)(uint32_t)(gbx_frame_fog.end - gbx_frame_fog.start) *
                              (uint32_t)object->view->depth_scale >>
                          SPARE_BITS;
    const uint32_t span =
        (fine > WHOLE ? WHOLE : (uint32_t)fine) >> (SPARE_BITS - object->slot_shift) | 1;
    gbx_measure_fog(object->job.chunk->vertex_count, gbx_object_depth(object, gbx_frame_fog.start),
                    (int32_t)span, WHOLE / span + 1);
}

void gbx_adapt_to_fog(const gbx_object *object, const gbx_mesh_batch *batch,
                      gbx_face_source *source, gbx_batch_record *record)
{
    static gbx_texture_binding binding;
    const uint32_t blend = gbx_blend_of(object, batch), look = gbx_frame_fog.look;
    const bool solid = !blend && !(batch->flags & GBX_BATCH_CUT_OUT),
               textured = batch->flags & GBX_BATCH_TEXTURED,
               veiled = solid && textured && look == GBX_FOG_VEILED;
    source->style |= GBX_STYLE_GOURAUD;
    record->painter = gbx_fog_painters[(batch->flags & GBX_BATCH_QUADS) + 2 * (textured + veiled)];
    record->flags |= RECORD_FOGGED;
    if (veiled || blend > GBX_BLEND_AVERAGE) record->flags |= RECORD_FADES_TO_BLACK;
    if (solid && (!textured || look != GBX_FOG_TINTING)) record->flags |= RECORD_VANISHES;
    if (!veiled) return;
    /* The face does not blend, but leaves the mode that its veil needs. */
    binding = *source->texture;
    binding.page |= gp0_blend(GBX_BLEND_ADD) << 16;
    source->texture = &binding;
}
