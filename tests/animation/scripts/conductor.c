/* Takes an Animator through each of its controls, and logs what it then says. */
#include <greybox/greybox.h>

#define Conductor_FIELDS(PROP, STATE) STATE(uint32_t ticks)
GBX_COMPONENT(Conductor);

static void conduct(gbx_animator *animator, uint32_t ticks)
{
    switch (ticks) {
    case 70: gbx_animator_pause(animator); break;
    case 80: gbx_animator_resume(animator); break;
    case 90: animator->speed = GBX_FX(2.5); break;
    case 100: gbx_animator_stop(animator); break;
    case 110:
        animator->speed = -GBX_ONE;
        animator->loop = false;
        gbx_animator_play(animator, "Slide");
        break;
    case 180:
        animator->speed = GBX_ONE;
        gbx_animator_select(animator, "Lift");
        gbx_animator_seek(animator, GBX_FX(0.25));
        break;
    case 190:
    case 200: gbx_animator_crossfade(animator, "Slide", GBX_FX(0.5)); break;
    case 230: GBX_ASSERT(!gbx_animator_play(animator, "Dance")); break;
    default: break;
    }
}

static void tick(Conductor *conductor, gbx_actor self)
{
    static const char *const kinds[] = {"marker", "loop", "end"};
    gbx_animator *animator = gbx_get(self, gbx_animator);
    for (uint32_t i = 0; i < animator->events.count; i++) {
        gbx_animation_event event = animator->events.items[i];
        GBX_ASSERT(gbx_animator_passed(animator, event.name) ==
                   (event.kind == GBX_ANIMATION_MARKER));
        gbx_log("%u %s %s", (unsigned)conductor->ticks, kinds[event.kind], event.name);
    }
    gbx_vec3 at;
    GBX_ASSERT(gbx_bone_position(animator, "Square", &at));
    if (conductor->ticks % 5 == 0)
        gbx_log("%u state %s %s %s %s %d %d", (unsigned)conductor->ticks, animator->clip,
                GBX_SHOW(gbx_animator_time(animator)), GBX_SHOW(at.x), GBX_SHOW(at.y),
                gbx_animator_playing(animator), gbx_animator_finished(animator));
    conduct(animator, conductor->ticks++);
}

GBX_DEFINE(Conductor, .tick = tick);
