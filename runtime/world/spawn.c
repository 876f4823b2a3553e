#include "runtime/world/spawn.h"

#include <greybox/scene.h>

#include "runtime/core/bank.h"
#include "runtime/core/code_layout.h"
#include "runtime/core/system.h"
#include "runtime/world/hooks.h"
#include "runtime/world/lifetime.h"

GBX_PREFER_SMALL_CODE

static struct {
    gbx_component_type *const *types;
    uint32_t type_count;
    gbx_actor_slot **made; /* by their place in the scene or prefab being read */
    gbx_actor scene_script;
    uint32_t refusals;
} world;

static gbx_vec3 to_vec3(const int32_t parts[3])
{
    return (gbx_vec3){parts[0], parts[1], parts[2]};
}

static gbx_actor_slot *make_actor(const gbx_scene_header *source, const gbx_scene_actor *record,
                                  gbx_actor_slot *parent)
{
    gbx_actor_slot *slot = gbx_actor_create(gbx_at(source, record->name_at), record->root, parent);
    gbx_settle_later(slot);
    slot->position = to_vec3(record->position);
    slot->rotation = to_vec3(record->rotation);
    slot->scale = to_vec3(record->scale);
    if (!(record->flags & GBX_SCENE_ACTOR_ACTIVE)) gbx_set_active(slot->handle, false);
    if (record->flags & GBX_SCENE_ACTOR_STATIC) slot->flags |= GBX_ACTOR_STATIC;
    if (record->flags & GBX_SCENE_ACTOR_IS_SCENE) {
        slot->order = UINT32_MAX;
        world.scene_script = slot->handle;
    }
    for (const char *tag = record->tags_at ? gbx_at(source, record->tags_at) : ""; *tag;
         tag += __builtin_strlen(tag) + 1)
        gbx_set_tag(slot->handle, tag, true);
    return slot;
}

static void make_all(const gbx_scene_header *source, gbx_actor_slot *top)
{
    const gbx_scene_actor *record = gbx_at(source, source->actors_at);
    const gbx_scene_component *component = gbx_at(source, source->components_at);
    for (uint32_t i = 0; i < source->actor_count; i++, record++) {
        world.made[i] =
            make_actor(source, record,
                       record->parent == GBX_SCENE_NO_PARENT ? top : world.made[record->parent]);
        for (uint32_t left = record->component_count; left; left--, component++) {
            gbx_component_slot *slot = gbx_component_create(
                world.made[i], world.types[component->type], gbx_at(source, component->data_at));
            if (left == 1 && record->flags & GBX_SCENE_ACTOR_SCRIPTED)
                slot->flags |= GBX_COMPONENT_SCRIPT;
        }
    }
    const gbx_scene_link *link = gbx_at(source, source->links_at);
    for (uint32_t i = 0; i < source->link_count; i++, link++) {
        uint8_t *fields = gbx_component_fields(
            gbx_component_on(world.made[link->actor], world.types[link->type]));
        *(gbx_actor *)(void *)(fields + link->field_offset) = world.made[link->target]->handle;
    }
}

static void start_pool(gbx_arena *arena, gbx_component_type *type, const gbx_scene_header *scene,
                       const gbx_scene_pool *record)
{
    const uint16_t *needs = gbx_at(scene, record->needs_at);
    gbx_component_pool_start(arena, type, record->capacity);
    gbx_hooks_reserve(arena, type);
    type->pool->needs = GBX_ARENA_ARRAY(arena, const gbx_component_type *, record->need_count + 1U);
    for (uint32_t i = 0; i < record->need_count; i++) type->pool->needs[i] = world.types[needs[i]];
}

void gbx_world_load(gbx_arena *arena, const gbx_scene_header *scene,
                    gbx_component_type *const *types, uint32_t type_count)
{
    world.types = types;
    world.type_count = type_count;
    world.made = GBX_ARENA_ARRAY(arena, gbx_actor_slot *, scene->actor_capacity);
    world.scene_script = GBX_NO_ACTOR;
    gbx_actors_start(arena, scene->actor_capacity);
    gbx_tags_start();
    gbx_hooks_start();
    const gbx_scene_pool *pools = gbx_at(scene, scene->pools_at);
    for (uint32_t i = 0; i < type_count; i++) start_pool(arena, types[i], scene, &pools[i]);
    make_all(scene, NULL);
}

gbx_actor gbx_scene_script(void)
{
    return world.scene_script;
}

static bool counted_unless(bool has_room)
{
    world.refusals += !has_room;
    gbx_world_counters.spawns_refused += !has_room;
    return has_room;
}

uint32_t gbx_spawns_refused(void)
{
    return world.refusals;
}

static bool can_adopt(gbx_actor parent)
{
    GBX_ASSERT_SIMULATING();
    const gbx_actor_slot *slot = gbx_actor_slot_of(parent);
    return slot ? !(slot->flags & GBX_ACTOR_DYING) : parent.generation == 0;
}

gbx_actor gbx_spawn(const char *name, gbx_root root, gbx_actor parent)
{
    if (!can_adopt(parent) || !counted_unless(gbx_actors.count < gbx_actors.capacity))
        return GBX_NO_ACTOR;
    gbx_world_counters.spawned++;
    return gbx_actor_create(name, root, gbx_actor_slot_of(parent))->handle;
}

static bool has_room_for(const gbx_scene_header *prefab)
{
    const gbx_scene_pool *wanted = gbx_at(prefab, prefab->pools_at);
    for (uint32_t i = 0; i < world.type_count; i++) {
        const gbx_component_pool *pool = world.types[i]->pool;
        if (wanted[i].capacity && pool->count + wanted[i].capacity > pool->capacity) return false;
    }
    return gbx_actors.count + prefab->actor_count <= gbx_actors.capacity;
}

gbx_actor gbx_spawn_prefab(gbx_prefab prefab, gbx_actor parent)
{
    const gbx_scene_header *source = gbx_entry(prefab.id, GBX_ENTRY_PREFAB);
    if (!source || !can_adopt(parent) || !counted_unless(has_room_for(source))) return GBX_NO_ACTOR;
    gbx_world_counters.spawned += source->actor_count;
    make_all(source, gbx_actor_slot_of(parent));
    return world.made[0]->handle;
}

static void assert_suited(const gbx_actor_slot *owner, const gbx_component_type *type)
{
    uint32_t roots = gbx_definition_of(type)->roots;
    GBX_ASSERT(!roots || roots & 1U << owner->root,
               "%s cannot sit on \"%s\"; spawn the actor with a root that it allows", type->name,
               owner->name);
    for (const gbx_component_type **need = type->pool->needs; *need; need++)
        GBX_ASSERT(gbx_component_on(owner, *need), "%s needs a %s on \"%s\"; add that first",
                   type->name, (*need)->name, owner->name);
}

void *gbx_component_add(gbx_actor actor, const gbx_component_type *type)
{
    GBX_ASSERT_SIMULATING();
    gbx_actor_slot *owner = gbx_actor_slot_of(actor);
    if (!owner || owner->flags & GBX_ACTOR_DYING) return NULL;
    gbx_component_slot *slot = gbx_component_on(owner, type);
    if (slot) return slot->flags & GBX_COMPONENT_DOOMED ? NULL : gbx_component_find(actor, type);
    assert_suited(owner, type);
    if (!counted_unless(type->pool->count < type->pool->capacity)) return NULL;
    gbx_settle_later(owner);
    slot = gbx_component_create(owner, type, type->defaults);
    slot->flags |= GBX_COMPONENT_LENT;
    return gbx_component_fields(slot);
}
