/* The fox. A level has one. */
#pragma once

#include "game.h"

enum { MOST_HEARTS = 4 };

#define Hero_FIELDS(PROP, STATE)                                                            \
    PROP(fixed, speed, GBX_FX(6.5), .tip = "Metres a second")                               \
    STATE(int32_t hearts, embers)                                                           \
    STATE(gbx_vec3 checkpoint)                                                              \
    STATE(gbx_fixed spinning, reeling, shielded) /* seconds left of each */                 \
    STATE(gbx_fixed footing, jump_wish)          /* forgive a jump that is late or early */ \
    STATE(gbx_sequence rescue)                                                              \
    STATE(bool has_won)
GBX_COMPONENT(Hero);

static inline Hero *the_hero(void)
{
    GBX_EACH (Hero, hero) return hero;
    return NULL;
}

/** The middle of his body. */
gbx_vec3 hero_center(void);

/** Whether his spinning tail reaches that point. */
bool hero_strikes(gbx_vec3 point);

/** Takes a heart and throws him back, unless he has just lost one. */
void hero_hurt(gbx_vec3 from);
