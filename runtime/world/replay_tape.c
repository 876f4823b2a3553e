#include "runtime/world/replay_tape.h"

#include <greybox/random.h>

#include "runtime/core/code_layout.h"
#include "runtime/core/probe.h"
#include "runtime/world/world.h"

GBX_PREFER_SMALL_CODE

static volatile gbx_probe_tick ring[GBX_TAPE_TICKS];

static volatile gbx_probe_tick *running_tick(void)
{
    return &ring[gbx_the_probe.tape.ticks_done % GBX_TAPE_TICKS];
}

void gbx_tape_start(void)
{
    gbx_the_probe.tape.ring = gbx_address_of(ring);
}

void gbx_tape_seed(void)
{
    if (gbx_the_probe.options & GBX_PROBE_REPLAY)
        gbx_random_seed(gbx_the_probe.tape.seed);
    else
        gbx_the_probe.tape.seed = gbx_random_state();
}

bool gbx_tape_has_ended(void)
{
    return gbx_the_probe.options & GBX_PROBE_REPLAY &&
           gbx_the_probe.tape.ticks_done == gbx_the_probe.tape.length;
}

void gbx_tape_begin_tick(void)
{
    if (!(gbx_the_probe.options & GBX_PROBE_RECORD)) return;
    while (gbx_the_probe.tape.ticks_done == gbx_the_probe.tape.ticks_allowed) continue;
    running_tick()->arrivals = (gbx_arrivals){0};
    gbx_the_probe.tape.ticks_begun++;
}

/* A replay that has gone astray must be noticed before it waits for what was never asked for. */
static bool hash_is_wanted(void)
{
    if (!(gbx_the_probe.options & GBX_PROBE_FEW_HASHES)) return true;
    const gbx_arrivals due = ring[(gbx_the_probe.tape.ticks_done + 1) % GBX_TAPE_TICKS].due;
    return due.results[GBX_ARRIVAL_CARD] || due.results[GBX_ARRIVAL_FILE];
}

void gbx_tape_end_tick(void)
{
    if (!(gbx_the_probe.options & GBX_PROBE_RECORD)) return;
    running_tick()->state_hash = hash_is_wanted() ? gbx_world_hash() : 0;
    gbx_the_probe.tape.ticks_done++;
}

uint32_t gbx_tape_await(gbx_arrival arrival, uint32_t (*result_of)(void), bool is_due)
{
    const uint32_t options = gbx_the_probe.options;
    uint32_t result = is_due ? result_of() : 0;
    if (options & GBX_PROBE_REPLAY_ARRIVALS) result = running_tick()->due.results[arrival];
    while (result && !result_of())
        if (!(gbx_the_probe.options & GBX_PROBE_REPLAY_ARRIVALS)) result = 0;
    if (options & GBX_PROBE_RECORD) running_tick()->arrivals.results[arrival] = (uint8_t)result;
    return result;
}

bool gbx_tape_pass(gbx_pad_state pads[GBX_PORT_COUNT])
{
    uint32_t options = gbx_the_probe.options;
    for (int port = 0; port < GBX_PORT_COUNT && options & GBX_PROBE_RECORD; port++) {
        if (options & GBX_PROBE_REPLAY)
            pads[port] = running_tick()->pads[port];
        else
            running_tick()->pads[port] = pads[port];
    }
    return options & GBX_PROBE_REPLAY;
}
