#include "runtime/collision/surroundings.h"

#include "runtime/collision/candidates.h"
#include "runtime/collision/separation.h"

/* How much more than it needs a walker remembers, and how coarsely. */
enum { SPARE = GBX_FX(0.5), CELL_BITS = 6 };

GBX_INLINE uint8_t cell_of(int32_t offset)
{
    return (uint8_t)gbx_clamp(offset >> CELL_BITS, 0, UINT8_MAX);
}

GBX_INLINE gbx_vec3 cells_of(gbx_vec3 offset)
{
    return (gbx_vec3){cell_of(offset.x), cell_of(offset.y), cell_of(offset.z)};
}

/* The least cell, and above it the greatest. */
GBX_INLINE uint32_t span_of(int32_t a, int32_t b, int32_t c, int32_t origin)
{
    return cell_of(gbx_min(a, gbx_min(b, c)) - origin) |
           (uint32_t)cell_of(gbx_max(a, gbx_max(b, c)) - origin) << 8;
}

GBX_INLINE bool span_meets(uint32_t span, int32_t low, int32_t high)
{
    return (int32_t)(span & 0xFF) <= high && (int32_t)(span >> 8 & 0xFF) >= low;
}

static __attribute__((noinline)) void remember(gbx_triangle_memory *memory)
{
    gbx_triangle_search search;
    const gbx_box *region = &memory->region;
    memory->evictions = gbx_triangle_pages.evictions;
    gbx_search_triangles(&search, &gbx_collision.scene->solids, region);
    memory->count = 0;
    for (const gbx_static_triangle *triangle;
         memory->count <= GBX_REMEMBERED_TRIANGLES && (triangle = gbx_next_triangle(&search));) {
        if (memory->count++ == GBX_REMEMBERED_TRIANGLES) return;
        gbx_remembered_triangle *item = &memory->items[memory->count - 1];
        const gbx_vec3 *a = &search.vertices[triangle->corners[0]],
                       *b = &search.vertices[triangle->corners[1]],
                       *c = &search.vertices[triangle->corners[2]];
        item->number = (uint16_t)(triangle - search.triangles);
        item->x_and_z = span_of(a->x, b->x, c->x, region->min.x) |
                        span_of(a->z, b->z, c->z, region->min.z) << 16;
        item->y = (uint16_t)span_of(a->y, b->y, c->y, region->min.y);
    }
}

static __attribute__((noinline)) void search_afresh(gbx_surroundings *around, const gbx_box *box)
{
    gbx_triangle_search search;
    gbx_search_triangles(&search, &gbx_collision.scene->solids, box);
    for (const gbx_static_triangle *triangle; (triangle = gbx_next_triangle(&search));) {
        if (around->triangle_count == GBX_MOST_NEAR_TRIANGLES)
            gbx_collision.counters.obstacles_refused++;
        else
            around->triangles[around->triangle_count++] = triangle;
    }
}

GBX_INLINE void recall(gbx_surroundings *around, const gbx_triangle_memory *memory,
                       const gbx_box *box)
{
    const gbx_triangle_index *index = &gbx_collision.scene->solids;
    const gbx_static_triangle *triangles = gbx_at(index, index->triangles_at),
                              **next = around->triangles;
    gbx_vec3 low = cells_of(gbx_minus(box->min, memory->region.min));
    gbx_vec3 high = cells_of(gbx_minus(box->max, memory->region.min));
    for (const gbx_remembered_triangle *item = memory->items, *end = item + memory->count;
         item != end; item++)
        if (span_meets(item->x_and_z, low.x, high.x) &&
            span_meets(item->x_and_z >> 16, low.z, high.z) && span_meets(item->y, low.y, high.y))
            *next++ = &triangles[item->number];
    around->triangle_count = (uint32_t)(next - around->triangles);
}

GBX_INLINE bool contains(const gbx_box *outer, const gbx_box *inner)
{
    gbx_vec3 low = gbx_minus(inner->min, outer->min), high = gbx_minus(outer->max, inner->max);
    return (low.x | low.y | low.z | high.x | high.y | high.z) >= 0;
}

GBX_INLINE void find_triangles(gbx_surroundings *around, const gbx_filter *filter,
                               const gbx_box *box)
{
    gbx_triangle_memory *memory = around->walker->memory;
    around->vertices = gbx_index_vertices(&gbx_collision.scene->solids);
    around->triangle_count = 0;
    const bool has_left = !contains(&memory->region, box);
    if (has_left) {
        memory->region = *box;
        gbx_box_grow(&memory->region, SPARE);
    }
    /* An eviction leaves the region alone, or the drive's timing would choose the triangles. */
    if (has_left || memory->evictions != gbx_triangle_pages.evictions) remember(memory);
    if (memory->count > GBX_REMEMBERED_TRIANGLES)
        search_afresh(around, box);
    else
        recall(around, memory, box);

    uint32_t kept = 0, last_owner = UINT32_MAX;
    bool passes = false;
    for (uint32_t i = 0, count = around->triangle_count; i < count; i++) {
        const gbx_static_triangle *triangle = around->triangles[i];
        if (triangle->owner != last_owner)
            passes = gbx_filter_passes(filter, gbx_proxy_of_triangle(triangle));
        last_owner = triangle->owner;
        if (passes) around->triangles[kept++] = triangle;
    }
    gbx_collision.counters.triangles_tested += around->triangle_count = around->uncleared_count =
        kept;
}

void gbx_look_around(gbx_surroundings *around, const gbx_box *box)
{
    gbx_filter filter = gbx_filter_of(around->walker->self);
    find_triangles(around, &filter, box);

    gbx_broad_search broad;
    gbx_broad_search_start(&broad, box);
    around->collider_count = 0;
    for (int32_t number; (number = gbx_broad_search_next(&broad)) >= 0;) {
        gbx_proxy *proxy = &gbx_collision.proxies[number];
        if (proxy == filter.self || !gbx_boxes_meet(&proxy->bounds, box) ||
            !gbx_filter_passes(&filter, proxy))
            continue;
        if (around->collider_count == GBX_MOST_NEAR_COLLIDERS)
            gbx_collision.counters.obstacles_refused++;
        else
            around->colliders[around->collider_count++] = proxy;
    }
}

GBX_HOT_IN_WALKS bool gbx_near_triangle(gbx_nearest *nearest, const gbx_surroundings *around,
                                        const gbx_static_triangle *triangle, int32_t length,
                                        int32_t within)
{
    gbx_vec3 ankle = gbx_ankle_of(around->walker), normal = gbx_unpack_unit(&triangle->normal),
             corners[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        corners[i] = gbx_minus(around->vertices[triangle->corners[i]], ankle);
    return gbx_nearest_on_face(nearest, corners, 3, &normal, length, within);
}

bool gbx_near_collider(gbx_nearest *nearest, gbx_solid *solid, const gbx_walker *walker,
                       const gbx_proxy *collider, int32_t length, int32_t within)
{
    gbx_vec3 ankle = gbx_ankle_of(walker);
    gbx_shape line = {GBX_FORM_ROUND, {ankle.x, ankle.y + length / 2, ankle.z}, {0, length / 2, 0}};
    gbx_separation found;
    gbx_solid_from_shape(solid, &collider->shape);
    gbx_separate_round(&found, &line, solid);
    gbx_collision.counters.colliders_tested++;
    *nearest = (gbx_nearest){found.distance, gbx_minus(found.point, ankle), found.normal, true};
    return found.distance < within;
}
