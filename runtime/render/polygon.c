#include "runtime/render/polygon.h"

#include <greybox/draw.h>

#include "runtime/render/clipping.h"

/* The guard planes are as far from the view's middle as lets the GPU span any face within them. */
enum { PLANE_NEAR, PLANE_LEFT, PLANE_RIGHT, PLANE_TOP, PLANE_BOTTOM, PLANE_COUNT };
enum { GUARD_X = GP0_MAX_SPAN_X / 2 - 1, GUARD_Y = GP0_MAX_SPAN_Y / 2 - 1 };

/* In `outside`, the screen's edges follow the planes. */
enum { BEYOND_GUARD = (1 << PLANE_COUNT) - 1, EDGE_SHIFT = PLANE_COUNT };
enum { MOST_CORNERS = 4 + 2 * PLANE_COUNT };

/* Not negative inside. */
GBX_INLINE int32_t distance(int plane, const gbx_corner *corner, int32_t near)
{
    switch (plane) {
    case PLANE_NEAR: return corner->z - near;
    case PLANE_LEFT: return GUARD_X * corner->z + corner->x;
    case PLANE_RIGHT: return GUARD_X * corner->z - corner->x;
    case PLANE_TOP: return GUARD_Y * corner->z + corner->y;
    default: return GUARD_Y * corner->z - corner->y;
    }
}

GBX_INLINE uint32_t beyond_pair(int32_t across, int32_t reach)
{
    return (uint32_t)(reach + across) >> 31 | (uint32_t)(reach - across) >> 31 << 1;
}

GBX_INLINE void place(gbx_corner *corner, const gbx_view *view, int32_t near, int32_t across,
                      int32_t down, int32_t z)
{
    int32_t x = gbx_multiply_shift(across, view->x.focal_length, GBX_STRETCH_BITS),
            y = gbx_multiply_shift(down, view->y.focal_length, GBX_STRETCH_BITS);
    uint32_t half = (view->last_pixel + gp0_point(2, 2)) / 2;
    uint32_t outside = beyond_pair(x, (int32_t)(half & 0x3FF) * z) << EDGE_SHIFT |
                       beyond_pair(y, (int32_t)(half >> 16) * z) << (EDGE_SHIFT + 2);
    if (outside || z < near)
        outside |= (uint32_t)(z < near) << PLANE_NEAR | beyond_pair(x, GUARD_X * z) << PLANE_LEFT |
                   beyond_pair(y, GUARD_Y * z) << PLANE_TOP;
    corner->x = x;
    corner->y = y;
    corner->z = z;
    corner->outside = outside;
}

void gbx_place_corner(gbx_corner *corner, const gbx_view *view, int32_t near, gbx_vec3 point)
{
    place(corner, view, near, point.x, point.y, point.z);
}

int32_t gbx_place_corners(gbx_corner *corners, const gbx_view *view, const gbx_vec3 *points,
                          int count)
{
    int32_t largest = 0, shift = 0;
    for (const gbx_vec3 *point = points; point != points + count; point++)
        largest |= gbx_abs(point->x) | gbx_abs(point->y) | gbx_abs(point->z);
    while (largest >> shift >> GBX_POINT_BITS) shift++;
    int32_t near = gbx_max(1, view->near >> shift);
    for (const gbx_vec3 *point = points; point != points + count; point++)
        place(corners++, view, near, point->x >> shift, point->y >> shift, point->z >> shift);
    return near;
}

/* The offset makes the division round to the nearest on both sides of the middle. */
GBX_INLINE uint32_t pixel_of(const gbx_corner *corner)
{
    enum { OFFSET = 1024 };
    int32_t z = corner->z, bias = OFFSET * z + (z >> 1);
    return gbx_gpu_point((corner->x + bias) / z - OFFSET + gbx_frame.viewport.width / 2,
                         (corner->y + bias) / z - OFFSET + gbx_frame.viewport.height / 2);
}

/* The corners are in the GPU's order. */
static bool add_polygon(const gbx_paint *paint, const gbx_corner *const *corners, int count)
{
    if (gbx_frame.triangles_left < count - 2) return false;
    gbx_frame.triangles_left -= count - 2;
    const gbx_texture_binding *texture = paint->texture;
    const bool gouraud = paint->gouraud;
    uint32_t *packet = gbx_frame.next_packet, *word = packet + 1;
    uint32_t command = GP0_POLYGON | (count == 4 ? GP0_QUAD : 0) | (texture ? GP0_TEXTURED : 0) |
                       (gouraud ? GP0_GOURAUD : 0) | (paint->blend ? GP0_BLENDED : 0);
    if (paint->blend && !texture) *word++ = gbx_frame.draw_mode | gp0_blend(paint->blend);
    uint32_t *first = word;
    for (int i = 0; i < count; i++) {
        const gbx_corner *corner = corners[i];
        if (i == 0 || gouraud) *word++ = corner->color;
        *word++ = pixel_of(corner);
        if (texture) *word++ = corner->uv;
    }
    first[0] |= GP0(command);
    if (texture) {
        first[2] |= texture->palette;
        first[4 + gouraud] |= texture->page | gp0_blend(paint->blend) << 16;
    }
    gbx_frame.next_packet = word;
    gbx_link_packet(paint->slot, packet, (uint32_t)(word - packet - 1) << GP0_LENGTH_SHIFT);
    return true;
}

static uint32_t between_bytes(uint32_t from, uint32_t to, int32_t fraction)
{
    uint32_t result = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int32_t start = (int32_t)(from >> shift & 0xFF), end = (int32_t)(to >> shift & 0xFF);
        result |= (uint32_t)(start + gbx_round_shift((end - start) * fraction, GBX_CROSSING_BITS))
                  << shift;
    }
    return result;
}

static gbx_corner crossing(int plane, const gbx_corner *in, const gbx_corner *out, int32_t near)
{
    const int32_t fraction =
        gbx_crossing_fraction(distance(plane, in, near), distance(plane, out, near));
    gbx_corner result = {gbx_at_crossing(in->x, out->x, fraction),
                         gbx_at_crossing(in->y, out->y, fraction),
                         gbx_max(near, gbx_at_crossing(in->z, out->z, fraction)),
                         between_bytes(in->color, out->color, fraction),
                         between_bytes(in->uv, out->uv, fraction),
                         0};
    /* Rounding must not leave it outside. */
    if (plane >= PLANE_LEFT && plane <= PLANE_RIGHT)
        result.x = plane == PLANE_LEFT ? -GUARD_X * result.z : GUARD_X * result.z;
    if (plane >= PLANE_TOP) {
        result.x = gbx_clamp(result.x, -GUARD_X * result.z, GUARD_X * result.z);
        result.y = plane == PLANE_TOP ? -GUARD_Y * result.z : GUARD_Y * result.z;
    }
    return result;
}

static gbx_outcome draw_clipped(const gbx_paint *paint, const gbx_corner *const given[4],
                                uint32_t planes)
{
    gbx_corner made[2 * PLANE_COUNT];
    const gbx_corner *lists[2][MOST_CORNERS] = {{given[0], given[1], given[2], given[3]}};
    const gbx_corner **from = lists[0], **to = lists[1];
    int count = given[2] == given[3] ? 3 : 4, made_count = 0;
    for (int plane = 0; plane < PLANE_COUNT && count > 0; plane++) {
        if (!(planes >> plane & 1)) continue;
        int kept = 0;
        const gbx_corner *previous = from[count - 1];
        bool was_inside = distance(plane, previous, paint->near) >= 0;
        for (int i = 0; i < count; previous = from[i++]) {
            bool inside = distance(plane, from[i], paint->near) >= 0;
            if (inside != was_inside) {
                /* Only a face that is not convex crosses so often. */
                if (made_count == 2 * PLANE_COUNT) return GBX_OUT_OF_SIGHT;
                made[made_count] = crossing(plane, inside ? from[i] : previous,
                                            inside ? previous : from[i], paint->near);
                to[kept++] = &made[made_count++];
            }
            if (inside) to[kept++] = from[i];
            was_inside = inside;
        }
        const gbx_corner **emptied = from;
        from = to, to = emptied, count = kept;
        /* A new corner may be beyond planes that the old ones were within, by rounding. */
        planes = BEYOND_GUARD;
    }
    if (count < 3) return GBX_OUT_OF_SIGHT;
    if (gbx_frame.triangles_left < count - 2) return GBX_NO_ROOM;
    for (int i = 2; i < count; i += 2) {
        bool quad = i + 1 < count;
        add_polygon(paint, (const gbx_corner *[]){from[0], from[i - 1], from[i + quad], from[i]},
                    3 + quad);
    }
    return GBX_DRAWN_CLIPPED;
}

gbx_outcome gbx_draw_face(const gbx_paint *paint, const gbx_corner *const corners[4])
{
    const gbx_corner *a = corners[0], *b = corners[1], *c = corners[2], *d = corners[3];
    if (a->outside & b->outside & c->outside & d->outside) return GBX_OUT_OF_SIGHT;
    uint32_t planes = (a->outside | b->outside | c->outside | d->outside) & BEYOND_GUARD;
    if (planes) return draw_clipped(paint, corners, planes);
    return add_polygon(paint, (const gbx_corner *[]){a, b, d, c}, c == d ? 3 : 4) ? GBX_DRAWN
                                                                                  : GBX_NO_ROOM;
}

gbx_outcome gbx_draw_segment(const gbx_paint *paint, gbx_corner from, gbx_corner to)
{
    if (from.outside & to.outside) return GBX_OUT_OF_SIGHT;
    const uint32_t color = from.color;
    const bool clipped = (from.outside | to.outside) & BEYOND_GUARD;
    for (int plane = 0; plane < PLANE_COUNT && clipped; plane++) {
        bool from_inside = distance(plane, &from, paint->near) >= 0,
             to_inside = distance(plane, &to, paint->near) >= 0;
        if (!from_inside && !to_inside) return GBX_OUT_OF_SIGHT;
        if (!from_inside) from = crossing(plane, &to, &from, paint->near);
        if (!to_inside) to = crossing(plane, &from, &to, paint->near);
    }
    uint32_t *words = gbx_frame_packet(paint->slot, 3);
    if (!words) return GBX_NO_ROOM;
    words[0] = GP0(GBX_GPU_LINE) | color;
    words[1] = pixel_of(&from);
    words[2] = pixel_of(&to);
    return clipped ? GBX_DRAWN_CLIPPED : GBX_DRAWN;
}
