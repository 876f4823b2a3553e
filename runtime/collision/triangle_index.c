#include "runtime/collision/triangle_index.h"

#include "runtime/world/world.h"

struct gbx_triangle_pages gbx_triangle_pages;

const gbx_collision_header *gbx_scene_collision(void)
{
    static const gbx_collision_header empty;
    const gbx_scene_header *scene = gbx_world_scene();
    return scene->collision_at ? gbx_at(scene, scene->collision_at) : &empty;
}

/* The top bit of each half survives subtracting a node's bounds only if they overlap. */
#define GUARD_BITS 0x80008000U

GBX_INLINE uint32_t cells_of(int32_t low, int32_t high, uint32_t bits)
{
    uint32_t first = (uint32_t)gbx_clamp(low >> bits, 0, GBX_INDEX_LAST_CELL);
    uint32_t last = (uint32_t)gbx_clamp(high >> bits, 0, GBX_INDEX_LAST_CELL);
    return last | (GBX_INDEX_LAST_CELL - first) << 16 | GUARD_BITS;
}

void gbx_narrow_search(gbx_triangle_search *search, const gbx_box *box)
{
    const gbx_triangle_index *index = search->index;
    gbx_vec3 low = gbx_minus(box->min, index->origin), high = gbx_minus(box->max, index->origin);
    search->box = *box;
    search->cells[0] = cells_of(low.x, high.x, index->cell_bits);
    search->cells[1] = cells_of(low.y, high.y, index->cell_bits);
    search->cells[2] = cells_of(low.z, high.z, index->cell_bits);
}

void gbx_search_triangles(gbx_triangle_search *search, const gbx_triangle_index *index,
                          const gbx_box *box)
{
    search->index = index;
    search->nodes = search->next_node = gbx_at(index, index->nodes_at);
    search->end = search->nodes + index->node_count;
    search->triangles = search->next_triangle = search->leaf_end =
        gbx_at(index, index->triangles_at);
    search->vertices = gbx_index_vertices(index);
    search->next_page = index->is_paged ? search->nodes : NULL;
    if (index->is_paged) search->next_node = search->end;
    search->path_shift = -1;
    gbx_narrow_search(search, box);
}

void gbx_search_triangles_along(gbx_triangle_search *search, const gbx_triangle_index *index,
                                const gbx_box *box, gbx_vec3 way)
{
    gbx_box swept = *box;
    gbx_box_sweep(&swept, way);
    gbx_search_triangles(search, index, &swept);
    gbx_vec3 size = gbx_minus(box->max, box->min);
    if (gbx_largest_part(way) <= gbx_largest_part(size) + GBX_ONE) return;

    /* Cells are merged until the path has 13 bits, so that its products fit in 32. */
    gbx_vec3 from = gbx_minus(gbx_plus(box->min, gbx_shifted_down(size, 1)), index->origin);
    uint32_t extent = (uint32_t)(gbx_largest_part(way) | gbx_largest_part(from));
    int bits = gbx_max((int)index->cell_bits + 2, 19 - gbx_leading_zeros(extent));
    search->path_shift = bits - (int)index->cell_bits;
    search->from = gbx_shifted_down(from, bits);
    search->way = gbx_shifted_down(way, bits);
    search->reach = gbx_plus(gbx_shifted_down(size, bits + 1), (gbx_vec3){4, 4, 4});
}

GBX_INLINE bool passes_beside(int32_t way_a, int32_t way_b, int32_t to_a, int32_t to_b,
                              int32_t half_a, int32_t half_b)
{
    return gbx_abs(way_a * to_b - way_b * to_a) > gbx_abs(way_a) * half_b + gbx_abs(way_b) * half_a;
}

static bool path_misses(const gbx_triangle_search *search, const gbx_index_node *node)
{
    int32_t to[3], half[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        int32_t first = (int32_t)(node->bounds[axis] & 0xFFFF);
        int32_t last = GBX_INDEX_LAST_CELL - (int32_t)(node->bounds[axis] >> 16);
        to[axis] = ((first + last) >> (search->path_shift + 1)) - gbx_part(&search->from, axis);
        half[axis] = ((last - first) >> (search->path_shift + 1)) + gbx_part(&search->reach, axis);
    }
    gbx_vec3 way = search->way;
    return passes_beside(way.x, way.z, to[0], to[2], half[0], half[2]) ||
           passes_beside(way.x, way.y, to[0], to[1], half[0], half[1]) ||
           passes_beside(way.y, way.z, to[1], to[2], half[1], half[2]);
}

/* `end` if there is none. */
GBX_INLINE const gbx_index_node *find_leaf(const gbx_triangle_search *search,
                                           const gbx_index_node *node, const gbx_index_node *nodes,
                                           const gbx_index_node *end)
{
    uint32_t x = search->cells[0], y = search->cells[1], z = search->cells[2];
    bool has_path = search->path_shift >= 0;
    while (node != end) {
        uint32_t count = node->triangle_count;
        if ((~(x - node->bounds[0]) & GUARD_BITS) || (~(z - node->bounds[2]) & GUARD_BITS) ||
            (~(y - node->bounds[1]) & GUARD_BITS) || (has_path && path_misses(search, node))) {
            node = count ? node + 1 : nodes + node->link;
        } else if (count) {
            break;
        } else {
            node++;
        }
    }
    return node;
}

GBX_INLINE bool enter_next_leaf(gbx_triangle_search *search)
{
    const gbx_index_node *leaf;
    while ((leaf = find_leaf(search, search->next_node, search->nodes, search->end)) ==
           search->end) {
        search->next_node = leaf;
        if (!search->next_page || !gbx_triangle_pages.enter_next(search)) return false;
    }
    search->next_node = leaf + 1;
    search->next_triangle = search->triangles + leaf->link;
    search->leaf_end = search->next_triangle + leaf->triangle_count;
    return true;
}

const gbx_index_node *gbx_next_page_leaf(gbx_triangle_search *search)
{
    const gbx_index_node *top = gbx_at(search->index, search->index->nodes_at),
                         *end = top + search->index->node_count,
                         *leaf = find_leaf(search, search->next_page, top, end);
    search->next_page = leaf == end ? end : leaf + 1;
    return leaf == end ? NULL : leaf;
}

GBX_INLINE bool lies_outside(int32_t a, int32_t b, int32_t c, int32_t low, int32_t high)
{
    return (a < low && b < low && c < low) || (a > high && b > high && c > high);
}

const gbx_static_triangle *gbx_next_triangle(gbx_triangle_search *search)
{
    const gbx_box *box = &search->box;
    const gbx_vec3 *vertices = search->vertices;
    while (search->next_triangle != search->leaf_end || enter_next_leaf(search)) {
        const gbx_static_triangle *triangle = search->next_triangle++;
        const gbx_vec3 *a = &vertices[triangle->corners[0]], *b = &vertices[triangle->corners[1]],
                       *c = &vertices[triangle->corners[2]];
        if (!lies_outside(a->x, b->x, c->x, box->min.x, box->max.x) &&
            !lies_outside(a->z, b->z, c->z, box->min.z, box->max.z) &&
            !lies_outside(a->y, b->y, c->y, box->min.y, box->max.y))
            return triangle;
    }
    return NULL;
}

bool gbx_triangle_height(const gbx_static_triangle *triangle, const gbx_vec3 *vertices,
                         const gbx_vec3 *point, gbx_fixed *height)
{
    const gbx_vec3 *a = &vertices[triangle->corners[0]], *b = &vertices[triangle->corners[1]],
                   *c = &vertices[triangle->corners[2]];
    gbx_vec3 normal = gbx_unpack_unit(&triangle->normal);
    int32_t x = point->x, z = point->z;
    int32_t ax = a->x - x, az = a->z - z, bx = b->x - x, bz = b->z - z;
    if (normal.y <= 0 || gbx_turning(az, ax, bz, bx) < 0) return false;
    int32_t cx = c->x - x, cz = c->z - z;
    if (gbx_turning(bz, bx, cz, cx) < 0 || gbx_turning(cz, cx, az, ax) < 0) return false;
    *height = a->y;
    if ((normal.x | normal.z) == 0) return true;
    /* On a steep face, the normal's rounding could put the height far beyond its corners. */
    int32_t rise = gbx_over(gbx_along(normal, (gbx_vec3){ax, 0, az}), normal.y);
    *height += gbx_clamp(rise, gbx_min(0, gbx_min(b->y, c->y) - a->y),
                         gbx_max(0, gbx_max(b->y, c->y) - a->y));
    return true;
}
