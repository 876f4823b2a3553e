/* Does one kind of damage to its own actor, at each of some points, and logs what came of it. */
#include <greybox/greybox.h>

#define Vandal_FIELDS(PROP, STATE)                                           \
    PROP(array(vec3, 8), dents, GBX_NONE)                                    \
    PROP(array(vec3, 8), marks, GBX_NONE)                                    \
    PROP(enum, shape, 0, .choices = "ring,crack")                            \
    PROP(fixed, radius, GBX_FX(0.6))                                         \
    PROP(int, sparks, 0)                                                     \
    PROP(int, pieces, 0)                                                     \
    PROP(int, wait, 0, .tip = "Ticks before it starts")                      \
    PROP(enum, then, 0, .choices = "nothing,turn,swap,undent,destroy,clear") \
    PROP(fixed, turn, 0)                                                     \
    PROP(model, other, GBX_NONE)                                             \
    STATE(int32_t ticks)
GBX_COMPONENT(Vandal);

static void strike(const Vandal *vandal, gbx_actor self)
{
    const gbx_vec3 front = GBX_VEC3(0, 0, -1), place = gbx_world_position(self);
    for (uint32_t i = 0; i < vandal->marks.count; i++)
        gbx_mark(self, vandal->marks.items[i], front,
                 (gbx_mark_style){vandal->shape, GBX_FX(0.25), GBX_RGB(0, 255, 0)});
    for (uint32_t i = 0; i < vandal->dents.count; i++)
        gbx_log("%s dent %d", gbx_name(self),
                gbx_dent(self, vandal->dents.items[i], GBX_VEC3(0, 0, 0.3), vandal->radius));
    if (vandal->sparks)
        gbx_log("sparks %d", (int)gbx_sparks(place, GBX_VEC3(1, 0, 0), vandal->sparks, GBX_WHITE));
    if (vandal->pieces)
        gbx_log("pieces %d", (int)gbx_shatter(self, place, (gbx_shatter_style){vandal->pieces}));
}

static void tick(Vandal *vandal, gbx_actor self)
{
    enum { TURN = 1, SWAP, UNDENT, DESTROY, CLEAR };
    const int32_t ticks = vandal->ticks++ - vandal->wait;
    if (ticks == 0) strike(vandal, self);
    if (ticks == 1 && vandal->then == TURN) gbx_rotate(self, (gbx_vec3){0, vandal->turn, 0});
    if (ticks == 1 && vandal->then == SWAP) gbx_get(self, gbx_mesh)->model = vandal->other;
    if (ticks == 1 && vandal->then == UNDENT) gbx_undent(self);
    if (ticks == 1 && vandal->then == DESTROY) gbx_destroy(self);
    if (ticks == 1 && vandal->then == CLEAR) gbx_clear_marks(self);
    if (ticks == 2)
        gbx_log("%s is %d %u", gbx_name(self), gbx_is_dented(self), (unsigned)gbx_mark_count(self));
}

GBX_DEFINE(Vandal, .tick = tick);
