/* Lets a menu, a sprite's clip and particles feed back into the game. */
#include <greybox/greybox.h>

#define Chooser_FIELDS(PROP, STATE) STATE(int32_t seen)
GBX_COMPONENT(Chooser);

static void chooser_tick(Chooser *chooser, gbx_actor self)
{
    for (gbx_sprite_event event; gbx_sprite_next_event(self, &event);)
        chooser->seen += gbx_particles_burst(self, 60);
    chooser->seen += gbx_particles_alive(self) + gbx_hud_box_of(gbx_focused_button()).y;
    gbx_actor clicked = gbx_clicked_button();
    if (!gbx_alive(clicked)) return;
    gbx_text_set(clicked, "%d", (int)chooser->seen);
    gbx_log("chose %s at %d", gbx_name(clicked), (int)chooser->seen);
}

GBX_DEFINE(Chooser, .tick = chooser_tick);
