/* A file comes piece by piece into a buffer of the engine's, and each is handed over at a latch, so
 * that no tick sees the drive at work. */
#include <greybox/disc.h>

#include "formats/hash.h"
#include "runtime/core/bank.h"
#include "runtime/core/scalar.h"
#include "runtime/core/system.h"
#include "runtime/disc/store.h"
#include "runtime/world/replay_tape.h"

enum { PIECE_BYTES = 8 * GBX_ISO_SECTOR_BYTES, MOST_FAILURES = 8 };

static uint32_t piece[PIECE_BYTES / 4];
static gbx_cd_read read;
static gbx_disc_result status;
static struct {
    uint8_t *buffer;
    uint32_t sector; /* of the file */
    uint32_t offset, size, done;
} job;

static const gbx_stored_file *find(const char *name)
{
    const gbx_store_index *store = gbx_store();
    const gbx_stored_file *file = gbx_at(store, store->files_at);
    for (uint32_t i = 0; name && i < store->file_count; i++, file++)
        if (__builtin_strcmp(gbx_at(store, file->name_at), name) == 0) return file;
    return NULL;
}

int32_t gbx_disc_file_size(const char *name)
{
    const gbx_stored_file *file = find(name);
    return file ? (int32_t)file->extent.size : -1;
}

static uint32_t bytes_skipped(void)
{
    return (job.offset + job.done) % GBX_ISO_SECTOR_BYTES;
}

static uint32_t bytes_wanted(void)
{
    return (uint32_t)gbx_min((int32_t)(job.size - job.done),
                             PIECE_BYTES - (int32_t)bytes_skipped());
}

static void ask_for_piece(void)
{
    status = job.done == job.size ? GBX_DISC_OK : GBX_DISC_BUSY;
    if (status == GBX_DISC_OK) return;
    const gbx_extent extent = {job.sector + (job.offset + job.done) / GBX_ISO_SECTOR_BYTES,
                               bytes_skipped() + bytes_wanted()};
    gbx_store_read(&read, extent, piece, MOST_FAILURES);
}

bool gbx_disc_read(const char *name, uint32_t offset, void *buffer, uint32_t size)
{
    GBX_ASSERT_SIMULATING();
    GBX_ASSERT((uintptr_t)buffer - (uintptr_t)__builtin_frame_address(0) > GBX_STACK_BYTES,
               "a read outlasts the function that starts it; make its buffer static");
    if (status == GBX_DISC_BUSY) return false;
    const gbx_stored_file *file = find(name);
    const uint32_t left = file && offset < file->extent.size ? file->extent.size - offset : 0;
    job = (__typeof__(job)){buffer, file ? file->extent.sector : 0, offset,
                            size < left ? size : left};
    ask_for_piece();
    if (!file) status = GBX_DISC_NO_FILE;
    return true;
}

gbx_disc_result gbx_disc_status(void)
{
    return status;
}

uint32_t gbx_disc_bytes_read(void)
{
    return job.done;
}

static uint32_t ending_of_read(void)
{
    const gbx_read_state state = read.state;
    return state == GBX_READ_PENDING ? 0 : state;
}

static void latch(void)
{
    if (status != GBX_DISC_BUSY) return;
    const uint32_t ending = gbx_tape_await(GBX_ARRIVAL_FILE, ending_of_read, true);
    if (!ending) return;
    if (ending != GBX_READ_DONE || read.state != GBX_READ_DONE) {
        status = GBX_DISC_UNREADABLE;
        return;
    }
    __builtin_memcpy(job.buffer + job.done, (uint8_t *)piece + bytes_skipped(), bytes_wanted());
    job.done += bytes_wanted();
    ask_for_piece();
}

/* The game's buffer may be a component's. */
static bool leave_scene(void)
{
    if (status == GBX_DISC_BUSY) status = GBX_DISC_IDLE;
    return read.state != GBX_READ_PENDING;
}

static uint32_t hash_status(uint32_t hash)
{
    return gbx_hash_word(gbx_hash_word(hash, status), job.done);
}

const gbx_system gbx_disc_files_system = {
    .name = "disc_files",
    .stage = GBX_STAGE_RESOURCES,
    .leave_scene = leave_scene,
    .tick = {[GBX_PHASE_LATCH] = latch},
    .hash = hash_status,
};
