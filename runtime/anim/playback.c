#include "runtime/anim/playback.h"

#include "runtime/anim/sampling.h"

enum { MAX_SPEED = 64 * GBX_ONE };

typedef struct {
    const gbx_skeleton *skeleton;
    gbx_animation_events *events; /* or NULL to tell nobody */
    uint32_t dropped;
} listener;

const char *gbx_name_of_clip(const gbx_skeleton *skeleton, int32_t clip)
{
    return gbx_at(skeleton, gbx_clip_of(skeleton, clip)->name_at);
}

int32_t gbx_find_clip(const gbx_skeleton *skeleton, const char *name)
{
    if (!*name && skeleton->clip_count) return (int32_t)skeleton->first_clip;
    for (int32_t clip = 0; clip < skeleton->clip_count; clip++)
        if (__builtin_strcmp(gbx_name_of_clip(skeleton, clip), name) == 0) return clip;
    return GBX_NO_CLIP;
}

void gbx_playback_start(gbx_playback *playback, const gbx_skeleton *skeleton, int32_t clip,
                        gbx_fixed speed)
{
    gbx_playhead *now = &playback->now;
    now->clip = clip;
    now->speed = speed;
    now->time = speed < 0 ? gbx_clip_of(skeleton, clip)->seconds : 0;
    now->remainder = now->last_step = 0;
    playback->fade_left = 0;
    playback->finished = false;
}

void gbx_playback_fade_to(gbx_playback *playback, const gbx_skeleton *skeleton, int32_t clip,
                          gbx_fixed seconds, gbx_fixed speed)
{
    gbx_playhead *now = &playback->now, *old = &playback->old;
    gbx_fixed old_share = gbx_playback_pose(playback, skeleton, 0).old_share;
    /* Going back to the clip that is fading out turns the fade round, with no jump. */
    bool turns_round = old_share && old->clip == clip && old->loop;
    gbx_playhead earlier = *old;
    if (turns_round || old_share <= GBX_ONE / 2) *old = *now;
    gbx_playback_start(playback, skeleton, clip, speed);
    playback->fade_left = playback->fade_seconds = gbx_max(seconds, 0);
    if (!turns_round) return;
    now->time = earlier.time;
    playback->fade_left = gbx_mul(playback->fade_left, GBX_ONE - old_share);
}

static void tell(listener *to, gbx_animation_event_kind kind, uint32_t name_at)
{
    gbx_animation_events *events = to->events;
    if (!events) return;
    if (events->count < sizeof events->items / sizeof *events->items)
        events->items[events->count++] = (gbx_animation_event){kind, gbx_at(to->skeleton, name_at)};
    else
        to->dropped++;
}

/* Those from `start` up to, but without, `end`, which may be the earlier. */
static void pass_markers(listener *to, const gbx_clip *clip, gbx_fixed start, gbx_fixed end)
{
    const gbx_clip_marker *markers = gbx_at(to->skeleton, clip->markers_at);
    for (uint32_t i = 0; i < clip->marker_count; i++) {
        const gbx_clip_marker *marker = &markers[start < end ? i : clip->marker_count - 1 - i];
        if (start < end ? start <= marker->seconds && marker->seconds < end
                        : end < marker->seconds && marker->seconds <= start)
            tell(to, GBX_ANIMATION_MARKER, marker->name_at);
    }
}

/* Returns whether it has come to its end. */
static bool advance(gbx_playhead *head, gbx_fixed seconds, listener *to)
{
    const gbx_clip *clip = gbx_clip_of(to->skeleton, head->clip);
    int32_t exact = seconds * gbx_clamp(head->speed, -MAX_SPEED, MAX_SPEED) + head->remainder;
    gbx_fixed step = exact / GBX_ONE, time = head->time;
    head->remainder = exact % GBX_ONE;
    head->last_step = step;
    const bool forwards = step > 0;
    const gbx_fixed end = forwards ? clip->seconds : 0;
    while (step && gbx_abs(step) >= gbx_abs(end - time)) {
        pass_markers(to, clip, time, forwards ? end + 1 : end - 1);
        tell(to, head->loop ? GBX_ANIMATION_LOOP : GBX_ANIMATION_END, clip->name_at);
        step -= end - time;
        if (!head->loop) {
            head->last_step -= step;
            head->time = end;
            return true;
        }
        time = clip->seconds - end;
    }
    pass_markers(to, clip, time, time + step);
    head->time = time + step;
    return false;
}

uint32_t gbx_playback_advance(gbx_playback *playback, const gbx_skeleton *skeleton,
                              gbx_fixed seconds, gbx_animation_events *events)
{
    listener to = {skeleton, events, 0};
    if (playback->fade_left) {
        advance(&playback->old, seconds, &(listener){skeleton, NULL, 0});
        playback->fade_left = gbx_max(playback->fade_left - seconds, 0);
    }
    if (playback->finished)
        playback->now.last_step = 0;
    else
        playback->finished = advance(&playback->now, seconds, &to);
    return to.dropped;
}

static gbx_fixed time_of(const gbx_playhead *head, const gbx_skeleton *skeleton, gbx_fixed lag)
{
    if (!lag) return head->time;
    gbx_fixed time = head->time - gbx_mul(head->last_step, lag),
              length = gbx_clip_of(skeleton, head->clip)->seconds;
    return time >= 0 && time <= length ? time : (time % length + length) % length;
}

gbx_pose gbx_playback_pose(const gbx_playback *playback, const gbx_skeleton *skeleton,
                           gbx_fixed lag)
{
    gbx_pose pose = {playback->now.clip, time_of(&playback->now, skeleton, lag), 0, 0, 0};
    if (playback->fade_left) {
        pose.old_clip = playback->old.clip;
        pose.old_time = time_of(&playback->old, skeleton, lag);
        pose.old_share = gbx_div(playback->fade_left, playback->fade_seconds);
    }
    return pose;
}
