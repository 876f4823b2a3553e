/* What all the scripts share: the player's progress and options. */
#pragma once

#include <assets.h>
#include <greybox/greybox.h>

enum { LEVEL_COUNT = 3, LOUDEST = 8 };

/** Of the sea, the rivers and the lava alike. */
#define WATER_LEVEL GBX_FX(-0.5)

typedef struct {
    int32_t level; /* how many beacons are lit */
    int32_t embers, seconds;
} progress;

typedef struct {
    uint8_t music, effects; /* up to LOUDEST */
    bool rumbles, inverts_camera;
} options;

/** As of the running level's start. */
extern progress journey;
extern options chosen;

/** Fades to the level that the journey has reached, or to the ending. */
void travel_on(void);

/** Tells the mixer what was chosen. */
void apply_options(void);

/** For a hook's `seconds -= gbx_dt()`, stopping at zero. True while any are left. */
static inline bool count_down(gbx_fixed *seconds)
{
    *seconds = gbx_approach(*seconds, 0, gbx_dt());
    return *seconds > 0;
}

static inline gbx_vec3 above(gbx_vec3 point, gbx_fixed height)
{
    return (gbx_vec3){point.x, point.y + height, point.z};
}
