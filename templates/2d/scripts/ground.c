#include "ground.h"

#include <assets.h>

static const gbx_fixed TILE = GBX_FX(16), HALF_A_FOOT = GBX_FX(4);

bool land_on_ground(gbx_vec3 from, gbx_vec3 *to)
{
    GBX_EACH (Ground, ground) {
        const gbx_vec3 corner = gbx_world_position(gbx_owner(ground));
        const gbx_fixed along = to->x - corner.x;
        if (from.y < corner.y || to->y > corner.y || along < -HALF_A_FOOT ||
            along > ground->tiles * TILE + HALF_A_FOOT)
            continue;
        to->y = corner.y;
        return true;
    }
    return false;
}

/* The scene's "spawn_allowance" must have room for every tile. */
static void ground_begin(Ground *ground, gbx_actor self)
{
    for (int i = 0; i < ground->tiles; i++)
        gbx_set_position(gbx_spawn_prefab(PREFAB_TILE, self), (gbx_vec3){.x = i * TILE});
}

GBX_DEFINE(Ground, .begin = ground_begin, .roots = GBX_ON_2D);
