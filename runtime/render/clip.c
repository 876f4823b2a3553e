/* Sutherland-Hodgman clipping against the guard volume. */
#include "runtime/render/near_vertex.h"

enum { PLANE_NEAR, PLANE_FAR, PLANE_LEFT, PLANE_RIGHT, PLANE_TOP, PLANE_BOTTOM, PLANE_COUNT };
enum { FRACTION_BITS = 30 };

/* Not negative inside. */
static int32_t distance(const gbx_splitter *splitter, int plane, const gbx_near_vertex *vertex)
{
    switch (plane) {
    case PLANE_NEAR: return vertex->z - splitter->near;
    case PLANE_FAR: return gbx_guard(splitter->far) - vertex->z;
    case PLANE_LEFT: return gbx_guard(vertex->z) + vertex->x;
    case PLANE_RIGHT: return gbx_guard(vertex->z) - vertex->x;
    case PLANE_TOP: return gbx_guard(vertex->z) + vertex->y;
    default: return gbx_guard(vertex->z) - vertex->y;
    }
}

static int32_t between(int32_t from, int32_t to, int32_t fraction)
{
    return from + gbx_multiply_shift(to - from, fraction, FRACTION_BITS);
}

static uint32_t between_fields(uint32_t from, uint32_t to, int32_t fraction, int bits, int count)
{
    const uint32_t mask = (1U << bits) - 1;
    uint32_t result = 0;
    for (int shift = 0; shift < bits * count; shift += bits)
        result |= (uint32_t)between((int32_t)(from >> shift & mask), (int32_t)(to >> shift & mask),
                                    fraction)
                  << shift;
    return result;
}

/* Always from the inside end, so that both faces of an edge find the same point. */
static gbx_near_vertex crossing(const gbx_near_vertex *in, int32_t in_distance,
                                const gbx_near_vertex *out, int32_t out_distance)
{
    int32_t fraction = (int32_t)(((uint64_t)in_distance << FRACTION_BITS) /
                                 (uint32_t)(in_distance - out_distance));
    return (gbx_near_vertex){
        .x = between(in->x, out->x, fraction),
        .y = between(in->y, out->y, fraction),
        .z = between(in->z, out->z, fraction),
        .color = between_fields(in->color, out->color, fraction, 8, 3),
        .uv = between_fields(in->uv, out->uv, fraction, 16, 2),
        .outside = GBX_UNPROJECTED,
    };
}

static int clip_to_plane(const gbx_splitter *splitter, int plane, gbx_near_vertex *corners,
                         int count)
{
    int32_t distances[GBX_MAX_CLIPPED_CORNERS], any_outside = 0;
    for (int i = 0; i < count; i++)
        any_outside |= distances[i] = distance(splitter, plane, &corners[i]);
    if (any_outside >= 0) return count;

    gbx_near_vertex kept[2 * GBX_MAX_CLIPPED_CORNERS];
    int kept_count = 0;
    for (int i = 0, previous = count - 1; i < count; previous = i++) {
        if ((distances[i] < 0) != (distances[previous] < 0)) {
            int in = distances[i] < 0 ? previous : i, out = i + previous - in;
            kept[kept_count++] =
                crossing(&corners[in], distances[in], &corners[out], distances[out]);
        }
        if (distances[i] >= 0) kept[kept_count++] = corners[i];
    }
    /* Rounding can make a sliver cross a plane more than twice. */
    kept_count = gbx_min(kept_count, GBX_MAX_CLIPPED_CORNERS);
    __builtin_memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

int gbx_clip_triangle(const gbx_splitter *splitter,
                      gbx_near_vertex corners[GBX_MAX_CLIPPED_CORNERS])
{
    int count = 3;
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        count = clip_to_plane(splitter, plane, corners, count);
    for (gbx_near_vertex *corner = corners; corner != corners + count; corner++) {
        if (!(corner->outside & GBX_UNPROJECTED)) continue;
        /* Rounding may have left it a step outside. */
        corner->z = gbx_clamp(corner->z, splitter->near, gbx_guard(splitter->far));
        corner->x = gbx_clamp(corner->x, -gbx_guard(corner->z), gbx_guard(corner->z));
        corner->y = gbx_clamp(corner->y, -gbx_guard(corner->z), gbx_guard(corner->z));
        gbx_project_near_vertex(splitter, corner);
    }
    return count;
}
