#include "runtime/render/textures.h"

#include "formats/texture.h"
#include "runtime/core/bank.h"
#include "runtime/core/system.h"
#include "runtime/psx/gp0.h"
#include "runtime/psx/gpu.h"

static gbx_texture_binding bind(const gbx_texture_header *texture, const gbx_scene_texture *place)
{
    uint32_t u = place->x % GBX_PAGE_STEP_X * (uint32_t)gbx_texels_per_cell(texture->bits);
    uint32_t v = place->y % GBX_PAGE_TEXELS;
    /* Along an axis that repeats, the window supplies the offset. */
    bool wraps_u = texture->flags & GBX_TEXTURE_REPEAT_U,
         wraps_v = texture->flags & GBX_TEXTURE_REPEAT_V;
    uint32_t offset = (wraps_u ? 0 : u) | (wraps_v ? 0 : v << 8);
    return (gbx_texture_binding){
        .palette = gp0_palette(place->palette_x, place->palette_y) << 16,
        .page = gp0_texture_page(place->x, place->y, texture->bits) << 16,
        .uv_offset = offset | offset << 16,
        .window = gp0_texture_window(u, v, wraps_u ? texture->width : GBX_PAGE_TEXELS,
                                     wraps_v ? texture->height : GBX_PAGE_TEXELS),
    };
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    gbx_texture_bindings = GBX_ARENA_ARRAY(arena, gbx_texture_binding, gbx_entry_count());
    const gbx_scene_texture *place = gbx_at(scene, scene->textures_at);
    for (uint32_t i = 0; i < scene->texture_count; i++, place++) {
        const gbx_texture_header *texture = gbx_entry(place->texture, GBX_ENTRY_TEXTURE);
        if (texture->pixels_at)
            gbx_gpu_upload((gbx_vram_rect){place->x, place->y, (uint16_t)gbx_texture_cells(texture),
                                           texture->height},
                           gbx_at(texture, texture->pixels_at));
        if (texture->palette_size)
            gbx_gpu_upload(
                (gbx_vram_rect){place->palette_x, place->palette_y, texture->palette_size, 1},
                gbx_at(texture, texture->palette_at));
        gbx_texture_bindings[place->texture] = bind(texture, place);
    }
}

const gbx_texture_binding *gbx_texture_binding_of(uint32_t id)
{
    return &gbx_texture_bindings[id];
}

const gbx_system gbx_texture_system = {
    .name = "texture", .stage = GBX_STAGE_RESOURCES, .enter_scene = enter_scene};
