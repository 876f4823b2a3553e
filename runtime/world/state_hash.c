#include "formats/hash.h"
#include "formats/settings.h"
#include "runtime/world/components.h"
#include "runtime/world/world.h"

static uint32_t hash_vector(uint32_t hash, gbx_vec3 vector)
{
    hash = gbx_hash_word(hash, (uint32_t)vector.x);
    hash = gbx_hash_word(hash, (uint32_t)vector.y);
    return gbx_hash_word(hash, (uint32_t)vector.z);
}

/* Pools start zeroed, so padding is zero. A STATE field may be a pointer, which differs from build
 * to build: every word that lies in the console's RAM hashes alike. As a gbx_fixed, such a word
 * would be below -523,776. */
static uint32_t hash_fields(uint32_t hash, gbx_component_slot *slot)
{
    const uint32_t ram = 0x80000000U;
    const uint32_t *words = gbx_component_fields(slot);
    for (uint32_t i = 0; i < (slot->type->size + 3) / 4; i++)
        hash = gbx_hash_word(hash, words[i] - ram < GBX_RAM_BYTES ? ram : words[i]);
    return hash;
}

uint32_t gbx_world_hash(void)
{
    uint32_t hash = GBX_HASH_START;
    for (uint32_t i = 0; i < gbx_actor_count(); i++) {
        const gbx_actor_slot *actor = gbx_actor_at(i);
        hash = gbx_hash_word(hash, actor->flags & GBX_ACTOR_WANTS_ACTIVE);
        hash = hash_vector(hash, actor->position);
        hash = hash_vector(hash, actor->rotation);
        hash = hash_vector(hash, actor->scale);
        for (gbx_component_slot *slot = actor->first_component; slot; slot = slot->next_on_actor)
            hash = hash_fields(hash, slot);
    }
    return hash;
}
