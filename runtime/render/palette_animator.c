#include <greybox/draw.h>
#include <greybox/mesh.h>
#include <greybox/palette_animator.h>
#include <greybox/time.h>

#include "formats/image.h"
#include "formats/mesh.h"
#include "formats/texture.h"
#include "runtime/core/bank.h"
#include "runtime/render/frame.h"
#include "runtime/world/world.h"

static void tick(gbx_palette_animator *animator, gbx_actor self)
{
    (void)self;
    if (!animator->enabled) return;
    /* With twice the bits, so that a second's ticks make exactly a second's steps. */
    enum { STEP = GBX_ONE * GBX_ONE };
    int64_t total = animator->part_of_step + (int64_t)animator->speed * gbx_dt();
    animator->steps += (int32_t)(total / STEP);
    animator->part_of_step = (int32_t)(total % STEP);
}

static const gbx_texture_header *texture_of(uint32_t id)
{
    return gbx_entry(id, GBX_ENTRY_TEXTURE);
}

static void cycle(const gbx_palette_animator *animator, const gbx_scene_texture *place)
{
    const gbx_texture_header *texture = texture_of(place->texture);
    const int32_t first = gbx_max(animator->first, 0),
                  count = gbx_min(animator->last + 1, texture->palette_size) - first;
    const uint16_t *given = (const uint16_t *)gbx_at(texture, texture->palette_at) + first;
    uint16_t colors[256], cycled[256];
    int32_t moving = 0;
    for (int32_t i = 0; i < count; i++)
        if (given[i]) colors[moving++] = given[i];
    if (moving < 2) return;
    int32_t next = (moving - animator->steps % moving) % moving;
    for (int32_t i = 0; i < count; i++) {
        cycled[i] = given[i] ? colors[next++] : 0;
        if (next == moving) next = 0;
    }
    gbx_vram_upload(
        (gbx_vram_rect){(uint16_t)(place->palette_x + first), place->palette_y, (uint16_t)count, 1},
        cycled);
}

/* One image is cooked into several textures when models repeat it differently. */
static bool same_palette(const gbx_texture_header *a, const gbx_texture_header *b)
{
    if (a == b || a->palette_size != b->palette_size) return a == b;
    const uint32_t *left = gbx_at(a, a->palette_at), *right = gbx_at(b, b->palette_at);
    for (uint32_t i = 0; i < a->palette_size / 2U; i++)
        if (left[i] != right[i]) return false;
    return true;
}

/* A mesh that has an indexed texture is not meant to cycle its others. */
static bool is_chosen(const gbx_mesh_header *mesh, uint32_t id)
{
    const uint16_t *ids = gbx_at(mesh, mesh->textures_at);
    bool shown = false, any_indexed = false;
    for (uint32_t i = 0; i < mesh->texture_count; i++) {
        shown = shown || ids[i] == id;
        any_indexed = any_indexed || texture_of(ids[i])->flags & GBX_TEXTURE_INDEXED;
    }
    return shown && (!any_indexed || texture_of(id)->flags & GBX_TEXTURE_INDEXED);
}

static void draw(gbx_palette_animator *animator, gbx_actor self)
{
    if (gbx_frame.view != 0) return;
    const gbx_image_header *image = gbx_entry(animator->image.id, GBX_ENTRY_IMAGE);
    const gbx_mesh *instance = gbx_get(self, gbx_mesh);
    const gbx_mesh_header *mesh = instance ? gbx_entry(instance->model.id, GBX_ENTRY_MESH) : NULL;
    const gbx_scene_header *scene = gbx_world_scene();
    const gbx_scene_texture *place = gbx_at(scene, scene->textures_at);
    for (uint32_t i = 0; i < scene->texture_count; i++, place++)
        if (image ? same_palette(texture_of(image->tiles[0]), texture_of(place->texture))
                  : mesh && is_chosen(mesh, place->texture))
            cycle(animator, place);
}

GBX_DEFINE(gbx_palette_animator, .tick = tick, .draw = draw);
