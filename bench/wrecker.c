#include <greybox/greybox.h>

#define Wrecker_FIELDS(PROP, STATE) \
    PROP(int, marks, 0)             \
    PROP(int, pieces, 0)            \
    PROP(bool, dents, false)
GBX_COMPONENT(Wrecker);

static void begin(Wrecker *wrecker, gbx_actor self)
{
    for (int i = 0; i < wrecker->marks; i++)
        gbx_mark(self, gbx_to_world(self, (gbx_vec3){(i - 1) * GBX_FX(0.3), GBX_FX(0.5), 0}),
                 gbx_up(self), (gbx_mark_style){0});
    if (wrecker->pieces)
        gbx_shatter(self, gbx_world_position(self), (gbx_shatter_style){.pieces = wrecker->pieces});
}

static void tick(Wrecker *wrecker, gbx_actor self)
{
    if (!wrecker->dents) return;
    gbx_undent(self);
    gbx_dent(self, gbx_to_world(self, GBX_VEC3(0, 0, -0.5)), GBX_VEC3(0, 0, 0.2), GBX_FX(0.45));
}

GBX_DEFINE(Wrecker, .begin = begin, .tick = tick);
