/* The probe is how a game and the player talk. The emulator has no serial port, so the player
 * reads and writes this struct in the console's RAM between video frames. */
#pragma once

#include <stdint.h>

#include "formats/replay.h"

enum {
    GBX_PROBE_OFFSET = 0x10000,   /* into RAM: the first thing in every executable */
    GBX_PROBE_MAGIC = 0x42525047, /* "GPRB" */
    GBX_PROBE_VERSION = 1,
    GBX_LOG_BYTES = 8192,
    GBX_CRASH_MESSAGE_BYTES = 256,
    GBX_TAPE_TICKS = 128,
    GBX_PROBE_SUBJECTS = 8,
};

typedef enum {
    GBX_GAME_LOADED,   /* in RAM, not yet started */
    GBX_GAME_STARTING, /* the player may write its requests */
    GBX_GAME_RUNNING,
    GBX_GAME_STOPPED, /* as asked: the last frame is on screen and the report is ready */
    GBX_GAME_CRASHED,
} gbx_game_state;

enum {
    /* Draw with interrupts off and the GPU idle, so that cycle counts hold nothing else. */
    GBX_PROBE_ISOLATE_TIMING = 1 << 0,
    GBX_PROBE_RECORD = 1 << 1,          /* put each tick on the tape */
    GBX_PROBE_REPLAY = 1 << 2,          /* besides, take its input from there */
    GBX_PROBE_REPLAY_ARRIVALS = 1 << 3, /* and when results come; not once it has diverged */
    GBX_PROBE_SAMPLE = 1 << 4,          /* the program counter, if the profiler is linked */
    GBX_PROBE_FEW_HASHES = 1 << 5,      /* only before an arrival; the others are zero */
};

/** An address in the console's RAM. */
typedef uint32_t gbx_address;

typedef struct {
    uint32_t last, peak; /* of whole frames */
    uint32_t total_low, total_high;
} gbx_probe_counter;

typedef struct {
    gbx_address system_name;
    gbx_address names; /* each followed by a comma */
    gbx_address counters;
} gbx_probe_counter_set;

typedef struct {
    gbx_address name;
    int32_t position[3];     /* in the world; Q12 metres */
    int32_t rotation[3];     /* its own; Q12 degrees */
    int16_t up[3], ahead[3]; /* in the world, at any length, if it is attached; otherwise zeros */
} gbx_probe_actor;

typedef struct {
    gbx_address function, file; /* of a failed assertion; zero after a CPU exception */
    uint32_t line;
    gbx_address pc, return_address;
    char message[GBX_CRASH_MESSAGE_BYTES];
} gbx_probe_crash;

typedef struct {
    gbx_pad_state pads[GBX_PORT_COUNT];
    uint32_t state_hash;
    gbx_arrivals due;      /* by the player */
    gbx_arrivals arrivals; /* by the game */
} gbx_probe_tick;

/** Ticks pass through a ring of GBX_TAPE_TICKS, so a recording can have any length. */
typedef struct {
    gbx_address ring;
    uint32_t ticks_begun, ticks_done;
    uint32_t ticks_allowed; /* by the player: the game waits rather than run more */
    uint32_t length;        /* by the player: of a replay */
    uint32_t seed;          /* by the player for a replay, and otherwise by the game */
} gbx_probe_tape;

/** A component that the player has asked to see. */
typedef struct {
    char actor[64];     /* by the player */
    uint32_t type;      /* by the player */
    gbx_address fields; /* a copy */
    uint32_t exists;
    uint32_t ticks; /* done when it was copied; zero while it is being copied */
} gbx_probe_subject;

typedef struct {
    uint32_t magic, version;
    uint32_t state;

    /* Written by the player. */
    uint32_t stop_after; /* video frames; zero plays on */
    uint32_t options;

    uint32_t video_frames, drawn_frames, ticks, worst_frame_vblanks;
    uint32_t sectors_read; /* it rises while a load keeps the game from drawing */
    uint32_t pal;
    uint32_t counter_set_count;
    gbx_address counter_sets;

    /* Valid once stopped. */
    uint32_t state_hash;
    uint32_t actor_count;
    gbx_address actors;

    uint32_t log_written; /* bytes ever written to the ring; a zero byte ends each message */
    gbx_address log;
    gbx_probe_crash crash;

    gbx_probe_tape tape;
    uint32_t subject_count; /* by the player */
    gbx_probe_subject subjects[GBX_PROBE_SUBJECTS];
    gbx_address profile; /* gbx_profile_rings; zero without the profiler */
} gbx_probe;
