/* FNV-1a over words, for the hashes of schemas and of the simulation's state. */
#pragma once

#include <stdint.h>

#define GBX_HASH_START 0x811C9DC5U

static inline uint32_t gbx_hash_word(uint32_t hash, uint32_t word)
{
    hash = (hash ^ word) * 0x01000193U;
    /* Multiplying carries only upwards; without this, high bits would never reach low ones. */
    return hash ^ hash >> 15;
}
