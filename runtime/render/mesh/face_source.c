#include "runtime/render/mesh/face_source.h"

#include "runtime/psx/system.h"
#include "runtime/render/mesh/warp.h"

const struct gbx_effect_steps *gbx_material_effects;

static __attribute__((noinline)) void use_tinted(gbx_object *object, const uint32_t *colors,
                                                 uint32_t own_tint)
{
    static uint32_t tinted[GBX_SCRATCHPAD_WORDS];
    const gbx_mesh_chunk *chunk = object->job.chunk;
    object->job.colors = tinted;
    gbx_tint_colors(tinted + gbx_first_shade(chunk), colors, chunk->shade_count, object->tint,
                    own_tint);
}

GBX_HOT("5_split.1") void gbx_find_chunk_colors(gbx_object *object)
{
    object->job.colors = GBX_SCRATCHPAD;
    if (object->lit) return;
    const gbx_mesh_chunk *chunk = object->job.chunk;
    const uint32_t *normals = gbx_at(object->mesh, chunk->shades_at),
                   *colors = normals + (chunk->shade_count << object->baked);
    const uint32_t own_tint = object->baked ? object->mesh->baked_tint : GBX_NO_TINT;
    if (object->tint == own_tint)
        object->job.colors = colors - gbx_first_shade(chunk);
    else
        use_tinted(object, colors, own_tint);
}

/* How many slots deeper than they lie a batch's faces are sorted. */
static int32_t slot_bias(const gbx_object *object, const gbx_mesh_batch *batch)
{
    if (!batch->sort_bias) return object->slot_bias;
    return object->slot_bias +
           gbx_min(gbx_multiply_shift(batch->sort_bias, object->step, 16 + object->slot_shift),
                   GBX_MOST_BATCH_BIAS);
}

GBX_HOT("5_split.1")
void gbx_find_face_source(gbx_face_source *restrict source, const gbx_object *object,
                          const gbx_mesh_batch *batch)
{
    static const gbx_texture_binding untextured;
    const gbx_mesh_header *mesh = object->mesh;
    const uint16_t *texture_ids = gbx_at(mesh, mesh->textures_at);
    *source = (gbx_face_source){
        .faces = gbx_at(mesh, batch->faces_at),
        .colors = object->job.colors,
        .texture = batch->flags & GBX_BATCH_TEXTURED
                       ? &gbx_texture_bindings[texture_ids[batch->texture]]
                       : &untextured,
        .face_count = batch->face_count,
        .decals = batch->flags & GBX_BATCH_DECALS,
        .tolerance = gbx_tolerance(batch->texel_size, object->size) << gbx_tolerance_is_doubled(),
        .slot_bias = slot_bias(object, batch),
        .style = gbx_style_of(batch->flags, object->lit),
    };
    if ((batch->effect | object->blend) && gbx_material_effects)
        gbx_material_effects->apply(source, object, batch);
}

void gbx_read_face(gbx_face_corners *corners, const gbx_face_source *source, uint32_t face)
{
    uint32_t shades = source->faces[source->face_count + face];
    corners->color[0] = corners->color[1] = corners->color[2] = corners->color[3] =
        source->colors[shades & 0xFF];
    if (source->style & GBX_STYLE_GOURAUD) {
        corners->color[1] = source->colors[shades >> 8 & 0xFF];
        corners->color[2] = source->colors[shades >> 16 & 0xFF];
        corners->color[3] = source->colors[shades >> 24];
    }
    corners->uv01 = corners->uv23 = 0;
    if (source->style & GBX_BATCH_TEXTURED) {
        const uint32_t *uvs = source->faces + 2 * (source->face_count + face);
        corners->uv01 = uvs[0];
        corners->uv23 = uvs[1];
    }
}
