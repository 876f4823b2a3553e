/* Input as the simulation sees it, and the .replay file. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    GBX_REPLAY_MAGIC = 0x4C505247, /* "GRPL" */
    GBX_REPLAY_VERSION = 1,

    /* Raise it when the same game and input would give other state hashes than in a release. */
    GBX_SIMULATION_VERSION = 2,

    GBX_PORT_COUNT = 2,
};

typedef enum {
    GBX_NO_PAD,
    GBX_DIGITAL_PAD,
    GBX_ANALOG_PAD, /* a Dual Analog or an Analog Joystick, while its light is on */
    GBX_DUALSHOCK,
    GBX_OTHER_DEVICE, /* a mouse, a gun, a wheel: it presses nothing */
} gbx_pad_kind;

/** Zeros are an empty port. */
typedef struct {
    uint16_t buttons; /* a set bit is held; in the order of the pad's reply */
    int8_t sticks[4]; /* left x and y, right x and y; right and down are positive */
    uint16_t kind;    /* a gbx_pad_kind */
} gbx_pad_state;

/** Ticks in a row with the same input. */
typedef struct {
    uint16_t ticks;
    gbx_pad_state pads[GBX_PORT_COUNT];
} gbx_input_run;

/** What comes in its own time, and reaches the simulation at the start of a tick. */
typedef enum { GBX_ARRIVAL_CARD, GBX_ARRIVAL_FILE } gbx_arrival;

/** For each gbx_arrival, its result; zero if it has not come in this tick. */
typedef struct {
    uint8_t results[4];
} gbx_arrivals;

typedef struct {
    uint32_t tick;
    gbx_arrivals arrivals;
} gbx_replay_event;

/** Followed by `tick_count` state hashes, each taken after its tick, then by the events, and then
 *  by the runs. */
typedef struct {
    uint32_t magic, version;
    uint32_t simulation_version;
    uint32_t seed;
    uint32_t tick_count, event_count, run_count;
    uint32_t checksum; /* gbx_hash_word over each byte that follows */
} gbx_replay_header;

_Static_assert(sizeof(gbx_input_run) == 18 && sizeof(gbx_replay_header) == 32,
               "a new layout needs a new GBX_REPLAY_VERSION");

static inline bool gbx_same_pad_state(const gbx_pad_state *a, const gbx_pad_state *b)
{
    return a->buttons == b->buttons && a->kind == b->kind && a->sticks[0] == b->sticks[0] &&
           a->sticks[1] == b->sticks[1] && a->sticks[2] == b->sticks[2] &&
           a->sticks[3] == b->sticks[3];
}

/** Adds a tick to the run, if it has this input and room for one more. */
static inline bool gbx_input_run_extend(gbx_input_run *run,
                                        const gbx_pad_state pads[GBX_PORT_COUNT])
{
    if (run->ticks == UINT16_MAX || !gbx_same_pad_state(&run->pads[0], &pads[0]) ||
        !gbx_same_pad_state(&run->pads[1], &pads[1]))
        return false;
    run->ticks++;
    return true;
}
