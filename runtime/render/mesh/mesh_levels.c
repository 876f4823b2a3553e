/* Gives each object the coarsest level of detail whose error does not show. The build links this
 * only if some mesh has levels. */
#include "formats/mesh_reading.h"
#include "runtime/core/system.h"
#include "runtime/render/mesh/object_hooks.h"
#include "runtime/render/mesh/packet_cache.h"
#include "runtime/render/mesh/placing.h"

#define LEVEL_COUNTERS(COUNTER) \
    COUNTER(meshes_simplified)  \
    COUNTER(triangles_spared)

static struct {
    LEVEL_COUNTERS(GBX_COUNTER_MEMBER_)
} counters;

/* Lines, occluders and dents all name the whole mesh's vertices. */
static bool needs_whole_mesh(const gbx_object *object)
{
    const gbx_mesh_header *mesh = object->mesh;
    return mesh->edges_at || (gbx_shape_of && gbx_shape_of(object->actor, mesh) != mesh);
}

static bool choose_level(gbx_object *object)
{
    const gbx_mesh_header *mesh = object->mesh;
    if (!mesh->coarser_at || needs_whole_mesh(object)) return true;
    const int32_t focal_length = object->view->y.focal_length >> GBX_STRETCH_BITS;
    const uint64_t depth = (uint64_t)(uint32_t)gbx_max(object->nearest, 0) << 16;
    uint32_t chunks_passed = 0;
    for (;
         mesh->coarser_at &&
         (uint64_t)(mesh->coarser_error * (uint32_t)focal_length) * (uint32_t)object->step <= depth;
         mesh = gbx_at(mesh, mesh->coarser_at))
        chunks_passed += mesh->chunk_count;
    if (!chunks_passed) return true;

    counters.meshes_simplified++;
    counters.triangles_spared += object->mesh->triangle_count - mesh->triangle_count;
    object->mesh = mesh;
    object->needs.checks =
        (object->needs.checks & GBX_CHECK_PLACE) | (mesh->chunk_flags & GBX_CHECK_LAYERS);
    if (object->nearest <= gbx_safe_depth(object->view, mesh, object->step))
        object->needs.checks = GBX_CHECK_PLACE;
    if (object->cached_chunks) object->job.cached = object->cached_chunks += chunks_passed;
    object->job.chunk = gbx_chunk_at(mesh, 0);
    object->job.chunks_left = mesh->chunk_count;
    return true;
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena, (void)settings;
    gbx_hook_objects(GBX_OBJECT_DETAIL, choose_level);
}

const gbx_system gbx_mesh_levels_system = {
    .name = "mesh_levels",
    .start = start,
    .counters = &counters,
    .counter_names = LEVEL_COUNTERS(GBX_COUNTER_NAME),
};
