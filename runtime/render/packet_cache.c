#include "runtime/render/packet_cache.h"

#include "formats/mesh_reading.h"
#include "runtime/render/frame.h"

typedef struct {
    uint8_t *memory;
    uint32_t filled, used_last_frame;
    uint32_t epoch;
    bool ran_out;
} pool;

static pool pools[2];
static pool *current = pools;
static uint32_t capacity;

uint32_t gbx_packet_cache_used, gbx_packet_cache_epoch;

static void empty(pool *side)
{
    side->filled = 0;
    side->epoch++;
}

void gbx_packet_cache_start(gbx_arena *arena, uint32_t bytes)
{
    capacity = bytes / 8 * 4;
    for (int side = 0; side < 2; side++)
        pools[side].memory = (uint8_t *)gbx_take_packet_memory(arena, capacity);
}

void gbx_packet_cache_clear(void)
{
    empty(&pools[0]);
    empty(&pools[1]);
}

void gbx_packet_cache_begin_frame(void)
{
    current->used_last_frame = gbx_packet_cache_used;
    gbx_packet_cache_used = 0;
    current = &pools[gbx_frame.side];
    /* Rebuilding costs about a frame's drawing, so it must free a good part of the pool. */
    if (current->ran_out && current->used_last_frame < current->filled / 2) empty(current);
    current->ran_out = false;
    gbx_packet_cache_epoch = current->epoch;
}

static void *take(uint32_t bytes)
{
    if (bytes > capacity - current->filled) {
        current->ran_out = true;
        return NULL;
    }
    current->filled += bytes;
    return current->memory + current->filled - bytes;
}

gbx_cached_chunk *gbx_renew_cached_chunks(struct gbx_cached_side *side, const gbx_mesh_header *mesh,
                                          uint32_t look)
{
    uint32_t count = 0;
    for (const gbx_mesh_header *level = mesh; level; level = gbx_coarser_mesh(level))
        count += level->chunk_count;
    gbx_cached_chunk *chunks = take(count * sizeof *chunks);
    if (!chunks) return NULL;
    for (uint32_t i = 0; i < count; i++)
        chunks[i] = (gbx_cached_chunk){.look = GBX_PACKETS_UNBUILT};
    *side = (struct gbx_cached_side){current->epoch, mesh, look, chunks};
    return chunks;
}

void gbx_packet_cache_allocate(gbx_cached_chunk *entry, uint32_t bytes)
{
    entry->records = take(bytes);
    entry->bytes = entry->records ? bytes : 0;
}
