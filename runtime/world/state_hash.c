#include "runtime/world/state_hash.h"

#include <greybox/random.h>
#include <greybox/scene.h>
#include <greybox/time.h>

#include "formats/hash.h"
#include "formats/settings.h"
#include "runtime/core/code_layout.h"
#include "runtime/core/system.h"
#include "runtime/world/components.h"

GBX_PREFER_SMALL_CODE

/* The linker's bounds of the GBX_PERSISTENT variables. */
extern uint8_t persistent_start[] __asm__("__start_gbx_persistent") __attribute__((weak));
extern uint8_t persistent_end[] __asm__("__stop_gbx_persistent") __attribute__((weak));
static void *first_values;

static size_t persistent_bytes(void)
{
    return (uintptr_t)persistent_end - (uintptr_t)persistent_start;
}

void gbx_persistent_start(gbx_arena *arena)
{
    first_values = gbx_arena_take(arena, persistent_bytes());
    if (persistent_bytes()) __builtin_memcpy(first_values, persistent_start, persistent_bytes());
}

void gbx_reset_persistent(void)
{
    GBX_ASSERT_SIMULATING();
    if (persistent_bytes()) __builtin_memcpy(persistent_start, first_values, persistent_bytes());
}

static uint32_t hash_vector(uint32_t hash, gbx_vec3 vector)
{
    hash = gbx_hash_word(hash, (uint32_t)vector.x);
    hash = gbx_hash_word(hash, (uint32_t)vector.y);
    return gbx_hash_word(hash, (uint32_t)vector.z);
}

/* Memory starts zeroed, so padding is zero. A field may be a pointer, which differs from build to
 * build: every word that lies in the console's RAM hashes alike. As a gbx_fixed, such a word would
 * be below -523,776. */
static uint32_t hash_fields(uint32_t hash, const void *fields, size_t bytes)
{
    const uint32_t ram = 0x80000000U, *words = fields;
    for (size_t i = 0; i < (bytes + 3) / 4; i++)
        hash = gbx_hash_word(hash, words[i] - ram < GBX_RAM_BYTES ? ram : words[i]);
    return hash;
}

static uint32_t order_above(const gbx_actor_slot *actor, gbx_tree tree)
{
    return actor->trees[tree].parent ? actor->trees[tree].parent->order + 1 : 0;
}

static uint32_t hash_actor(uint32_t hash, const gbx_actor_slot *actor)
{
    hash = gbx_hash_word(hash, (actor->flags & GBX_ACTOR_WANTS_ACTIVE) | actor->tags << 1);
    hash = gbx_hash_word(hash, order_above(actor, GBX_FAMILY) ^ order_above(actor, GBX_ATTACHMENT)
                                                                    << 16);
    hash = hash_vector(hash, actor->position);
    hash = hash_vector(hash, actor->rotation);
    hash = hash_vector(hash, actor->scale);
    GBX_EACH_ON (actor, slot)
        hash = hash_fields(hash, gbx_component_fields(slot), slot->type->size);
    return hash;
}

uint32_t gbx_hash_own_state(void)
{
    uint32_t hash = gbx_hash_word(GBX_HASH_START, gbx_scene_index() << 1 | gbx_paused());
    hash = gbx_hash_word(hash, gbx_random_state());
    hash = hash_fields(hash, persistent_start, persistent_bytes());
    GBX_EACH_SLOT (actor) hash = hash_actor(hash, actor);
    return hash;
}
