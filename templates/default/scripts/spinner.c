#include <greybox/greybox.h>

/* A component's fields. Scenes can set each PROP. */
#define Spinner_FIELDS(PROP, STATE) \
    PROP(fixed, speed, GBX_FX(90), .tip = "Degrees a second about Y")
GBX_COMPONENT(Spinner);

/* Runs 60 times a second for every actor that has a Spinner. */
static void spinner_tick(Spinner *spinner, gbx_actor self)
{
    gbx_rotate(self, (gbx_vec3){.y = gbx_mul(spinner->speed, gbx_dt())});
}

GBX_DEFINE(Spinner, .tick = spinner_tick);
