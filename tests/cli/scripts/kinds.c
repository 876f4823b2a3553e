/* Logs a property of every kind. */
#include <greybox/greybox.h>

#define Kinds_FIELDS(PROP, STATE)                                                        \
    PROP(bool, flag, true)                                                               \
    PROP(fixed, speed, GBX_FX(1.5), .min = GBX_FX(0.1), .max = GBX_FX(8), .was = "rate") \
    PROP(enum, gear, 1, .choices = "slow, fast, flat out")                               \
    STATE(int32_t untouched)                                                             \
    PROP(int, count, 3, .min = 1)                                                        \
    PROP(vec3, offset, GBX_VEC3(0, 1, -2))                                               \
    PROP(string, label, "none")                                                          \
    PROP(color, tint, GBX_RGB(255, 128, 0))                                              \
    PROP(model, shape, GBX_NONE)                                                         \
    PROP(actor, target, GBX_NONE)                                                        \
    PROP(actor, lamp, GBX_NONE, .needs = "Light")
GBX_COMPONENT(Kinds);

static void kinds_begin(Kinds *kinds, gbx_actor self)
{
    (void)self;
    gbx_log("%d %s %d %d %d", kinds->flag, GBX_SHOW(kinds->speed), kinds->gear,
            (int)kinds->untouched, (int)kinds->count);
    gbx_log("%s %s %s '%s' %02x%02x%02x %s", GBX_SHOW(kinds->offset.x), GBX_SHOW(kinds->offset.y),
            GBX_SHOW(kinds->offset.z), kinds->label, kinds->tint.r, kinds->tint.g, kinds->tint.b,
            kinds->shape.id ? "model" : "nothing");
    gbx_log("%s/%s %s", gbx_name(gbx_parent(kinds->target)), gbx_name(kinds->target),
            gbx_name(kinds->lamp));
}

GBX_DEFINE(Kinds, .begin = kinds_begin);
