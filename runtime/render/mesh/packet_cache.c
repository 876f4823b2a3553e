#include "runtime/render/mesh/packet_cache.h"

#include "formats/mesh_reading.h"
#include "runtime/render/frame.h"

GBX_PREFER_SMALL_CODE

/* A ring. Its two ends count every byte that was ever taken. */
typedef struct {
    uint8_t *memory;
    uint32_t oldest, newest, next_offset;
    uint32_t used_last_frame;
    bool ran_out;
} pool;

static pool pools[2];
static pool *current = pools;
static uint32_t capacity;

gbx_cached_chunk gbx_uncached_chunk = {.look = GBX_PACKETS_UNBUILT};
uint32_t gbx_packet_cache_used, gbx_packet_cache_oldest;

static void empty(pool *side)
{
    side->oldest = side->newest;
    side->next_offset = 0;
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
    /* Rebuilding all at once would take longer than a frame, so room is made little by little. */
    const uint32_t filled = current->newest - current->oldest, step = capacity / 32;
    if (current->ran_out && current->used_last_frame < filled - filled / 8) {
        if (filled > step)
            current->oldest += step;
        else
            empty(current);
    }
    current->ran_out = false;
    gbx_packet_cache_oldest = current->oldest;
}

static void *take(uint32_t bytes)
{
    const uint32_t to_end = capacity - current->next_offset, skipped = bytes > to_end ? to_end : 0;
    if (skipped + bytes > capacity - (current->newest - current->oldest)) {
        current->ran_out = true;
        return NULL;
    }
    current->newest += skipped + bytes;
    current->next_offset = bytes > to_end ? bytes : current->next_offset + bytes;
    return current->memory + current->next_offset - bytes;
}

gbx_cached_chunk *gbx_renew_cached_chunks(struct gbx_cached_side *side, const gbx_mesh_header *mesh,
                                          uint32_t look)
{
    const uint32_t taken_at = current->newest;
    uint32_t count = 0;
    for (const gbx_mesh_header *level = mesh; level; level = gbx_coarser_mesh(level))
        count += level->chunk_count;
    gbx_cached_chunk *chunks = take(count * sizeof *chunks);
    if (!chunks) return NULL;
    for (uint32_t i = 0; i < count; i++)
        chunks[i] = (gbx_cached_chunk){.look = GBX_PACKETS_UNBUILT};
    *side = (struct gbx_cached_side){taken_at, mesh, look, chunks};
    return chunks;
}

void gbx_packet_cache_allocate(gbx_cached_chunk *entry, uint32_t bytes)
{
    entry->records = take(bytes);
    entry->bytes = entry->records ? bytes : 0;
}
