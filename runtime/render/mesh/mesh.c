#include <greybox/mesh.h>

#include "runtime/core/bank.h"
#include "runtime/core/system.h"
#include "runtime/psx/quick_stack.h"
#include "runtime/render/fog.h"
#include "runtime/render/frame.h"
#include "runtime/render/light/lighting.h"
#include "runtime/render/mesh/draw_objects.h"
#include "runtime/render/mesh/object_hooks.h"
#include "runtime/render/mesh/packet_cache.h"
#include "runtime/render/mesh/placing.h"
#include "runtime/world/components.h"

GBX_DEFINE(gbx_mesh, .roots = GBX_ON_3D);

gbx_object_hook *gbx_run_object_hooks;
void (*gbx_cull_objects)(gbx_object *first, const gbx_object *end);
bool (*gbx_is_hidden)(const struct gbx_actor_slot *actor);
gbx_mesh_stats gbx_mesh_counters;
static gbx_mesh_stats last_frame;

/* One for each slot of the component's pool, in each view. */
typedef struct {
    gbx_cached_object packets;
    gbx_light_memory lights;
} instance_memory;

static instance_memory *all_memories;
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

static __attribute__((noinline)) void set_bias(gbx_object *object, gbx_fixed metres)
{
    const gbx_fixed far = object->view->far;
    object->slot_bias = gbx_div(gbx_clamp(metres, -far, far), far) * GBX_DEPTH_SLOTS / GBX_ONE;
}

/* What is the same for a run of objects, where loads are quick. */
typedef struct {
    gbx_view view;
    const gbx_view *lasting_view;
    gbx_fixed fog_start;
    uint32_t *slots;
    instance_memory *memories;
    uint32_t side, oldest; /* of the packet cache */
    uint32_t objects_tested, triangles_in;
    gbx_entry_table entries;
    bool any_hooks, any_hidden, any_lit;
} placing;

#define PLACING ((placing *)GBX_SCRATCHPAD)

/* One load, where the fields would take three. */
GBX_INLINE uint32_t tint_of(const gbx_mesh *instance)
{
    _Static_assert(offsetof(gbx_mesh, color) % 4 == 0, "it must be aligned");
    return *(const uint32_t *)(const void *)&instance->color & GBX_NO_TINT;
}

GBX_INLINE bool place_instance(gbx_object *object, gbx_component_slot *slot)
{
    const gbx_mesh *instance = gbx_component_fields(slot);
    gbx_actor_slot *owner = slot->owner;
    if (!instance->enabled || !(owner->flags & GBX_ACTOR_ACTIVE)) return false;
    const gbx_mesh_header *mesh =
        gbx_entry_in(&PLACING->entries, instance->model.id, GBX_ENTRY_MESH);
    if (!mesh || (PLACING->any_hidden && gbx_is_hidden(owner))) return false;
    object->view = PLACING->lasting_view;
    PLACING->objects_tested++;
    PLACING->triangles_in += mesh->triangle_count;
    if (!gbx_object_place(object, &PLACING->view, mesh, &owner->world, PLACING->fog_start))
        return false;

    /* With no bake to show, a baked mesh takes the realtime light. */
    const uint32_t lighting = instance->lighting, blend = instance->blend, tint = tint_of(instance);
    const gbx_fixed bias = instance->sort_bias;
    const bool baked = lighting == GBX_LIGHTING_BAKED && mesh->baked_tint,
               lit = lighting != GBX_LIGHTING_UNLIT && !baked;
    const uint32_t look =
        lit | baked << 8 | (blend < GBX_BLEND_ADD_QUARTER ? blend : GBX_BLEND_ADD_QUARTER) << 16;
    instance_memory *memory = &PLACING->memories[slot->index];
    object->needs.light = GBX_LIGHT_UNUSED;
    object->needs.hooks = PLACING->any_hooks;
    object->actor = owner;
    object->look = look;
    object->tint = tint;
    object->slot_bias = 0;
    if (lit) {
        PLACING->any_lit = true;
        object->probed = instance->probes;
        object->light_memory = &memory->lights;
    }
    if (bias) set_bias(object, bias);
    gbx_cached_chunk *cached =
        gbx_cached_chunks(&memory->packets.sides[PLACING->side], PLACING->oldest, mesh, look);
    if (bias || !cached) object->needs.checks = GBX_CHECK_PLACE;
    object->cached_chunks = object->job.cached = cached;
    object->job.look = lit ? GBX_NO_TINT : tint;
    object->job.slots = PLACING->slots;
    object->job.safe_edge = 0;
    object->job.chunk = gbx_at(mesh, mesh->chunks_at);
    object->job.chunks_left = mesh->chunk_count;
    return true;
}

/* Placing, lighting and drawing do not fit the instruction cache together, so each takes many
 * objects in a row. */
enum { OBJECTS_AT_ONCE = 24 };
static gbx_object objects[OBJECTS_AT_ONCE];

static gbx_component_slot *next_to_place;

static GBX_HOT("4_objects") void *place_objects(void)
{
    gbx_object *end = objects;
    gbx_start_placing(&PLACING->view);
    gbx_component_slot *slot = next_to_place;
    for (; slot && end != objects + OBJECTS_AT_ONCE; slot = slot->next_of_type)
        end += place_instance(end, slot);
    next_to_place = slot;
    return end;
}

/* Once a frame, so its size counts for more than its speed. */
static __attribute__((cold, noinline)) void draw_next_instances(const gbx_view *view)
{
    PLACING->view = *view;
    PLACING->lasting_view = view;
    PLACING->fog_start = gbx_frame_fog.steps ? gbx_frame_fog.start : INT32_MAX;
    PLACING->slots = gbx_frame.slots;
    PLACING->memories = all_memories + gbx_frame.view * gbx_mesh_type.pool->capacity;
    PLACING->side = gbx_frame.side;
    PLACING->oldest = gbx_packet_cache_oldest;
    PLACING->objects_tested = PLACING->triangles_in = 0;
    PLACING->entries = gbx_entries;
    PLACING->any_hidden = gbx_is_hidden;
    PLACING->any_hooks = gbx_run_object_hooks;
    PLACING->any_lit = false;
    gbx_object *end = gbx_call_on_scratchpad(place_objects);
    const bool any_lit = PLACING->any_lit;
    gbx_mesh_counters.objects_tested += PLACING->objects_tested;
    gbx_mesh_counters.triangles_in += PLACING->triangles_in;
    gbx_mesh_counters.objects_visible += (uint32_t)(end - objects);
    if (gbx_cull_objects) gbx_cull_objects(objects, end);
    if (any_lit) gbx_light_objects(objects, end);
    gbx_draw_objects(objects, end);
}

static __attribute__((cold)) void draw(void)
{
    uint32_t started = gbx_cycles();
    int32_t budget = gbx_frame.triangles_left, reserve = gbx_frame.clip_reserve_left;
    const uint32_t chunks = gbx_mesh_counters.chunks_visible;
    const gbx_view *view = gbx_current_view();
    if (view) {
        if (gbx_frame.view == 0) gbx_packet_cache_begin_frame();
        for (next_to_place = gbx_mesh_type.pool->first; next_to_place;) draw_next_instances(view);
    }
    gbx_mesh_counters.chunks_tested += gbx_mesh_counters.chunks_visible - chunks;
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
