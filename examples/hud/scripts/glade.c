/* The scene's script: plants the glade, runs the game, and keeps the HUD up to date. */
#include <assets.h>
#include <greybox/greybox.h>

enum { PINES = 44, GEMS = 8 };

#define Glade_FIELDS(PROP, STATE)                    \
    PROP(prefab, pine, GBX_NONE)                     \
    PROP(prefab, gem, GBX_NONE)                      \
    STATE(gbx_actor wanderer, warmth, count, clouds) \
    STATE(int32_t gathered)
GBX_COMPONENT(Glade);

static gbx_actor plant(gbx_prefab prefab, int32_t number, int32_t of, gbx_fixed near, gbx_fixed far)
{
    gbx_fixed angle = GBX_FX(360) * number / of + gbx_random_between(0, GBX_FX(6));
    gbx_fixed distance = gbx_random_between(near, far);
    gbx_actor planted = gbx_spawn_prefab(prefab, GBX_NO_ACTOR);
    gbx_set_position(planted, (gbx_vec3){gbx_mul(gbx_sin(angle), distance), 0,
                                         gbx_mul(gbx_cos(angle), distance)});
    return planted;
}

static void glade_begin(Glade *glade, gbx_actor self)
{
    (void)self;
    glade->wanderer = gbx_find("Wanderer");
    glade->warmth = gbx_find("Warmth");
    glade->count = gbx_find("Count");
    glade->clouds = gbx_find("Clouds");
    for (int32_t i = 0; i < GEMS; i++) plant(glade->gem, i, GEMS, GBX_FX(3), GBX_FX(5.5));
    /* The camera stays to the south, so that side is left open, as is the view to the north. */
    for (int32_t i = 0; i < PINES; i++) {
        int32_t side = i % 2 ? 1 : -1;
        gbx_actor pine = plant(glade->pine, side * (3 + i / 2), 80, GBX_FX(7.5), GBX_FX(15));
        gbx_sprite *sprite = gbx_get(pine, gbx_sprite);
        sprite->frame = gbx_random_between(0, 1);
        sprite->size.y = gbx_random_between(GBX_FX(3), GBX_FX(5));
    }
}

static void sparkle(gbx_vec3 place)
{
    gbx_particle_emitter stars = gbx_particle_defaults();
    stars.image = IMAGE_GLOWS;
    stars.region = (gbx_region){0, 16, 16, 16};
    stars.frames = 4;
    stars.blend = GBX_BLEND_ADD;
    stars.color = GBX_RGB(160, 240, 255);
    stars.end_color = GBX_RGB(0, 32, 128);
    stars.size = GBX_FX(0.35);
    stars.spread = GBX_FX(60);
    stars.speed = GBX_FX(3.5);
    stars.speed_spread = GBX_FX(0.5);
    stars.gravity = GBX_VEC3(0, -5, 0);
    gbx_particles_burst_at(&stars, gbx_vec3_add(place, GBX_VEC3(0, 0.5, 0)), 24);
}

static void glade_tick(Glade *glade, gbx_actor self)
{
    (void)self;
    gbx_vec3 place = gbx_position(glade->wanderer);
    GBX_EACH_TAGGED ("gem", gem) {
        if (gbx_vec3_distance(gbx_position(gem), place) > GBX_FX(0.7)) continue;
        sparkle(gbx_position(gem));
        gbx_destroy(gem);
        glade->gathered++;
    }
    gbx_text_set(glade->count, "%d/%d", (int)glade->gathered, GEMS);

    gbx_progress_bar *warmth = gbx_get(glade->warmth, gbx_progress_bar);
    gbx_fixed change = gbx_vec3_length(place) < GBX_FX(2.2) ? gbx_dt() / 2 : -gbx_dt() / 10;
    warmth->value = gbx_clamp(warmth->value + change, 0, GBX_ONE);
    if (warmth->value == 0) gbx_fade_to_scene(SCENE_GLADE, GBX_ONE);
    gbx_rotate(glade->clouds, (gbx_vec3){0, gbx_dt() / 2, 0});
}

GBX_DEFINE(Glade, .begin = glade_begin, .tick = glade_tick);
