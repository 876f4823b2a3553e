#include "runtime/collision/floors.h"

#include "runtime/collision/triangle_index.h"
#include "runtime/world/actors.h"

/* A scene's actors take the first slots in order, and whatever reuses a slot is younger. */
GBX_INLINE bool is_seen_floor(const gbx_static_triangle *triangle)
{
    if (triangle->normal.y <= 0 || !(triangle->flags & GBX_TRIANGLE_DRAWN)) return false;
    const gbx_actor_slot *owner = &gbx_actors.slots[triangle->owner];
    return owner->flags & GBX_ACTOR_ACTIVE && owner->order == triangle->owner;
}

typedef struct {
    gbx_vec3 point;
    gbx_fixed lowest; /* that is still of interest */
    const gbx_static_triangle *highest;
} probe;

GBX_INLINE void try_triangle(probe *job, const gbx_static_triangle *triangle,
                             const gbx_vec3 *vertices)
{
    gbx_fixed height;
    if (!gbx_triangle_height(triangle, vertices, &job->point, &height) || height < job->lowest ||
        height > job->point.y)
        return;
    job->lowest = height;
    job->highest = triangle;
}

static bool report(const probe *job, gbx_floor *floor)
{
    if (!job->highest) return false;
    *floor = (gbx_floor){job->lowest, gbx_unit_to_fixed(gbx_unpack_unit(&job->highest->normal))};
    return true;
}

static void probe_index(probe *job, const gbx_triangle_index *index)
{
    if (index->node_count == 0) return;
    gbx_triangle_search search;
    gbx_search_triangles(&search, index,
                         &(gbx_box){{job->point.x, job->lowest, job->point.z}, job->point});
    for (const gbx_static_triangle *triangle; (triangle = gbx_next_triangle(&search));)
        if (is_seen_floor(triangle)) try_triangle(job, triangle, search.vertices);
}

bool gbx_floor_below(gbx_vec3 point, gbx_fixed distance, gbx_floor *floor)
{
    const gbx_collision_header *scene = gbx_scene_collision();
    probe job = {point, point.y - distance};
    probe_index(&job, &scene->solids);
    probe_index(&job, &scene->floors);
    return report(&job, floor);
}

static void gather_index(gbx_floor_patch *patch, const gbx_triangle_index *index,
                         const gbx_box *box)
{
    if (index->node_count == 0) return;
    gbx_triangle_search search;
    gbx_search_triangles(&search, index, box);
    for (const gbx_static_triangle *triangle;
         patch->count <= GBX_FLOOR_PATCH_TRIANGLES && (triangle = gbx_next_triangle(&search));) {
        if (!is_seen_floor(triangle) || patch->count++ == GBX_FLOOR_PATCH_TRIANGLES) continue;
        patch->items[patch->count - 1].triangle = triangle;
        patch->items[patch->count - 1].vertices = search.vertices;
    }
}

void gbx_floor_patch_gather(gbx_floor_patch *patch, gbx_vec3 min, gbx_vec3 max)
{
    const gbx_collision_header *scene = gbx_scene_collision();
    const gbx_box box = {min, max};
    patch->count = patch->last_found = 0;
    gather_index(patch, &scene->solids, &box);
    gather_index(patch, &scene->floors, &box);
}

bool gbx_floor_patch_covers(gbx_floor_patch *patch, const gbx_vec3 *point, gbx_fixed distance)
{
    const uint32_t count = patch->count;
    if (count > GBX_FLOOR_PATCH_TRIANGLES)
        return gbx_floor_below(*point, distance, &(gbx_floor){0});
    for (uint32_t tried = 0, i = patch->last_found; tried < count;
         tried++, i = i + 1 < count ? i + 1 : 0) {
        gbx_fixed height;
        if (!gbx_triangle_height(patch->items[i].triangle, patch->items[i].vertices, point,
                                 &height) ||
            (uint32_t)(point->y - height) > (uint32_t)distance)
            continue;
        patch->last_found = i;
        return true;
    }
    return false;
}
