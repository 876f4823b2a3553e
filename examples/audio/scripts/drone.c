/* Circles the stage, so that its hum pans and fades, and bends the hum as it nears and leaves. */
#include <greybox/greybox.h>

#define Drone_FIELDS(PROP, STATE)                             \
    PROP(fixed, speed, GBX_FX(60), .tip = "Degrees a second") \
    PROP(fixed, radius, GBX_FX(3.2))                          \
    STATE(gbx_fixed angle)
GBX_COMPONENT(Drone);

static void drone_tick(Drone *drone, gbx_actor self)
{
    drone->angle = gbx_wrap_degrees(drone->angle + gbx_mul(drone->speed, gbx_dt()));
    gbx_fixed sine = gbx_sin(drone->angle), cosine = gbx_cos(drone->angle);
    gbx_set_position(self, (gbx_vec3){gbx_mul(sine, drone->radius), GBX_FX(1.4),
                                      gbx_mul(cosine, drone->radius)});
    gbx_get(self, gbx_audio_source)->pitch = GBX_ONE + sine / 16;
}

GBX_DEFINE(Drone, .needs = "AudioSource", .tick = drone_tick);
