#include "effects.h"

enum { STAR = 1, CLOUD = 2, GLOW_SIZE = 32, HIT_STOP_TICKS = 3 };

void sound_at(gbx_sound sound, gbx_vec3 point)
{
    gbx_play_sound(sound,
                   &(gbx_sound_options){.spatial = true, .position = point, .near = GBX_FX(7)});
}

static gbx_particle_emitter fading(int16_t picture, gbx_color color)
{
    gbx_particle_emitter effect = gbx_particle_defaults();
    effect.image = IMAGE_IMAGES_GLOWS;
    effect.region = (gbx_region){picture * GLOW_SIZE, 0, GLOW_SIZE, GLOW_SIZE};
    effect.blend = GBX_BLEND_ADD;
    effect.color = color;
    effect.end_color = GBX_RGB(0, 0, 0);
    effect.lifetime = GBX_FX(0.5);
    effect.speed_spread = GBX_FX(0.4);
    effect.sort_bias = GBX_FX(0.5);
    return effect;
}

void puff(gbx_vec3 point, int32_t count, gbx_color color)
{
    gbx_particle_emitter effect = fading(CLOUD, color);
    effect.spread = GBX_FX(85);
    effect.speed = count * GBX_FX(0.3);
    effect.size = GBX_FX(0.3);
    effect.growth = GBX_FX(2.5);
    gbx_particles_burst_at(&effect, point, count);
}

void sparkle(gbx_vec3 point, int32_t count, gbx_fixed speed, gbx_color color)
{
    gbx_particle_emitter effect = fading(STAR, color);
    effect.spread = GBX_FX(120);
    effect.speed = speed;
    effect.gravity = GBX_VEC3(0, -5, 0);
    effect.size = GBX_FX(0.55);
    gbx_particles_burst_at(&effect, point, count);
}

void splash(gbx_vec3 point)
{
    sound_at(SOUND_SOUNDS_SPLASH, point);
    puff(point, 12, GBX_WHITE);
}

void splinter(gbx_vec3 point)
{
    gbx_particle_emitter chips = gbx_particle_defaults();
    chips.spread = GBX_FX(60);
    chips.speed = GBX_FX(7);
    chips.speed_spread = GBX_FX(0.5);
    chips.gravity = GBX_VEC3(0, -20, 0);
    chips.lifetime = GBX_FX(0.6);
    chips.size = GBX_FX(0.22);
    chips.growth = GBX_FX(0.4);
    chips.color = GBX_RGB(228, 176, 104);
    chips.end_color = GBX_RGB(124, 72, 48);
    gbx_particles_burst_at(&chips, point, 14);
    sound_at(SOUND_SOUNDS_SMASH, point);
}

void thump(gbx_vec3 point)
{
    gbx_hit_stop(HIT_STOP_TICKS);
    gbx_shake(GBX_FX(0.12), GBX_FX(0.3));
    if (chosen.rumbles) gbx_rumble(GBX_PAD_1, GBX_FX(0.7), true, GBX_FX(0.15));
    sound_at(SOUND_SOUNDS_HIT, point);
    sparkle(point, 8, GBX_FX(5), GBX_WHITE);
}
