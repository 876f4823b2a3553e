/* Memory by lifetime: an arena hands out one block after another, and frees by going back. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *next, *end;
} gbx_arena;

/** Aligned for any type that the engine stores, and not cleared. The build has checked that a
 *  game's memory suffices, so running out is a bug, and asserts. */
void *gbx_arena_take(gbx_arena *arena, size_t bytes);
void *gbx_arena_take_zeroed(gbx_arena *arena, size_t bytes);

#define GBX_ARENA_ARRAY(arena, type, count) \
    ((type *)gbx_arena_take_zeroed(arena, sizeof(type) * (count)))

static inline size_t gbx_arena_aligned(size_t bytes)
{
    return (bytes + sizeof(void *) - 1) & ~(sizeof(void *) - 1);
}

static inline size_t gbx_arena_free_bytes(const gbx_arena *arena)
{
    return (size_t)(arena->end - arena->next);
}
