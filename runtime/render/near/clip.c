/* Sutherland-Hodgman clipping against the guard volume. */
#include "runtime/render/clipping.h"
#include "runtime/render/near/splitter.h"

GBX_PREFER_SMALL_CODE

enum { PLANE_NEAR, PLANE_FAR, PLANE_LEFT, PLANE_RIGHT, PLANE_TOP, PLANE_BOTTOM, PLANE_COUNT };
enum { MAX_CORNERS = 3 + PLANE_COUNT };

typedef gbx_near_vertex corner;

/* Rounding can make a sliver cross a plane more than twice, so there is room to spare. */
typedef struct {
    corner made[2 * PLANE_COUNT + 3];
    int made_count;
    corner *corners[2 * MAX_CORNERS];
    int count;
} outline;

/* Not negative inside. */
GBX_INLINE int32_t distance(int plane, gbx_vec3 at)
{
    switch (plane) {
    case PLANE_NEAR: return at.z - GBX_SPLITTER->near;
    case PLANE_FAR: return gbx_guard(GBX_SPLITTER->far) - at.z;
    case PLANE_LEFT: return gbx_guard(at.z) + at.x;
    case PLANE_RIGHT: return gbx_guard(at.z) - at.x;
    case PLANE_TOP: return gbx_guard(at.z) + at.y;
    default: return gbx_guard(at.z) - at.y;
    }
}

static __attribute__((noinline)) int32_t between(int32_t from, int32_t to, int32_t fraction)
{
    return gbx_at_crossing(from, to, fraction);
}

static __attribute__((noinline)) uint32_t between_fields(uint32_t from, uint32_t to,
                                                         int32_t fraction, int bits, int count)
{
    const uint32_t mask = (1U << bits) - 1;
    uint32_t result = 0;
    for (int shift = 0; shift < bits * count; shift += bits)
        result |= (uint32_t)between((int32_t)(from >> shift & mask), (int32_t)(to >> shift & mask),
                                    fraction)
                  << shift;
    return result;
}

static void find_crossing(corner *crossing, const corner *in, int32_t in_distance,
                          const corner *out, int32_t out_distance)
{
    const int32_t fraction = gbx_crossing_fraction(in_distance, out_distance);
    crossing->at =
        (gbx_vec3){between(in->at.x, out->at.x, fraction), between(in->at.y, out->at.y, fraction),
                   between(in->at.z, out->at.z, fraction)};
    crossing->color = between_fields(in->color, out->color, fraction, 8, 3) & GBX_COLOR_FIELDS;
    crossing->uv = between_fields(in->uv, out->uv, fraction, 16, 2) & GBX_UV_FIELDS;
    crossing->flags = 0;
}

/* A projected corner counts as inside every plane, as the faces that draw it unclipped take it. */
GBX_INLINE int32_t distance_of(int plane, const corner *point)
{
    int32_t inside = distance(plane, point->at);
    return inside < 0 && point->flags & GBX_HAS_POSITION ? 0 : inside;
}

static void clip_to_plane(outline *shape, int plane)
{
    corner *before[MAX_CORNERS];
    int32_t distances[MAX_CORNERS], any_outside = 0;
    int count = gbx_min(shape->count, MAX_CORNERS);
    for (int i = 0; i < count; i++) {
        before[i] = shape->corners[i];
        distances[i] = distance_of(plane, before[i]);
        any_outside |= distances[i];
    }
    if (any_outside >= 0) return;

    shape->count = 0;
    for (int i = 0, previous = count - 1; i < count; previous = i++) {
        if ((distances[i] ^ distances[previous]) < 0 &&
            shape->made_count < (int)(sizeof shape->made / sizeof *shape->made)) {
            int in = distances[i] < 0 ? previous : i, out = i + previous - in;
            corner *crossing = shape->corners[shape->count++] = &shape->made[shape->made_count++];
            find_crossing(crossing, before[in], distances[in], before[out], distances[out]);
        }
        if (distances[i] >= 0) shape->corners[shape->count++] = before[i];
    }
}

static void project_crossing(corner *point)
{
    /* Rounding may have left it a step outside. */
    int32_t z = gbx_clamp(point->at.z, GBX_SPLITTER->near, gbx_guard(GBX_SPLITTER->far)),
            reach = gbx_guard(z);
    point->at =
        (gbx_vec3){gbx_clamp(point->at.x, -reach, reach), gbx_clamp(point->at.y, -reach, reach), z};
    gbx_project_finely(point);
}

GBX_INLINE uint32_t mean_fields(uint32_t a, uint32_t b, uint32_t fields)
{
    return (a + b) >> 1 & fields;
}

/* The guard band is taller than the GPU can span. Whether an edge is halved depends on it alone, so
 * the triangles on both sides agree. */
static void draw_within_gpu_limits(const corner *a, const corner *b, const corner *c, int32_t depth)
{
    if (gbx_off_screen((uint32_t[]){a->xy, b->xy, c->xy, c->xy}, GBX_SPLITTER->last_pixel)) return;
    for (int side = 0; side < 3; side++) {
        if (gbx_exceeds_gpu(a->xy, b->xy)) {
            const corner middle = {
                .color = mean_fields(a->color, b->color, GBX_COLOR_FIELDS),
                .uv = mean_fields(a->uv, b->uv, GBX_UV_FIELDS),
                .xy = gbx_pack_xy((gbx_screen_x(a->xy) + gbx_screen_x(b->xy)) >> 1,
                                  (gbx_screen_y(a->xy) + gbx_screen_y(b->xy)) >> 1),
            };
            draw_within_gpu_limits(a, &middle, c, depth);
            draw_within_gpu_limits(&middle, b, c, depth);
            return;
        }
        const corner *first = a;
        a = b, b = c, c = first;
    }
    if (gte_screen_area(a->xy, b->xy, c->xy) > 0) gbx_draw_piece(a, b, c, c, depth);
}

void gbx_clip_triangle(const corner *a, const corner *b, const corner *c, int32_t depth)
{
    if ((a->flags & b->flags & c->flags) > GBX_HAS_POSITION) return;
    const corner *const given[] = {a, b, c};
    outline shape;
    shape.made_count = shape.count = 3;
    for (int i = 0; i < 3; i++) {
        shape.made[i] = *given[i];
        shape.corners[i] = &shape.made[i];
    }
    for (int plane = 0; plane < PLANE_COUNT; plane++) clip_to_plane(&shape, plane);
    for (int i = 0; i < shape.count; i++)
        if (!(shape.corners[i]->flags & GBX_HAS_POSITION)) project_crossing(shape.corners[i]);
    for (int i = 2; i < shape.count; i++)
        draw_within_gpu_limits(shape.corners[0], shape.corners[i - 1], shape.corners[i],
                               gbx_max(depth, 0));
}
