/* Runs a job from the bus's interrupts, and hands its result to the simulation at a latch. */
#include <greybox/card.h>

#include "formats/hash.h"
#include "runtime/core/system.h"
#include "runtime/psx/alarm.h"
#include "runtime/psx/bus.h"
#include "runtime/storage/card_job.h"
#include "runtime/world/replay_tape.h"

enum { REST_CYCLES = 566000 }; /* a video frame, for a card to finish writing */

static gbx_card_job job;
static gbx_card_payload payload;
static gbx_card_result status;
static uint32_t tick_period, elapsed; /* 60ths of a second */
static struct {
    uint32_t refused;
} counters;

static void transfer_next(void);

static void on_transferred(gbx_transfer *transfer)
{
    static gbx_alarm rest = {.ring = transfer_next};
    gbx_card_job_step(&job, transfer->received);
    if (job.result != GBX_CARD_BUSY) return;
    if (job.link.rest)
        gbx_alarm_set_in(&rest, REST_CYCLES);
    else
        transfer_next();
}

static gbx_transfer transfer = {
    .bytes = job.link.bytes, .patience = GBX_CARD_PATIENCE, .finished = on_transferred};

static void transfer_next(void)
{
    transfer.length = job.link.length;
    gbx_bus_submit(&transfer);
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena;
    tick_period = settings->tick_period;
}

static uint32_t result_of_job(void)
{
    const gbx_card_result result = ((const volatile gbx_card_job *)&job)->result;
    return result == GBX_CARD_BUSY ? 0 : result;
}

/* A result is due when its allowance has passed, a tick that does not depend on the card's speed.
 * A slower card's comes late. A replay repeats a failure, but a success needs the card's data. */
static void latch(void)
{
    if (status != GBX_CARD_BUSY) return;
    elapsed += tick_period;
    const bool is_due = result_of_job() && job.allowance <= elapsed;
    const gbx_card_result result = gbx_tape_await(GBX_ARRIVAL_CARD, result_of_job, is_due);
    if (result) status = result == GBX_CARD_OK ? result_of_job() : result;
}

static uint32_t hash_status(uint32_t hash)
{
    return gbx_hash_word(hash, status);
}

const gbx_system gbx_cards_system = {
    .name = "cards",
    .stage = GBX_STAGE_RESOURCES,
    .start = start,
    .tick = {[GBX_PHASE_LATCH] = latch},
    .hash = hash_status,
    .counters = &counters,
    .counter_names = GBX_COUNTER_NAME(refused),
};

static bool accept(gbx_card_slot slot)
{
    GBX_ASSERT_SIMULATING();
    GBX_ASSERT((uint32_t)slot <= GBX_CARD_2, "there is no slot %d; the first is GBX_CARD_1", slot);
    counters.refused += status == GBX_CARD_BUSY;
    return status != GBX_CARD_BUSY;
}

static const char *checked(const char *name)
{
    GBX_ASSERT(name && name[0], "a save needs a name");
    for (int i = 0; name[i]; i++)
        GBX_ASSERT(i < GBX_SAVE_NAME_LENGTH && name[i] >= ' ' && name[i] <= '~' && name[i] != '*' &&
                       name[i] != '?',
                   "a save's name is up to 20 ASCII characters but * and ?, unlike \"%s\"", name);
    return name;
}

static bool begin(gbx_card_slot slot, gbx_card_job_kind kind, const char *name)
{
    /* The name may be one of the listing's, which the job clears. */
    char copy[GBX_SAVE_NAME_LENGTH + 1];
    gbx_format(copy, sizeof copy, "%s", name);
    gbx_card_job_begin(&job, kind, copy, &payload);
    status = GBX_CARD_BUSY;
    elapsed = 0;
    transfer.port = (uint8_t)slot;
    transfer_next();
    return true;
}

bool gbx_card_probe(gbx_card_slot slot)
{
    return accept(slot) && begin(slot, GBX_JOB_PROBE, "");
}

bool gbx_card_list(gbx_card_slot slot)
{
    return accept(slot) && begin(slot, GBX_JOB_LIST, "");
}

bool gbx_card_read(gbx_card_slot slot, const char *name)
{
    return accept(slot) && begin(slot, GBX_JOB_READ, checked(name));
}

bool gbx_card_delete(gbx_card_slot slot, const char *name)
{
    return accept(slot) && begin(slot, GBX_JOB_DELETE, checked(name));
}

bool gbx_card_write(gbx_card_slot slot, const gbx_save_file *file, const void *data, size_t size)
{
    GBX_ASSERT(size <= GBX_SAVE_BYTES, "a save holds up to %d bytes, not %u; use several",
               GBX_SAVE_BYTES, (unsigned)size);
    const char *name = checked(file->name);
    if (!accept(slot)) return false;
    gbx_card_label_make(&payload.label, file);
    if (size) __builtin_memmove(payload.data, data, size); /* it may be what a read gave */
    payload.size = (uint32_t)size;
    payload.version = file->version;
    return begin(slot, GBX_JOB_WRITE, name);
}

gbx_card_result gbx_card_status(void)
{
    return status;
}

const gbx_card_listing *gbx_card_files(void)
{
    static const gbx_card_listing empty;
    return status == GBX_CARD_OK && job.kind == GBX_JOB_LIST ? &job.directory.listing : &empty;
}

gbx_save gbx_card_save(void)
{
    if (status != GBX_CARD_OK || job.kind != GBX_JOB_READ) return (gbx_save){0};
    return (gbx_save){payload.data, payload.size, payload.version, job.recovered};
}
