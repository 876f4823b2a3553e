#include "runtime/audio/mixer.h"

#include <greybox/actor.h>
#include <greybox/camera.h>
#include <greybox/log.h>
#include <greybox/math.h>

#include "runtime/psx/spu.h"

static gbx_fixed master = GBX_ONE, roles[GBX_ROLE_COUNT] = {GBX_ONE, GBX_ONE, GBX_ONE, GBX_ONE};
static gbx_actor listener;
static bool has_reverb;

static struct {
    bool known, exist;
    gbx_vec3 position, right;
} ears;

static gbx_fixed *volume_of(gbx_role role)
{
    GBX_ASSERT((uint32_t)role < GBX_ROLE_COUNT, "%d is no role; use a GBX_ROLE_ name", (int)role);
    return &roles[role];
}

void gbx_set_role_volume(gbx_role role, gbx_fixed volume)
{
    *volume_of(role) = gbx_clamp(volume, 0, GBX_ONE);
}

gbx_fixed gbx_role_volume(gbx_role role)
{
    return *volume_of(role);
}

void gbx_set_master_volume(gbx_fixed volume)
{
    master = gbx_clamp(volume, 0, GBX_ONE);
}

gbx_fixed gbx_master_volume(void)
{
    return master;
}

void gbx_set_listener(gbx_actor actor)
{
    listener = actor;
    gbx_mixer_forget_ears();
}

void gbx_mixer_forget_ears(void)
{
    ears.known = false;
}

static void find_ears(void)
{
    const gbx_actor actor = gbx_alive(listener) ? listener : gbx_active_camera();
    ears.known = true;
    ears.exist = gbx_alive(actor);
    if (!ears.exist) return;
    ears.position = gbx_world_position(actor);
    ears.right = gbx_right(actor);
}

static uint16_t to_hardware(gbx_fixed volume)
{
    return (uint16_t)(volume * GBX_SPU_FULL_VOLUME >> GBX_FIXED_BITS);
}

/* With no preset, the reverb would put out whatever lies in sound RAM. */
void gbx_set_reverb_depth(gbx_fixed depth)
{
    if (has_reverb)
        gbx_spu_set_reverb_volume((uint16_t)(2 * to_hardware(gbx_clamp(depth, 0, GBX_ONE))));
}

void gbx_mixer_start(gbx_audio_settings settings)
{
    gbx_spu_start_reverb((gbx_reverb)settings.reverb);
    has_reverb = settings.reverb != GBX_REVERB_none;
    gbx_set_reverb_depth(settings.reverb_depth);
}

/* The inverse of the distance, as in the open air, tapered so that it reaches zero at `far`. */
static gbx_fixed attenuation(gbx_fixed distance, gbx_fixed near, gbx_fixed far)
{
    if (distance >= far) return 0;
    if (distance <= near) return GBX_ONE;
    return gbx_mul(gbx_div(near, distance), gbx_div(far - distance, far - near));
}

/* The left ear's share is x, and the right's y. */
static gbx_vec2 place(const gbx_sound_options *options)
{
    if (!ears.known) find_ears();
    if (!ears.exist) return (gbx_vec2){GBX_ONE, GBX_ONE};
    gbx_vec3 offset = gbx_vec3_subtract(options->position, ears.position);
    if (gbx_max(gbx_abs(offset.x), gbx_abs(offset.z)) >= options->far) return (gbx_vec2){0, 0};
    gbx_fixed distance = gbx_vec3_length(offset);
    gbx_fixed gain = attenuation(distance, options->near, options->far);
    if (gain == 0) return (gbx_vec2){0, 0};
    /* Within `near` it drifts to the middle, so that passing through it is no jump. */
    gbx_fixed pan =
        gbx_div(gbx_vec3_dot(offset, ears.right), gbx_max(gbx_max(distance, options->near), 1));
    pan = gbx_clamp(pan, -GBX_ONE, GBX_ONE);
    /* The power is the same wherever it is panned. */
    const gbx_fixed degrees = 45 * (GBX_ONE + pan);
    return (gbx_vec2){gbx_mul(gain, gbx_cos(degrees)), gbx_mul(gain, gbx_sin(degrees))};
}

void gbx_mix(gbx_audio_playback *playback, gbx_role role, const gbx_sound_options *options)
{
    gbx_fixed volume =
        gbx_mul(gbx_clamp(options->volume, 0, GBX_ONE), gbx_mul(master, roles[role]));
    gbx_vec2 shares = options->spatial ? place(options) : (gbx_vec2){GBX_ONE, GBX_ONE};
    playback->left = to_hardware(gbx_mul(volume, shares.x));
    playback->right = to_hardware(gbx_mul(volume, shares.y));
    playback->pitch = (uint16_t)gbx_clamp(options->pitch, GBX_ONE / 16, 4 * GBX_ONE);
}
