#include "runtime/world/world.h"

#include <greybox/time.h>

#include "formats/bank.h"
#include "runtime/world/components.h"

enum { TICKS_PER_SECOND = 60 };

/* Only the components that have a tick hook, so that idle actors cost nothing. */
static struct {
    gbx_component_slot **slots;
    uint32_t count;
} tickers;

static uint32_t ticks_done;
static gbx_fixed tick_length = GBX_ONE / TICKS_PER_SECOND;

static gbx_vec3 to_vec3(const int32_t parts[3])
{
    return (gbx_vec3){parts[0], parts[1], parts[2]};
}

static const gbx_any_hooks *hooks_of(const gbx_component_slot *slot)
{
    return slot->type->hooks;
}

static void load_actors(const gbx_scene_header *scene)
{
    const gbx_scene_actor *record = gbx_at(scene, scene->actors_at);
    for (uint32_t i = 0; i < scene->actor_count; i++, record++) {
        gbx_actor_slot *parent =
            record->parent == GBX_SCENE_NO_PARENT ? NULL : gbx_actor_at(record->parent);
        gbx_actor_slot *slot = gbx_actor_create(gbx_at(scene, record->name_at), parent);
        slot->position = to_vec3(record->position);
        slot->rotation = to_vec3(record->rotation);
        slot->scale = to_vec3(record->scale);
        gbx_set_active(slot->handle, record->flags & GBX_SCENE_ACTOR_ACTIVE);
    }
}

static void load_components(const gbx_scene_header *scene, gbx_component_type *const *types)
{
    const gbx_scene_component *record = gbx_at(scene, scene->components_at);
    for (uint32_t i = 0; i < scene->component_count; i++, record++) {
        gbx_component_slot *slot = gbx_component_slot_of(gbx_component_create(
            gbx_actor_at(record->actor), types[record->type], gbx_at(scene, record->data_at)));
        if (hooks_of(slot)->tick) tickers.slots[tickers.count++] = slot;
    }
}

static void resolve_links(const gbx_scene_header *scene, gbx_component_type *const *types)
{
    const gbx_scene_link *link = gbx_at(scene, scene->links_at);
    for (uint32_t i = 0; i < scene->link_count; i++, link++) {
        uint8_t *fields = gbx_component_find(gbx_actor_at(link->actor)->handle, types[link->type]);
        *(gbx_actor *)(void *)(fields + link->field_offset) = gbx_actor_at(link->target)->handle;
    }
}

void gbx_world_load(gbx_arena *arena, const gbx_scene_header *scene,
                    gbx_component_type *const *types, uint32_t type_count)
{
    const uint16_t *capacities = gbx_at(scene, scene->capacities_at);
    gbx_actors_start(arena, scene->actor_count);
    for (uint32_t i = 0; i < type_count; i++)
        gbx_component_pool_start(arena, types[i], capacities[i]);
    tickers.slots = GBX_ARENA_ARRAY(arena, gbx_component_slot *, scene->component_count);
    tickers.count = 0;
    load_actors(scene);
    load_components(scene, types);
    resolve_links(scene, types);
}

void gbx_world_begin(void)
{
    for (uint32_t i = 0; i < gbx_actor_count(); i++) {
        gbx_actor_slot *actor = gbx_actor_at(i);
        for (gbx_component_slot *slot = actor->first_component; slot; slot = slot->next_on_actor)
            if (hooks_of(slot)->begin)
                hooks_of(slot)->begin(gbx_component_fields(slot), actor->handle);
    }
}

void gbx_world_tick(void)
{
    int32_t in_second = (int32_t)(ticks_done % TICKS_PER_SECOND);
    tick_length =
        (in_second + 1) * GBX_ONE / TICKS_PER_SECOND - in_second * GBX_ONE / TICKS_PER_SECOND;
    for (uint32_t i = 0; i < tickers.count; i++) {
        gbx_component_slot *slot = tickers.slots[i];
        if (slot->owner->flags & GBX_ACTOR_ACTIVE)
            hooks_of(slot)->tick(gbx_component_fields(slot), slot->owner->handle);
    }
    ticks_done++;
}

gbx_fixed gbx_dt(void)
{
    return tick_length;
}

uint32_t gbx_ticks(void)
{
    return ticks_done;
}
