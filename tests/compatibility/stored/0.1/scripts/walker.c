/* Walks while up is held, saves its place at cross, and loads it at circle. */
#include <greybox/greybox.h>

#define Walker_FIELDS(PROP, STATE)               \
    PROP(fixed, speed, GBX_FX(1), .min = 0)      \
    PROP(actor, goal, GBX_NONE, .needs = "Body") \
    STATE(bool loading)
GBX_COMPONENT(Walker);

static const gbx_save_file file = {.name = "BASLUS-90001STORED", .title = "Stored", .version = 3};

static void walker_tick(Walker *walker, gbx_actor self)
{
    gbx_vec3 place = gbx_position(self);
    if (gbx_held(GBX_PAD_1, GBX_DPAD_UP)) place.z += gbx_mul(walker->speed, gbx_dt());
    gbx_set_position(self, place);
    if (gbx_pressed(GBX_PAD_1, GBX_CROSS)) gbx_card_write(GBX_CARD_1, &file, &place, sizeof place);
    if (gbx_pressed(GBX_PAD_1, GBX_CIRCLE)) walker->loading = gbx_card_read(GBX_CARD_1, file.name);
    if (!walker->loading || gbx_card_status() != GBX_CARD_OK) return;
    walker->loading = false;
    gbx_set_position(self, *(const gbx_vec3 *)gbx_card_save().data);
    gbx_log("loaded version %u", gbx_card_save().version);
}
GBX_DEFINE(Walker, .tick = walker_tick);
