/* What the manual's fragments of C take for granted. */
#include <greybox/greybox.h>

extern gbx_actor self, door, score, health, crate;
extern gbx_vec3 eye, target, muzzle;
extern gbx_hit hit;
extern bool moving;
extern int points;
extern const gbx_sound SOUND_COIN;
extern const gbx_scene_id SCENE_CAVE, SCENE_TITLE, SCENE_RACE;

void kick_up_dust(void);
void raise_dust(gbx_actor actor);

#define Coin_FIELDS(PROP, STATE)
GBX_COMPONENT(Coin);
#define Menu_FIELDS(PROP, STATE)
GBX_COMPONENT(Menu);
#define Marker_FIELDS(PROP, STATE) PROP(color, color, GBX_WHITE)
GBX_COMPONENT(Marker);
#define Hero_FIELDS(PROP, STATE) \
    PROP(fixed, turn_speed, 0)   \
    STATE(gbx_fixed turn)
GBX_COMPONENT(Hero);
#define Vase_FIELDS(PROP, STATE) PROP(fixed, strength, 0)
GBX_COMPONENT(Vase);
