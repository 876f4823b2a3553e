#include <greybox/mesh.h>

#include "runtime/core/bank.h"
#include "runtime/core/system.h"
#include "runtime/psx/stopwatch.h"
#include "runtime/psx/system.h"
#include "runtime/render/chunk.h"
#include "runtime/render/frame.h"
#include "runtime/render/lighting.h"
#include "runtime/render/object_hooks.h"
#include "runtime/world/components.h"

GBX_DEFINE(gbx_mesh, .roots = GBX_ON_3D);

gbx_object_hook *gbx_run_object_hooks;
gbx_mesh_stats gbx_mesh_counters;
static gbx_mesh_stats last_frame;

/* One for each slot of the component's pool, in each view. */
typedef struct {
    gbx_cached_object packets;
    gbx_light_memory lights;
} instance_memory;

static instance_memory *all_memories, *memories;
_Static_assert(sizeof(instance_memory) <= GBX_BYTES_PER_MESH_IN_VIEW, "the RAM check must know");
_Static_assert(sizeof(instance_memory) + sizeof(gbx_component_slot) + 8 <= GBX_BYTES_PER_COMPONENT,
               "the build's RAM check must know");

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    gbx_packet_cache_start(arena, settings->packet_cache_bytes);
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)scene;
    all_memories = GBX_ARENA_ARRAY(arena, instance_memory,
                                   gbx_mesh_type.pool->capacity * gbx_frame.view_capacity);
    gbx_packet_cache_clear();
}

/* What all of a frame's objects share. */
typedef struct {
    gbx_view view;
    gbx_lighting lighting;
} surroundings;

GBX_INLINE bool place_instance(gbx_object *object, const surroundings *around,
                               gbx_component_slot *slot)
{
    const gbx_mesh *instance = gbx_component_fields(slot);
    if (!instance->enabled || !(slot->owner->flags & GBX_ACTOR_ACTIVE)) return false;
    const gbx_mesh_header *mesh = gbx_entry(instance->model.id, GBX_ENTRY_MESH);
    if (!mesh) return false;
    gbx_mesh_counters.objects_tested++;
    gbx_mesh_counters.triangles_in += mesh->triangle_count;

    const gbx_transform *transform = &slot->owner->world;
    object->view = &around->view;
    object->mesh = mesh;
    object->actor = slot->owner;
    if (!gbx_object_place(object, transform)) return false;
    /* With no bake to show, a baked mesh takes the realtime light. */
    object->lit = instance->lighting != GBX_LIGHTING_UNLIT;
    object->tint = gbx_pack_color(instance->color);
    object->packet_tint = object->lit ? GBX_NO_TINT : object->tint;
    instance_memory *memory = &memories[slot->index];
    if (object->lit) {
        uint32_t started = gbx_stopwatch_start();
        gbx_lighting_see(&object->light, &around->lighting,
                         &(gbx_light_receiver){transform, mesh, &memory->lights, object->tint,
                                               instance->probes});
        gbx_light_counters.objects_lit++;
        gbx_light_counters.cycles += gbx_stopwatch_read(started);
    }
    object->cached_chunks = gbx_cached_chunks(&memory->packets, object);
    return true;
}

/* Placing and drawing do not fit the instruction cache together, so each takes many objects in a
 * row. Placing has the scratchpad to itself, and reads the surroundings from there. */
static GBX_HOT("4_objects")
    __attribute__((noinline)) void draw_instances(const surroundings *around)
{
    enum { OBJECTS_AT_ONCE = 24 };
    static gbx_object objects[OBJECTS_AT_ONCE];
    for (gbx_component_slot *slot = gbx_mesh_type.pool->first; slot;) {
        gbx_object *end = objects;
        surroundings *at_hand = (surroundings *)GBX_SCRATCHPAD;
        *at_hand = *around;
        for (; slot && end != objects + OBJECTS_AT_ONCE; slot = slot->next_of_type)
            end += place_instance(end, at_hand, slot);
        gbx_mesh_counters.objects_visible += (uint32_t)(end - objects);
        for (gbx_object *object = objects; object != end; object++) {
            object->view = &around->view;
            if (!gbx_run_object_hooks || gbx_run_object_hooks(object)) gbx_draw_chunks(object);
        }
    }
}

static void draw(void)
{
    uint32_t started = gbx_cycles();
    int32_t budget = gbx_frame.triangles_left, reserve = gbx_frame.clip_reserve_left;
    static surroundings around;
    if (gbx_view_begin(&around.view, gbx_frame.video)) {
        around.lighting = *gbx_frame_lighting();
        if (gbx_frame.view == 0) gbx_packet_cache_begin_frame();
        memories = all_memories + gbx_frame.view * gbx_mesh_type.pool->capacity;
        draw_instances(&around);
    }
    gbx_mesh_counters.triangles_drawn += (uint32_t)(budget - gbx_frame.triangles_left);
    gbx_mesh_counters.polygons_split += (uint32_t)(reserve - gbx_frame.clip_reserve_left);
    gbx_mesh_counters.cycles += gbx_cycles() - started;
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
    .in_each_view = true,
    .counters = &gbx_mesh_counters,
    .counter_names = GBX_MESH_COUNTERS(GBX_COUNTER_NAME),
};
