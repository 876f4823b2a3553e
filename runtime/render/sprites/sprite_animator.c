#include <greybox/sprite.h>
#include <greybox/sprite_animator.h>
#include <greybox/time.h>

#include "formats/sprite_clips.h"
#include "runtime/core/bank.h"
#include "runtime/core/system.h"

static const gbx_sprite_clips_header *clips_of(const gbx_sprite_animator *animator)
{
    return animator ? gbx_entry(animator->clips.id, GBX_ENTRY_SPRITE_CLIPS) : NULL;
}

/* Code may have given it other clips since it started. */
static const gbx_sprite_clip_record *current_clip(const gbx_sprite_animator *animator)
{
    const gbx_sprite_clips_header *all = clips_of(animator);
    if (!all || animator->clip_number >= all->clip_count) return NULL;
    const gbx_sprite_clip_record *clip = &all->clips[animator->clip_number];
    return animator->step < clip->step_count ? clip : NULL;
}

static void report(gbx_sprite_animator *animator, gbx_sprite_event_kind kind, uint32_t name_at)
{
    gbx_event_push(&animator->events,
                   (gbx_sprite_event){kind, gbx_at(clips_of(animator), name_at)});
}

static const gbx_sprite_step *steps_of(const gbx_sprite_animator *animator,
                                       const gbx_sprite_clip_record *clip)
{
    return gbx_at(clips_of(animator), clip->steps_at);
}

static void enter_step(gbx_sprite_animator *animator, const gbx_sprite_clip_record *clip,
                       uint32_t number)
{
    const gbx_sprite_step *step = &steps_of(animator, clip)[number];
    gbx_sprite *sprite = gbx_get(gbx_owner(animator), gbx_sprite);
    animator->step = (uint16_t)number;
    if (sprite) sprite->frame = (int32_t)step->frame;
    if (step->marker_at && animator->playing) report(animator, GBX_SPRITE_MARKER, step->marker_at);
}

static void start_clip(gbx_sprite_animator *animator, uint32_t number, bool playing)
{
    animator->clip_number = (uint16_t)number;
    animator->elapsed = 0;
    animator->playing = playing;
    animator->finished = false;
    enter_step(animator, &clips_of(animator)->clips[number], 0);
}

static int32_t find_clip(const gbx_sprite_clips_header *all, const char *name)
{
    for (uint32_t i = 0; all && i < all->clip_count; i++)
        if (__builtin_strcmp(gbx_at(all, all->clips[i].name_at), name) == 0) return (int32_t)i;
    return -1;
}

/* What spawned it may have chosen a clip already. */
static void begin(gbx_sprite_animator *animator, gbx_actor self)
{
    (void)self;
    const gbx_sprite_clips_header *all = clips_of(animator);
    if (!all || animator->playing) return;
    int32_t number = find_clip(all, animator->clip);
    start_clip(animator, number < 0 ? 0 : (uint32_t)number, animator->autoplay);
}

static void tick(gbx_sprite_animator *animator, gbx_actor self)
{
    (void)self;
    const gbx_sprite_clip_record *clip = animator->playing ? current_clip(animator) : NULL;
    if (!clip) return;
    const gbx_sprite_step *steps = steps_of(animator, clip);
    if (animator->speed > 0)
        animator->elapsed += animator->speed * (GBX_COUNTS_A_SECOND / (int32_t)gbx_tick_rate());
    while (animator->playing && animator->elapsed >= steps[animator->step].counts) {
        animator->elapsed -= steps[animator->step].counts;
        if (animator->step + 1 < clip->step_count) {
            enter_step(animator, clip, animator->step + 1U);
        } else if (clip->loops) {
            report(animator, GBX_SPRITE_LOOPED, clip->name_at);
            enter_step(animator, clip, 0);
        } else {
            animator->playing = false;
            animator->finished = true;
            report(animator, GBX_SPRITE_FINISHED, clip->name_at);
        }
    }
}

GBX_DEFINE(gbx_sprite_animator, .needs = "Sprite", .begin = begin, .tick = tick);

static gbx_sprite_animator *animator_to_change(gbx_actor actor)
{
    GBX_ASSERT_SIMULATING();
    return gbx_get(actor, gbx_sprite_animator);
}

bool gbx_sprite_play(gbx_actor actor, const char *clip)
{
    gbx_sprite_animator *animator = animator_to_change(actor);
    int32_t number = find_clip(clips_of(animator), clip);
    if (number < 0) return false;
    if (!animator->playing || number != animator->clip_number)
        start_clip(animator, (uint32_t)number, true);
    return true;
}

void gbx_sprite_pause(gbx_actor actor)
{
    gbx_sprite_animator *animator = animator_to_change(actor);
    if (animator) animator->playing = false;
}

void gbx_sprite_resume(gbx_actor actor)
{
    gbx_sprite_animator *animator = animator_to_change(actor);
    if (animator) animator->playing = !animator->finished;
}

void gbx_sprite_stop(gbx_actor actor)
{
    gbx_sprite_animator *animator = animator_to_change(actor);
    if (current_clip(animator)) start_clip(animator, animator->clip_number, false);
}

bool gbx_sprite_finished(gbx_actor actor)
{
    const gbx_sprite_animator *animator = gbx_get(actor, gbx_sprite_animator);
    return animator && animator->finished;
}

const char *gbx_sprite_clip(gbx_actor actor)
{
    const gbx_sprite_animator *animator = gbx_get(actor, gbx_sprite_animator);
    const gbx_sprite_clip_record *clip = current_clip(animator);
    return clip ? gbx_at(clips_of(animator), clip->name_at) : "";
}

bool gbx_sprite_next_event(gbx_actor actor, gbx_sprite_event *event)
{
    gbx_sprite_animator *animator = animator_to_change(actor);
    return animator && gbx_event_pop(&animator->events, event);
}
