/* Blending and scrolling: the rare batches whose packets are more than their texture's binding. */
#include <greybox/time.h>

#include "runtime/core/system.h"
#include "runtime/render/mesh/face_source.h"

static const gbx_mesh_effect *effect_of(const gbx_object *object, const gbx_mesh_batch *batch)
{
    static const gbx_mesh_effect none;
    const gbx_mesh_effect *effects = gbx_at(object->mesh, object->mesh->effects_at);
    return batch->effect ? &effects[batch->effect - 1] : &none;
}

uint32_t gbx_blend_of(const gbx_object *object, const gbx_mesh_batch *batch)
{
    return object->blend ? object->blend : effect_of(object, batch)->blend;
}

/* The product overflows harmlessly, as only its fraction counts. */
static uint32_t texels_scrolled(int32_t speed, uint32_t window)
{
    uint32_t turns = (uint32_t)gbx_scene_seconds() * (uint32_t)speed >> GBX_FIXED_BITS;
    return turns % GBX_ONE * window >> GBX_FIXED_BITS;
}

void gbx_blend_source(gbx_face_source *source, gbx_texture_binding *binding, uint32_t blend)
{
    source->texture = binding;
    if (blend == GBX_BLEND_OPAQUE) return;
    source->style |= GBX_STYLE_BLENDED;
    binding->page |= gp0_blend(blend) << 16;
    if (source->style & GBX_BATCH_TEXTURED) return;
    /* A plain polygon has no page to carry its mode, so that goes where a window would. */
    source->style |= GBX_BATCH_WINDOWED;
    binding->window = gbx_frame.draw_mode | gp0_blend(blend);
}

static void apply(gbx_face_source *source, const gbx_object *object, const gbx_mesh_batch *batch)
{
    static gbx_texture_binding binding;
    const gbx_mesh_effect *effect = effect_of(object, batch);
    binding = *source->texture;
    binding.uv_offset += (texels_scrolled(effect->scroll[0], effect->window[0]) |
                          texels_scrolled(effect->scroll[1], effect->window[1]) << 8) *
                         0x10001;
    gbx_blend_source(source, &binding, gbx_blend_of(object, batch));
}

static void scroll_packets(uint8_t *packet, const gbx_face_source *source, gbx_packet_layout layout)
{
    const uint32_t offset = source->texture->uv_offset, step = layout.corner_size / 2U;
    const uint32_t *uvs = source->faces + 2 * source->face_count;
    const bool quads = source->style & GBX_BATCH_QUADS;
    packet += layout.first_position + sizeof(uint32_t);
    for (uint32_t i = source->face_count; i > 0; i--, uvs += 2, packet += layout.size) {
        uint16_t *first = (uint16_t *)packet;
        uint32_t uv01 = uvs[0] + offset, uv23 = uvs[1] + offset;
        first[0] = (uint16_t)uv01;
        first[step] = (uint16_t)(uv01 >> 16);
        first[2 * step] = (uint16_t)uv23;
        if (quads) first[3 * step] = (uint16_t)(uv23 >> 16);
    }
}

static void scroll(gbx_batch_record *record, const gbx_object *object)
{
    const gbx_mesh_batch *batch = gbx_batch_at(object, 0);
    for (; record->face_bytes; batch++) {
        const gbx_mesh_effect *effect = effect_of(object, batch);
        uint8_t *packets = (uint8_t *)(record + 1);
        if (effect->scroll[0] || effect->scroll[1]) {
            gbx_face_source source;
            gbx_find_face_source(&source, object, batch);
            scroll_packets(packets, &source, gbx_packet_layouts[record->style]);
        }
        record = (gbx_batch_record *)(packets + batch->face_count * record->packet_bytes);
    }
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena, (void)settings;
    static const struct gbx_effect_steps steps = {apply, scroll};
    gbx_material_effects = &steps;
}

const gbx_system gbx_material_effects_system = {.name = "material_effects", .start = start};
