#include "runtime/app/report.h"

#include "runtime/core/code_layout.h"
#include "runtime/core/probe.h"
#include "runtime/world/actors.h"
#include "runtime/world/world.h"

GBX_PREFER_SMALL_CODE

typedef struct {
    uint32_t *live;
    gbx_probe_counter *recorded;
    uint32_t count;
} counter_set;

static counter_set *sets;
static uint32_t set_count;

_Static_assert(sizeof(gbx_actor_slot) + sizeof(gbx_probe_actor) + sizeof(void *) <=
                   GBX_BYTES_PER_ACTOR,
               "the build's RAM check must know");

static uint32_t count_names(const char *names)
{
    uint32_t count = 0;
    for (; *names; names++) count += *names == ',';
    return count;
}

void gbx_counters_start(gbx_arena *arena, const gbx_system *const *systems, uint32_t system_count)
{
    gbx_probe_counter_set *published = GBX_ARENA_ARRAY(arena, gbx_probe_counter_set, system_count);
    sets = GBX_ARENA_ARRAY(arena, counter_set, system_count);
    for (uint32_t i = 0; i < system_count; i++) {
        const gbx_system *system = systems[i];
        if (!system->counters) continue;
        uint32_t count = count_names(system->counter_names);
        gbx_probe_counter *recorded = GBX_ARENA_ARRAY(arena, gbx_probe_counter, count);
        sets[set_count] = (counter_set){system->counters, recorded, count};
        published[set_count++] = (gbx_probe_counter_set){gbx_address_of(system->name),
                                                         gbx_address_of(system->counter_names),
                                                         gbx_address_of(recorded)};
    }
    gbx_the_probe.counter_sets = gbx_address_of(published);
    gbx_the_probe.counter_set_count = set_count;
}

void gbx_counters_end_frame(void)
{
    for (const counter_set *set = sets; set != sets + set_count; set++) {
        for (uint32_t i = 0; i < set->count; i++) {
            gbx_probe_counter *counter = &set->recorded[i];
            uint32_t value = set->live[i];
            counter->last = value;
            if (value == 0) continue;
            set->live[i] = 0;
            if (value > counter->peak) counter->peak = value;
            counter->total_low += value;
            if (counter->total_low < value) counter->total_high++;
        }
    }
}

void gbx_report_world(gbx_arena *arena)
{
    gbx_probe_actor *records = GBX_ARENA_ARRAY(arena, gbx_probe_actor, gbx_actor_count());
    gbx_probe_actor *record = records;
    GBX_EACH_SLOT (actor) {
        const gbx_transform *world = gbx_actor_world(actor);
        record->name = gbx_address_of(actor->name);
        __builtin_memcpy(record->position, &world->position, sizeof record->position);
        __builtin_memcpy(record->rotation, &actor->rotation, sizeof record->rotation);
        for (int row = 0; row < 3 && actor->trees[GBX_ATTACHMENT].parent; row++) {
            record->up[row] = world->basis.m[row][1];
            record->ahead[row] = world->basis.m[row][2];
        }
        record++;
    }
    gbx_the_probe.actors = gbx_address_of(records);
    gbx_the_probe.actor_count = gbx_actor_count();
    gbx_the_probe.state_hash = gbx_world_hash();
}
