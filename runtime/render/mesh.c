#include <greybox/mesh.h>

#include "runtime/core/bank.h"
#include "runtime/core/system.h"
#include "runtime/psx/system.h"
#include "runtime/render/chunk.h"
#include "runtime/render/fog.h"
#include "runtime/render/frame.h"
#include "runtime/render/lighting.h"
#include "runtime/render/object_hooks.h"
#include "runtime/render/packet_cache.h"
#include "runtime/world/components.h"

GBX_DEFINE(gbx_mesh, .roots = GBX_ON_3D);

gbx_object_hook *gbx_run_object_hooks;
void (*gbx_cull_objects)(gbx_object *first, const gbx_object *end);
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

static __attribute__((noinline)) void blend_and_bias(gbx_object *object, const gbx_mesh *instance)
{
    const gbx_fixed far = object->view->far;
    object->blend = (uint16_t)gbx_min(instance->blend, GBX_BLEND_ADD_QUARTER);
    object->slot_bias =
        gbx_div(gbx_clamp(instance->sort_bias, -far, far), far) * GBX_DEPTH_SLOTS / GBX_ONE;
    object->unusual |= object->slot_bias != 0;
}

GBX_INLINE bool place_instance(gbx_object *object, const gbx_view *view, gbx_component_slot *slot,
                               bool foggy)
{
    const gbx_mesh *instance = gbx_component_fields(slot);
    if (!instance->enabled || !(slot->owner->flags & GBX_ACTOR_ACTIVE)) return false;
    const gbx_mesh_header *mesh = gbx_entry(instance->model.id, GBX_ENTRY_MESH);
    if (!mesh) return false;
    gbx_mesh_counters.objects_tested++;
    gbx_mesh_counters.triangles_in += mesh->triangle_count;

    object->view = view;
    object->mesh = mesh;
    object->actor = slot->owner;
    if (!gbx_object_place(object, &slot->owner->world)) return false;
    /* With no bake to show, a baked mesh takes the realtime light. */
    const bool baked = instance->lighting == GBX_LIGHTING_BAKED && mesh->baked_tint,
               lit = instance->lighting != GBX_LIGHTING_UNLIT && !baked;
    const uint32_t tint = gbx_pack_color(instance->color);
    instance_memory *memory = &memories[slot->index];
    object->lit = lit;
    object->baked = baked;
    object->blend = GBX_BLEND_OPAQUE;
    object->slot_bias = 0;
    object->fog_start = foggy ? gbx_object_depth(object, gbx_frame_fog.start) : INT32_MAX;
    object->tint = tint;
    object->packet_tint = lit ? GBX_NO_TINT : tint;
    object->probed = instance->probes;
    object->light_memory = &memory->lights;
    if (instance->blend || instance->sort_bias) blend_and_bias(object, instance);
    object->cached_chunks = gbx_cached_chunks(&memory->packets, object);
    return true;
}

/* Placing, lighting and drawing do not fit the instruction cache together, so each takes many
 * objects in a row. */
enum { OBJECTS_AT_ONCE = 24 };
static gbx_object objects[OBJECTS_AT_ONCE];

/* It has the scratchpad to itself, and reads the view from there. */
static GBX_HOT("4_objects")
    __attribute__((noinline)) gbx_object *place_objects(const gbx_view *view,
                                                        gbx_component_slot **next)
{
    const bool foggy = gbx_frame_fog.steps != NULL;
    gbx_view *at_hand = (gbx_view *)GBX_SCRATCHPAD;
    *at_hand = *view;
    gbx_object *end = objects;
    gbx_component_slot *slot = *next;
    for (; slot && end != objects + OBJECTS_AT_ONCE; slot = slot->next_of_type)
        end += place_instance(end, at_hand, slot, foggy);
    *next = slot;
    return end;
}

static void draw_instances(const gbx_view *view)
{
    for (gbx_component_slot *next = gbx_mesh_type.pool->first; next;) {
        gbx_object *end = place_objects(view, &next);
        gbx_mesh_counters.objects_visible += (uint32_t)(end - objects);
        if (gbx_cull_objects) gbx_cull_objects(objects, end);
        gbx_light_objects(objects, end);
        gbx_draw_objects(objects, end, view);
    }
}

static void draw(void)
{
    uint32_t started = gbx_cycles();
    int32_t budget = gbx_frame.triangles_left, reserve = gbx_frame.clip_reserve_left;
    const gbx_view *view = gbx_current_view();
    if (view) {
        if (gbx_frame.view == 0) gbx_packet_cache_begin_frame();
        memories = all_memories + gbx_frame.view * gbx_mesh_type.pool->capacity;
        draw_instances(view);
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
