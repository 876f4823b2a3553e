#include <greybox/greybox.h>

typedef struct {
    uint8_t floor;
    uint32_t tick;
} Call;

#define Lift_FIELDS(PROP, STATE)                                       \
    PROP(enum, easing, GBX_EASE_LINEAR, .choices = GBX_EASING_CHOICES) \
    STATE(gbx_timer bell)                                              \
    STATE(GBX_EVENT_QUEUE(Call, 2) calls)                              \
    STATE(gbx_sequence steps)                                          \
    STATE(gbx_tween ride)
GBX_COMPONENT(Lift);

static void lift_begin(Lift *lift, gbx_actor self)
{
    (void)self;
    lift->bell = gbx_timer_every(GBX_FX(0.1));
    gbx_sequence_start(&lift->steps);
    gbx_log("easing %d", lift->easing);
}

static void lift_tick(Lift *lift, gbx_actor self)
{
    if (gbx_timer_tick(&lift->bell)) gbx_event_push(&lift->calls, (Call){3, gbx_ticks()});
    if (gbx_tween_tick(&lift->ride)) gbx_set_position(self, gbx_tweened_vec3(&lift->ride));

    gbx_sequence *steps = &lift->steps;
    if (!gbx_sequence_tick(steps)) return;
    if (gbx_sequence_once(steps))
        lift->ride =
            gbx_tween_vec3(gbx_position(self), GBX_VEC3(1, 8, 0), GBX_FX(0.5), lift->easing);
    gbx_sequence_wait(steps, GBX_FX(0.25));
    if (gbx_sequence_once(steps)) gbx_log("halfway %d", gbx_position(self).y);
    gbx_sequence_until(steps, !gbx_tween_running(&lift->ride));
    if (!gbx_sequence_end(steps)) return;
    for (Call call; gbx_event_pop(&lift->calls, &call);) gbx_log("call %u", (unsigned)call.tick);
    gbx_log("arrived %u, dropped %u", (unsigned)gbx_ticks(),
            (unsigned)gbx_event_dropped(&lift->calls));
}

GBX_DEFINE(Lift, .begin = lift_begin, .tick = lift_tick);
