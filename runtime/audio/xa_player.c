/* Plays streams from the disc, one at a time. */
#include "runtime/audio/playback.h"
#include "runtime/audio/xa_drive.h"
#include "runtime/core/system.h"
#include "runtime/psx/cd.h"
#include "runtime/psx/cd_read_protocol.h"
#include "runtime/psx/spu.h"

#define XA_COUNTERS(COUNTER)                                     \
    COUNTER(state) /* a gbx_xa_state */                          \
    COUNTER(starts)                                              \
    COUNTER(replaced)                                            \
    COUNTER(refused) /* because one of higher priority played */ \
    COUNTER(loops)                                               \
    COUNTER(interruptions) /* by reads of data */                \
    COUNTER(errors)                                              \
    COUNTER(timeouts)

static struct {
    XA_COUNTERS(GBX_COUNTER_MEMBER_)
} counters;

static gbx_audio_playback *owner;
static uint32_t file_sector;

static void update(gbx_audio_playback *playback)
{
    /* It may have been told to loop just after the drive came to its end. */
    if (playback->loop && gbx_xa_get_status().state == GBX_XA_IDLE)
        gbx_xa_play((const gbx_stream_clip *)playback->clip, file_sector);
    gbx_xa_set_loop(playback->loop);
    gbx_spu_set_cd_volume((uint16_t)(2 * playback->left), (uint16_t)(2 * playback->right));
}

static bool play(gbx_audio_playback *playback)
{
    if (owner && owner->priority > playback->priority) {
        counters.refused++;
        return false;
    }
    if (owner) {
        counters.replaced++;
        gbx_audio_playback_stop(owner);
    }
    owner = playback;
    counters.starts++;
    gbx_xa_play((const gbx_stream_clip *)playback->clip, file_sector);
    update(playback);
    return true;
}

static void silence(void)
{
    gbx_spu_set_cd_volume(0, 0);
    gbx_xa_stop();
}

static void stop(gbx_audio_playback *playback, bool ran_out)
{
    (void)playback;
    owner = NULL;
    (ran_out ? gbx_xa_let_finish : silence)();
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    static const gbx_clip_player player = {play, update, stop, .pitch_is_speed = false};
    (void)arena;
    (void)settings;
    gbx_clip_players[GBX_CLIP_STREAM] = &player;
    gbx_cd_lend_drive = gbx_xa_lend_drive;
    gbx_cd_start();
    file_sector = gbx_cd_find_file(GBX_XA_FILE ";1");
    GBX_ASSERT(file_sector, "this game streams sound, and needs its disc; run its .cue file");
}

/* By now only music has an owner. */
static bool leave_scene(void)
{
    if (owner) return true;
    silence();
    return gbx_xa_get_status().state == GBX_XA_IDLE;
}

static void count(void)
{
    static gbx_xa_status before;
    const gbx_xa_status now = gbx_xa_get_status();
    counters.state = now.state;
    counters.loops = now.loops - before.loops;
    counters.interruptions = now.interruptions - before.interruptions;
    counters.errors = now.errors - before.errors;
    counters.timeouts = now.timeouts - before.timeouts;
    before = now;
}

const gbx_system gbx_xa_system = {
    .name = "xa",
    .start = start,
    .leave_scene = leave_scene,
    .draw = count,
    .counters = &counters,
    .counter_names = XA_COUNTERS(GBX_COUNTER_NAME),
};
