/** Recordings that a game makes and plays itself: attract modes and ghosts. The same scene, seed
 *  and input give the same run, bit for bit, so a recording holds only the last two.
 *
 *      static gbx_replay_run runs[500];
 *      static gbx_recording lap = GBX_RECORDING(runs);
 *
 *      gbx_replay_record(&lap, seed);      // or gbx_replay_play(&lap)
 *      gbx_request_scene(SCENE_RACE);
 *
 *  Each starts with the next tick. If a scene is loaded first, the random numbers are seeded then,
 *  before any `begin`. A recording must stay where it is for as long as it is in use. */
#pragma once

#include <greybox/input.h>

typedef struct {
    gbx_input_run input;
    bool paused;
} gbx_replay_run;

typedef struct {
    gbx_replay_run *runs; /* the game's own buffer; each change of input takes one, of 20 bytes */
    uint32_t capacity, run_count;
    uint32_t frames;      /* ticks recorded */
    uint32_t frames_lost; /* ticks that came after the buffer was full */
    uint32_t seed;
    uint16_t held_before[GBX_PORT_COUNT]; /* so that its first tick presses the same buttons */
} gbx_recording;

/** An empty recording in an array of gbx_replay_run. */
#define GBX_RECORDING(array)                                         \
    {                                                                \
        .runs = (array), .capacity = sizeof(array) / sizeof *(array) \
    }

typedef enum { GBX_REPLAY_OFF, GBX_REPLAY_RECORDING, GBX_REPLAY_PLAYING } gbx_replay_state;

/** Empties the recording, seeds the random numbers, and records both pads. One that outgrows its
 *  buffer keeps what fitted, and counts the rest in `frames_lost` until it is stopped. */
void gbx_replay_record(gbx_recording *recording, uint32_t seed);

/** Seeds the random numbers as they were, and drives GBX_PAD_1 and GBX_PAD_2. When it runs out, the
 *  ports have them back. */
void gbx_replay_play(const gbx_recording *recording);

/** Ends the recording or playback, which the two calls above also do. */
void gbx_replay_stop(void);

gbx_replay_state gbx_replay_mode(void);

/** Of the latest recording or playback: its ticks so far, counting this one, and its seed. */
uint32_t gbx_replay_frames(void);
uint32_t gbx_replay_seed(void);

/** Whether the latest playback has run out. */
bool gbx_replay_done(void);

/** Drives GBX_PAD_GHOST from the recording's first pad, beside whatever else is being recorded or
 *  played. It leaves the random numbers alone, waits while the game is paused, and skips the pauses
 *  that were recorded. NULL stops it; once it has run out or stopped,
 *  gbx_pad_kind_of(GBX_PAD_GHOST) is GBX_NO_PAD. */
void gbx_replay_play_ghost(const gbx_recording *recording);
