/* A sprite as faces: one, or one for each of its image's tiles that it shows. */
#include <greybox/draw.h>

#include "runtime/render/sprites/sprite.h"

/* The part of one side that a face covers: as shares of it from the pivot, and in texels. */
typedef struct {
    gbx_fixed from, to;
    uint32_t first, last;
} extent;

GBX_INLINE gbx_vec3 along(gbx_vec3 side, gbx_fixed share)
{
    return (gbx_vec3){gbx_multiply_shift(side.x, share, GBX_FIXED_BITS),
                      gbx_multiply_shift(side.y, share, GBX_FIXED_BITS),
                      gbx_multiply_shift(side.z, share, GBX_FIXED_BITS)};
}

static gbx_outcome draw_part(const gbx_view *view, const gbx_sprite_plane *plane, gbx_paint *paint,
                             uint32_t color, const extent *x, const extent *y)
{
    const gbx_vec3 left = gbx_vec3_add(plane->origin, along(plane->right, x->from)),
                   right = gbx_vec3_add(plane->origin, along(plane->right, x->to)),
                   top = along(plane->up, y->from), bottom = along(plane->up, y->to);
    const gbx_vec3 points[4] = {gbx_vec3_add(left, top), gbx_vec3_add(right, top),
                                gbx_vec3_add(right, bottom), gbx_vec3_add(left, bottom)};
    gbx_corner corners[4];
    paint->near = gbx_place_corners(corners, view, points, 4);
    uint32_t u = paint->texture ? paint->texture->uv_offset : 0, v = u >> 8;
    corners[0].uv = gbx_gpu_texel(u + x->first, v + y->first, 0);
    corners[1].uv = gbx_gpu_texel(u + x->last, v + y->first, 0);
    corners[2].uv = gbx_gpu_texel(u + x->last, v + y->last, 0);
    corners[3].uv = gbx_gpu_texel(u + x->first, v + y->last, 0);
    corners[0].color = corners[1].color = corners[2].color = corners[3].color = color;
    return gbx_draw_face(
        paint, (const gbx_corner *[]){&corners[0], &corners[1], &corners[2], &corners[3]});
}

/* From the texel `first` to the end of its tile or of the side. `edge` is where the side starts,
 * and `sign` which way it runs. */
GBX_INLINE extent extent_from(int32_t first, int32_t start, int32_t length, gbx_fixed edge,
                              int32_t sign)
{
    int32_t end = gbx_min(start + length, (first | (GBX_PAGE_TEXELS - 1)) + 1);
    gbx_fixed from = first == start ? 0 : (first - start) * GBX_ONE / length,
              to = end == start + length ? GBX_ONE : (end - start) * GBX_ONE / length;
    return (extent){(edge + from) * sign, (edge + to) * sign, (uint32_t)first, (uint32_t)end - 1};
}

gbx_outcome gbx_draw_sprite_plane(const gbx_view *view, const gbx_sprite_look *look,
                                  const gbx_sprite_plane *plane, uint32_t color, uint32_t *slot)
{
    const gbx_sprite *sprite = look->sprite;
    const gbx_region region = look->region;
    gbx_paint paint = {.blend = sprite->blend, .slot = slot};
    gbx_outcome worst = GBX_OUT_OF_SIGHT;
    if (look->image) color = gbx_texel_tint(color);
    for (int32_t row = region.y; row < region.y + region.height;) {
        const extent y = extent_from(row, region.y, region.height, sprite->pivot.y - GBX_ONE,
                                     sprite->flip_y ? 1 : -1);
        for (int32_t column = region.x; column < region.x + region.width;) {
            const extent x = extent_from(column, region.x, region.width, -sprite->pivot.x,
                                         sprite->flip_x ? -1 : 1);
            if (look->image) paint.texture = gbx_tile_at(look->image, x.first, y.first);
            gbx_outcome outcome = draw_part(view, plane, &paint, color, &x, &y);
            if (outcome > worst) worst = outcome;
            column = (int32_t)x.last + 1;
        }
        row = (int32_t)y.last + 1;
    }
    return worst;
}
