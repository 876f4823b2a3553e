/* Plays songs: their sequencers, served from an alarm. */
#include <greybox/math.h>
#include <greybox/song.h>

#include "runtime/audio/playback.h"
#include "runtime/audio/sequencer.h"
#include "runtime/core/bank.h"
#include "runtime/core/system.h"
#include "runtime/psx/alarm.h"
#include "runtime/psx/system.h"

enum {
    STEP_CYCLES = 768 * GBX_SPU_RATE / GBX_SONG_STEPS_A_SECOND,
    LONGEST_GAP = 85 * STEP_CYCLES, /* five frames, beyond which gbx_cycles cannot be trusted */
    LONGEST_REST = 16,              /* steps; a new song or a new volume waits for no longer */
    EFFORT_A_SERVICE = 8 * (GBX_NOTE_ON_EFFORT + GBX_EVENT_EFFORT),
};

#define COUNTERS(COUNTER)                             \
    COUNTER(active)                                   \
    COUNTER(starts)                                   \
    COUNTER(loops)                                    \
    COUNTER(steals)                                   \
    COUNTER(denied_notes)                             \
    COUNTER(capacity_errors)                          \
    COUNTER(pitch_clamps)                             \
    COUNTER(clock_faults)                             \
    COUNTER(cycles)                                   \
    COUNTER(peak_voices) /* these three are so far */ \
    COUNTER(longest_gap_cycles)                       \
    COUNTER(longest_service_cycles)

static struct {
    COUNTERS(GBX_COUNTER_MEMBER_)
} counters;

typedef struct {
    bool taken; /* by a playback, which goes by ticks; the sequencer goes by real time */
    uint32_t steals_before;
    gbx_sequencer sequencer;
} song;

static song songs[GBX_MOST_SONGS];
static gbx_song_stats stats;
static uint32_t served_at, rested_steps;
static bool serving;

#define EACH_SONG(each) for (song *each = songs; each != songs + GBX_MOST_SONGS; each++)

static void serve(void);
static gbx_alarm alarm = {serve};

static void raise_to(uint32_t *peak, uint32_t value)
{
    if (value > *peak) *peak = value;
}

/* An interrupt at every step would cost 4% of the CPU, so the alarm skips those that are empty. */
static void serve(void)
{
    const uint32_t now = gbx_cycles(), gap = now - served_at, late = now - alarm.due;
    const uint32_t missed_steps = late / STEP_CYCLES;
    int32_t effort = EFFORT_A_SERVICE, rest = LONGEST_REST;
    uint32_t voices = 0;
    served_at = now;
    serving = false;
    EACH_SONG (each) {
        if (!each->sequencer.clip) continue;
        if (gap > LONGEST_GAP) {
            gbx_sequencer_stop(&each->sequencer);
            stats.clock_faults++;
            effort--;
            continue;
        }
        effort = gbx_sequencer_advance(&each->sequencer, rested_steps + missed_steps, effort);
        rest = gbx_min(rest, gbx_sequencer_rest(&each->sequencer));
        voices += each->sequencer.note_count;
        serving = true;
    }
    if (effort != EFFORT_A_SERVICE) gbx_voices_commit();
    rested_steps = (uint32_t)rest;
    if (serving) gbx_alarm_set_at(&alarm, alarm.due + (missed_steps + rested_steps) * STEP_CYCLES);
    const uint32_t spent = gbx_cycles() - now;
    stats.service_cycles += spent;
    raise_to(&stats.longest_service_cycles, spent);
    raise_to(&stats.longest_gap_cycles, gap);
    raise_to(&stats.peak_voices, (uint32_t)gbx_min((int32_t)voices, GBX_SPU_VOICES));
}

static gbx_sequencer_controls controls_of(const gbx_audio_playback *playback)
{
    return (gbx_sequencer_controls){playback->left,     playback->right, playback->pitch,
                                    playback->priority, playback->loop,  playback->reverb};
}

/* One that is still finishing is the last resort. */
static song *spare_song(void)
{
    song *spare = NULL;
    EACH_SONG (each)
        if (!each->taken && (!spare || !each->sequencer.clip)) spare = each;
    return spare;
}

static bool start_song(gbx_audio_playback *playback)
{
    song *spare = spare_song();
    stats.capacity_errors += !spare;
    if (!spare) return false;
    playback->token = (uint32_t)(spare - songs);
    bool were_on = gbx_interrupts_off();
    spare->taken = true;
    spare->steals_before = spare->sequencer.steals;
    gbx_sequencer_start(&spare->sequencer, (const gbx_song_clip *)playback->clip,
                        controls_of(playback));
    stats.starts++;
    if (!serving) {
        served_at = gbx_cycles();
        gbx_alarm_set_in(&alarm, STEP_CYCLES);
    }
    serving = true;
    gbx_interrupts_restore(were_on);
    return true;
}

static void update_song(gbx_audio_playback *playback)
{
    bool were_on = gbx_interrupts_off();
    gbx_sequencer_control(&songs[playback->token].sequencer, controls_of(playback));
    gbx_interrupts_restore(were_on);
}

static void stop_song(gbx_audio_playback *playback, bool ran_out)
{
    bool were_on = gbx_interrupts_off();
    songs[playback->token].taken = false;
    if (!ran_out) gbx_sequencer_stop(&songs[playback->token].sequencer);
    gbx_interrupts_restore(were_on);
}

static gbx_song_stats snapshot(const gbx_song_clip *playing[GBX_MOST_SONGS])
{
    bool were_on = gbx_interrupts_off();
    gbx_song_stats now = stats;
    for (uint32_t i = 0; i < GBX_MOST_SONGS; i++) {
        const gbx_sequencer *sequencer = &songs[i].sequencer;
        playing[i] = sequencer->clip;
        now.active_songs += sequencer->clip != NULL;
        now.loops += sequencer->loops;
        now.steals += sequencer->steals;
        now.denied_notes += sequencer->denied_notes;
        now.pitch_clamps += sequencer->pitch_clamps;
        now.songs[i].voices = sequencer->note_count;
        now.songs[i].steals = sequencer->steals - songs[i].steals_before;
    }
    gbx_interrupts_restore(were_on);
    return now;
}

gbx_song_stats gbx_read_song_stats(void)
{
    const gbx_song_clip *playing[GBX_MOST_SONGS];
    gbx_song_stats now = snapshot(playing);
    for (uint32_t i = 0; i < GBX_MOST_SONGS; i++)
        for (uint32_t id = 0; playing[i] && id < gbx_entry_count(); id++)
            if (gbx_entry(id, GBX_ENTRY_SOUND) == playing[i]) now.songs[i].sound.id = (uint16_t)id;
    return now;
}

static void count(void)
{
    static gbx_song_stats before;
    const gbx_song_clip *playing[GBX_MOST_SONGS];
    const gbx_song_stats now = snapshot(playing);
    counters.active = now.active_songs;
    counters.starts = now.starts - before.starts;
    counters.loops = now.loops - before.loops;
    counters.steals = now.steals - before.steals;
    counters.denied_notes = now.denied_notes - before.denied_notes;
    counters.capacity_errors = now.capacity_errors - before.capacity_errors;
    counters.pitch_clamps = now.pitch_clamps - before.pitch_clamps;
    counters.clock_faults = now.clock_faults - before.clock_faults;
    counters.cycles = now.service_cycles - before.service_cycles;
    counters.peak_voices = now.peak_voices;
    counters.longest_gap_cycles = now.longest_gap_cycles;
    counters.longest_service_cycles = now.longest_service_cycles;
    before = now;
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena;
    (void)settings;
    static const gbx_clip_player player = {start_song, update_song, stop_song};
    gbx_clip_players[GBX_CLIP_SONG] = &player;
}

/* By now only music is taken. */
static bool leave_scene(void)
{
    bool were_on = gbx_interrupts_off();
    EACH_SONG (each)
        if (!each->taken) gbx_sequencer_stop(&each->sequencer);
    gbx_voices_commit();
    gbx_interrupts_restore(were_on);
    return true;
}

const gbx_system gbx_songs_system = {
    .name = "songs",
    .start = start,
    .leave_scene = leave_scene,
    .draw = count,
    .counters = &counters,
    .counter_names = COUNTERS(GBX_COUNTER_NAME),
};
