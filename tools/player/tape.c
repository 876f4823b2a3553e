#include "tools/player/tape.h"

gbx_tape *gbx_tape_new(const char *replay_path, GError **error)
{
    gbx_replay_file *played = replay_path ? gbx_replay_file_read(replay_path, error) : NULL;
    if (replay_path && !played) return NULL;
    gbx_tape *tape = g_new(gbx_tape, 1);
    *tape = (gbx_tape){.played = played, .recorded = gbx_replay_file_new()};
    return tape;
}

void gbx_tape_free(gbx_tape *tape)
{
    g_clear_pointer(&tape->played, gbx_replay_file_free);
    gbx_replay_file_free(tape->recorded);
    g_free(tape);
}

static gbx_address address_of_tick(const gbx_probe_tape *request, guint tick)
{
    return request->ring + tick % GBX_TAPE_TICKS * (guint32)sizeof(gbx_probe_tick);
}

static void take_tick(gbx_tape *tape, const gbx_snapshot *snapshot, const gbx_probe_tape *request)
{
    guint number = tape->recorded->hashes->len;
    gbx_probe_tick tick;
    gbx_snapshot_read(snapshot, address_of_tick(request, number), &tick, sizeof tick);
    gbx_replay_file_add_tick(tape->recorded, tick.pads, tick.state_hash);
    gbx_replay_file_add_arrivals(tape->recorded, tick.arrivals);
    const GArray *expected = tape->played ? tape->played->hashes : NULL;
    if (tape->diverged || !expected || number >= expected->len) return;
    if (tape->few_hashes && tick.state_hash == 0) return;
    tape->diverged = tick.state_hash != g_array_index(expected, guint32, number);
    tape->first_bad_tick = number;
}

static void give_tick(gbx_tape *tape, gbx_snapshot *snapshot, const gbx_probe_tape *request)
{
    const guint number = request->ticks_allowed;
    if (!tape->played || tape->next_run == tape->played->runs->len) return;
    const gbx_input_run *run = &g_array_index(tape->played->runs, gbx_input_run, tape->next_run);
    gbx_probe_tick tick = {.pads = {run->pads[0], run->pads[1]}};
    const GArray *events = tape->played->events;
    if (tape->next_event < events->len &&
        g_array_index(events, gbx_replay_event, tape->next_event).tick == number)
        tick.due = g_array_index(events, gbx_replay_event, tape->next_event++).arrivals;
    gbx_snapshot_write(snapshot, address_of_tick(request, number), &tick, sizeof tick);
    if (++tape->ticks_into_run < run->ticks) return;
    tape->ticks_into_run = 0;
    tape->next_run++;
}

void gbx_tape_exchange(gbx_tape *tape, gbx_snapshot *snapshot, gbx_probe_tape *request)
{
    const GArray *taken = tape->recorded->hashes;
    /* A game that has gone wrong may have written anything over its probe. */
    if (!request->ring || request->ticks_done - taken->len > GBX_TAPE_TICKS ||
        request->ticks_allowed - taken->len > GBX_TAPE_TICKS)
        return;
    if (tape->played) {
        request->length = tape->played->hashes->len;
        request->seed = tape->played->seed;
    }
    tape->recorded->seed = request->seed;
    while (taken->len < request->ticks_done) take_tick(tape, snapshot, request);

    /* Writing to the console costs as much as a frame, so it is done by half a ring at a time. */
    if (request->ticks_allowed > taken->len + GBX_TAPE_TICKS / 2) return;
    for (; request->ticks_allowed < taken->len + GBX_TAPE_TICKS; request->ticks_allowed++)
        give_tick(tape, snapshot, request);
}

void gbx_tape_check_end(gbx_tape *tape, guint32 state_hash)
{
    const guint ticks = tape->recorded->hashes->len;
    if (!tape->few_hashes || tape->diverged || !ticks || ticks != tape->played->hashes->len) return;
    tape->first_bad_tick = ticks - 1;
    tape->diverged = state_hash != g_array_index(tape->played->hashes, guint32, ticks - 1);
}

void gbx_tape_add_unfinished_tick(gbx_tape *tape, const gbx_snapshot *snapshot,
                                  const gbx_probe_tape *request)
{
    if (request->ticks_begun != tape->recorded->hashes->len + 1) return;
    gbx_probe_tick tick;
    gbx_snapshot_read(snapshot, address_of_tick(request, request->ticks_begun - 1), &tick,
                      sizeof tick);
    gbx_replay_file_add_tick(tape->recorded, tick.pads, 0);
    gbx_replay_file_add_arrivals(tape->recorded, tick.arrivals);
}

bool gbx_tape_is_of_this_simulation(const gbx_tape *tape)
{
    return tape->played->simulation_version == GBX_SIMULATION_VERSION;
}

char *gbx_tape_describe_divergence(const gbx_tape *tape)
{
    g_autofree char *cause =
        gbx_tape_is_of_this_simulation(tape)
            ? g_strdup(
                  "either the game has changed, or its ticks depend on something besides input")
            : g_strdup_printf("it was recorded with simulation version %u, and this Greybox has "
                              "version %d, which computes or hashes differently",
                              tape->played->simulation_version, GBX_SIMULATION_VERSION);
    return g_strdup_printf("the state %s from the recording's at tick %u of %u: %s. If "
                           "it still plays as it should, renew it with: greybox test --update",
                           tape->few_hashes ? "differs" : "first differs", tape->first_bad_tick,
                           tape->played->hashes->len, cause);
}
