#include "runtime/core/arena.h"

#include "runtime/core/code_layout.h"
#include <greybox/log.h>

GBX_PREFER_SMALL_CODE

void *gbx_arena_take(gbx_arena *arena, size_t bytes)
{
    bytes = gbx_arena_aligned(bytes);
    GBX_ASSERT(bytes <= gbx_arena_free_bytes(arena), "out of RAM: %u bytes wanted, %u left",
               (unsigned)bytes, (unsigned)gbx_arena_free_bytes(arena));
    void *block = arena->next;
    arena->next += bytes;
    return block;
}

void *gbx_arena_take_zeroed(gbx_arena *arena, size_t bytes)
{
    return __builtin_memset(gbx_arena_take(arena, bytes), 0, bytes);
}
