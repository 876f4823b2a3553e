/* Finding static triangles by where they are. */
#pragma once

#include "formats/bank.h"
#include "runtime/collision/geometry.h"

/** The running scene's. The cooker writes one when any component needs it; otherwise it is empty.
 */
const gbx_collision_header *gbx_scene_collision(void);

/** Goes through the triangles whose bounds meet a box. */
typedef struct {
    const gbx_index_node *nodes, *next_node, *end;
    const gbx_static_triangle *triangles, *next_triangle, *leaf_end;
    const gbx_vec3 *vertices;
    const gbx_triangle_index *index;
    const gbx_index_node *next_page; /* in the top of a paged index; otherwise NULL */
    gbx_box box;
    uint32_t cells[3];
    gbx_vec3 from, way, reach; /* a path, in steps of 2^path_shift cells */
    int path_shift;            /* negative if there is none */
} gbx_triangle_search;

void gbx_search_triangles(gbx_triangle_search *search, const gbx_triangle_index *index,
                          const gbx_box *box);

/** For those that a box may touch as it goes `way`. */
void gbx_search_triangles_along(gbx_triangle_search *search, const gbx_triangle_index *index,
                                const gbx_box *box, gbx_vec3 way);

/** From now on, looks only within this box. */
void gbx_narrow_search(gbx_triangle_search *search, const gbx_box *box);

/** NULL when there are no more. */
const gbx_static_triangle *gbx_next_triangle(gbx_triangle_search *search);

/** In a paged index: the next leaf of its top that the search meets, or NULL. */
const gbx_index_node *gbx_next_page_leaf(gbx_triangle_search *search);

/** Streaming fills this in. Triangles that were found stay valid until `evictions` changes. */
extern struct gbx_triangle_pages {
    bool (*enter_next)(gbx_triangle_search *search); /* gives it that page's nodes */
    uint32_t evictions;
} gbx_triangle_pages;

static inline const gbx_vec3 *gbx_index_vertices(const gbx_triangle_index *index)
{
    return gbx_at(index, index->vertices_at);
}

/** The height of a triangle at x and z. False if it is not there, or does not face up. */
bool gbx_triangle_height(const gbx_static_triangle *triangle, const gbx_vec3 *vertices,
                         const gbx_vec3 *point, gbx_fixed *height);
