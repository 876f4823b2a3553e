#include "game.h"

GBX_PERSISTENT progress journey;
GBX_PERSISTENT options chosen = {.music = LOUDEST, .effects = LOUDEST, .rumbles = true};

void travel_on(void)
{
    const gbx_scene_id stops[LEVEL_COUNT + 1] = {SCENE_RUINS, SCENE_DEEP, SCENE_PASS, SCENE_ENDING};
    gbx_fade_to_scene(stops[journey.level], GBX_FX(0.4));
}

void apply_options(void)
{
    gbx_set_role_volume(GBX_ROLE_MUSIC, gbx_from_int(chosen.music) / LOUDEST);
    gbx_set_role_volume(GBX_ROLE_EFFECT, gbx_from_int(chosen.effects) / LOUDEST);
}
