#include <greybox/mesh.h>

#include "runtime/core/bank.h"
#include "runtime/core/system.h"
#include "runtime/psx/system.h"
#include "runtime/render/chunk.h"
#include "runtime/render/frame.h"
#include "runtime/render/lighting.h"
#include "runtime/world/components.h"

GBX_DEFINE(gbx_mesh);

gbx_mesh_stats gbx_mesh_counters;
static gbx_mesh_stats last_frame;

/* One for each slot of the component's pool. */
static gbx_cached_object *cached_objects;
_Static_assert(sizeof(gbx_cached_object) + sizeof(gbx_component_slot) + 8 <=
                   GBX_BYTES_PER_COMPONENT,
               "the build's RAM check must know");

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    gbx_packet_cache_start(arena, settings->packet_cache_bytes);
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)scene;
    cached_objects = GBX_ARENA_ARRAY(arena, gbx_cached_object, gbx_mesh_type.pool->capacity);
    gbx_packet_cache_clear();
}

static void draw_instance(const gbx_view *view, const gbx_lighting *lighting,
                          gbx_component_slot *slot)
{
    const gbx_mesh *instance = gbx_component_fields(slot);
    if (!instance->enabled || !(slot->owner->flags & GBX_ACTOR_ACTIVE)) return;
    gbx_object object;
    object.view = view;
    object.mesh = gbx_entry(instance->model.id, GBX_ENTRY_MESH);
    if (!object.mesh) return;
    gbx_mesh_counters.objects_tested++;
    gbx_mesh_counters.triangles_in += object.mesh->triangle_count;

    const gbx_transform *transform = &slot->owner->world;
    if (!gbx_object_place(&object, transform)) return;
    gbx_mesh_counters.objects_visible++;
    /* With no bake to show, a baked mesh takes the realtime light. */
    object.lit = instance->lighting != GBX_LIGHTING_UNLIT;
    object.tint = gbx_pack_color(instance->color);
    if (object.lit) gbx_lighting_load(lighting, transform, object.tint);
    gbx_draw_chunks(&object, gbx_cached_chunks(&cached_objects[slot->index], &object));
}

static void draw(void)
{
    /* Composing world matrices is the world's work, and not counted as drawing. */
    GBX_EACH (gbx_mesh, instance) gbx_actor_world(gbx_component_owner(instance));

    uint32_t started = gbx_cycles();
    int32_t budget = gbx_frame.triangles_left, reserve = gbx_frame.clip_reserve_left;
    gbx_view view;
    gbx_lighting lighting;
    if (gbx_view_begin(&view, gbx_frame.video)) {
        gbx_lighting_begin(&lighting);
        gbx_packet_cache_begin_frame();
        for (gbx_component_slot *slot = gbx_mesh_type.pool->first; slot; slot = slot->next_of_type)
            draw_instance(&view, &lighting, slot);
    }
    gbx_mesh_counters.triangles_drawn = (uint32_t)(budget - gbx_frame.triangles_left);
    gbx_mesh_counters.polygons_split = (uint32_t)(reserve - gbx_frame.clip_reserve_left);
    gbx_mesh_counters.cycles = gbx_cycles() - started;
    last_frame = gbx_mesh_counters;
}

gbx_mesh_stats gbx_mesh_last_frame(void)
{
    return last_frame;
}

const gbx_system gbx_mesh_system = {
    .name = "mesh",
    .start = start,
    .enter_scene = enter_scene,
    .draw = draw,
    .counters = &gbx_mesh_counters,
    .counter_names = GBX_MESH_COUNTERS(GBX_COUNTER_NAME),
};
