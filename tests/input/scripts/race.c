/* Records a lap, plays it as an attract mode, races its ghost, and overflows a buffer. Each is one
 * visit to the scene, which restarts itself. */
#include <greybox/greybox.h>

#define Race_FIELDS(PROP, STATE) \
    STATE(int32_t luck)          \
    STATE(int32_t car)           \
    STATE(int32_t ghost_car)     \
    STATE(int32_t live_presses)
GBX_COMPONENT(Race);

enum { WAITING, RECORDING, ATTRACTING, RACING, OVERFLOWING, FINISHED, LAP_TICKS = 40 };

static gbx_replay_run runs[20], few_runs[2];
static gbx_recording lap = GBX_RECORDING(runs), cut_short = GBX_RECORDING(few_runs);
static int visit;

static int32_t drive(int32_t car, gbx_pad pad)
{
    return car + car / 16 + gbx_mul(gbx_direction(pad).x, gbx_dt()) +
           (gbx_pressed(pad, GBX_CROSS) ? 1000 : 0);
}

static void next_visit(void)
{
    visit++;
    if (visit == RECORDING) gbx_replay_record(&lap, 77);
    if (visit == ATTRACTING) gbx_replay_play(&lap);
    if (visit == RACING) gbx_replay_play_ghost(&lap);
    if (visit == OVERFLOWING) gbx_replay_record(&cut_short, 1);
    if (visit == FINISHED) gbx_replay_stop();
    gbx_request_scene(gbx_current_scene());
}

static void race_begin(Race *race, gbx_actor self)
{
    (void)self;
    race->luck = gbx_random_between(0, 1000000);
}

static void race_paused_tick(Race *race, gbx_actor self)
{
    (void)race;
    (void)self;
    if (gbx_pressed(GBX_PAD_1, GBX_START)) gbx_set_paused(!gbx_paused());
}

static void race_tick(Race *race, gbx_actor self)
{
    uint32_t ticks = gbx_scene_ticks() + 1;
    race_paused_tick(race, self);
    race->luck += gbx_random_between(0, 1000);
    race->car = drive(race->car, GBX_PAD_1);
    race->ghost_car = drive(race->ghost_car, GBX_PAD_GHOST);
    race->live_presses += gbx_pressed(GBX_PAD_LIVE_1, GBX_CIRCLE) != 0;
    if (visit == RACING && ticks == 1) gbx_log("done %d", gbx_replay_done());
    if (visit == FINISHED && ticks == 1)
        gbx_log("overflow %u %u %u", (unsigned)cut_short.run_count, (unsigned)cut_short.frames,
                (unsigned)cut_short.frames_lost);
    if (visit == FINISHED || ticks < (visit == WAITING ? 7 : LAP_TICKS)) return;
    gbx_log("visit %d %u %u %d %d %d %d %d", gbx_replay_mode(), (unsigned)gbx_replay_frames(),
            (unsigned)gbx_replay_seed(), (int)race->luck, (int)race->car, (int)race->ghost_car,
            (int)race->live_presses, gbx_pad_kind_of(GBX_PAD_GHOST));
    next_visit();
}

GBX_DEFINE(Race, .begin = race_begin, .tick = race_tick, .paused_tick = race_paused_tick);
