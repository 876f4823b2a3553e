/** A fixed-tick clock. It reads no hardware: every call takes `now`, a count (usually of VBlanks)
 *  that may wrap around. The engine runs on one, and a game can make its own for slower work:
 *
 *      gbx_clock clock = gbx_clock_make((gbx_clock_config){.period = 3}, now);
 *      while (gbx_clock_due(&clock, now)) tick();
 *      gbx_clock_end_frame(&clock);
 */
#pragma once

#include <greybox/types.h>

/** What happens to the ticks that a slow frame owes. */
typedef enum {
    GBX_CATCH_UP_UNBOUNDED,  /**< Run them all. */
    GBX_CATCH_UP_INTERLEAVE, /**< Run `limit` a frame, and carry the rest forward. */
    GBX_CATCH_UP_CAP,        /**< Run `limit`, and drop and count the rest. */
} gbx_catch_up;

/** Periods for a count of 60 a second. */
enum { GBX_PERIOD_60_HZ = 1, GBX_PERIOD_30_HZ = 2, GBX_PERIOD_20_HZ = 3 };

typedef struct {
    uint32_t period; /**< Counts a tick, up to 65,535. Zero means one. */
    gbx_catch_up catch_up;
    uint32_t limit; /**< Ticks a frame, unless unbounded. Zero means one. */
} gbx_clock_config;

enum { GBX_CLOCK_HISTOGRAM_SIZE = 9 };

typedef struct {
    uint32_t frames, ticks, dropped_ticks, most_ticks_in_a_frame;
    /** Frames by how many ticks they ran. The last entry counts that many or more. */
    uint32_t histogram[GBX_CLOCK_HISTOGRAM_SIZE];
} gbx_clock_stats;

/** Read `config` and `stats` freely; the rest is the clock's own. */
typedef struct {
    gbx_clock_config config;
    gbx_clock_stats stats;
    uint32_t next_tick_at, ticks_this_frame;
} gbx_clock;

/** The first tick is due at `now`. */
gbx_clock gbx_clock_make(gbx_clock_config config, uint32_t now);

/** Takes one tick if one is owed and the catch-up policy allows it in this frame. */
bool gbx_clock_due(gbx_clock *clock, uint32_t now);

/** Call once after a frame's ticks. */
void gbx_clock_end_frame(gbx_clock *clock);

/** Whether a tick is owed, whatever the policy. With gbx_clock_consume, for a scheduler that
 *  decides before it commits. */
bool gbx_clock_is_due(const gbx_clock *clock, uint32_t now);

/** Takes one tick, owed or not, whatever the policy. */
void gbx_clock_consume(gbx_clock *clock);

/** Forgets the time owed, without counting it as dropped: the next tick is due at `now`. Call it
 *  after a load. */
void gbx_clock_realign(gbx_clock *clock, uint32_t now);

/** How far `now` is from the last tick towards the next, from 0 to GBX_ONE, for drawing
 *  gbx_lerp(previous, latest, phase). It is GBX_ONE while a tick is owed. */
gbx_fixed gbx_clock_phase(const gbx_clock *clock, uint32_t now);
