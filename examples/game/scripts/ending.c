/* Fireworks, the tally of the journey, and the way back to the title. */
#include "effects.h"

#define Ending_FIELDS(PROP, STATE)                               \
    PROP(actor, tally, GBX_NONE, .needs = "Text")                \
    PROP(actor, fireworks, GBX_NONE, .needs = "ParticleEmitter") \
    STATE(gbx_timer fuse)
GBX_COMPONENT(Ending);

static void begin(Ending *ending, gbx_actor self)
{
    ending->fuse = gbx_timer_every(GBX_FX(0.6));
    gbx_text_set(ending->tally, "Embers %d    Time %d:%02d", journey.embers, journey.seconds / 60,
                 journey.seconds % 60);
    gbx_log("the end, with %d embers", journey.embers);
}

static void launch_firework(gbx_actor launcher)
{
    const gbx_color colors[] = {EMBER_GOLD, GBX_RGB(255, 90, 110), GBX_RGB(90, 240, 230)};
    gbx_particle_emitter stars = *gbx_get(launcher, gbx_particle_emitter);
    stars.color = colors[gbx_random_between(0, 2)];
    gbx_vec3 place = gbx_position(launcher);
    place.x += gbx_random_between(GBX_FX(-11), GBX_FX(11));
    place.y += gbx_random_between(GBX_FX(-2), GBX_FX(2));
    gbx_particles_burst_at(&stars, place, 36);
    sound_at(SOUND_SOUNDS_SMASH, place);
}

static void tick(Ending *ending, gbx_actor self)
{
    if (gbx_timer_tick(&ending->fuse)) launch_firework(ending->fireworks);
    if (gbx_scene_seconds() > GBX_FX(2) && gbx_pressed(GBX_PAD_1, GBX_START | GBX_CROSS))
        gbx_fade_to_scene(SCENE_TITLE, GBX_ONE);
}

GBX_DEFINE(Ending, .begin = begin, .tick = tick);
