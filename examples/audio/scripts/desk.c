/* The mixing desk: four sliders, and buttons that make sounds. */
#include <assets.h>
#include <greybox/greybox.h>

enum { MUSIC, EFFECTS, AMBIENCE, REVERB, SLIDER_COUNT };

#define Desk_FIELDS(PROP, STATE) \
    STATE(int32_t chosen)        \
    STATE(uint32_t chimes)       \
    STATE(gbx_fixed levels[SLIDER_COUNT])
GBX_COMPONENT(Desk);

static void desk_begin(Desk *desk, gbx_actor self)
{
    (void)self;
    desk->levels[MUSIC] = desk->levels[EFFECTS] = desk->levels[AMBIENCE] = GBX_FX(0.7);
    desk->levels[REVERB] = GBX_FX(0.3);
}

static void work_sliders(Desk *desk)
{
    if (gbx_pressed(GBX_PAD_1, GBX_DPAD_DOWN)) desk->chosen = (desk->chosen + 1) % SLIDER_COUNT;
    if (gbx_pressed(GBX_PAD_1, GBX_DPAD_UP))
        desk->chosen = (desk->chosen + SLIDER_COUNT - 1) % SLIDER_COUNT;
    gbx_fixed *level = &desk->levels[desk->chosen];
    *level = gbx_clamp(*level + gbx_mul(gbx_direction(GBX_PAD_1).x, gbx_dt()), 0, GBX_ONE);

    gbx_set_role_volume(GBX_ROLE_MUSIC, desk->levels[MUSIC]);
    gbx_set_role_volume(GBX_ROLE_EFFECT, desk->levels[EFFECTS]);
    gbx_set_role_volume(GBX_ROLE_AMBIENCE, desk->levels[AMBIENCE]);
    gbx_set_reverb_depth(desk->levels[REVERB]);
}

static void show_sliders(const Desk *desk)
{
    gbx_actor row = gbx_first_child(gbx_find("Panel"));
    for (int i = 0; i < SLIDER_COUNT; i++, row = gbx_next_sibling(row)) {
        gbx_get(row, gbx_text)->color = i == desk->chosen ? GBX_WHITE : GBX_RGB(140, 140, 180);
        gbx_get(gbx_first_child(row), gbx_progress_bar)->value = desk->levels[i];
    }
}

/* One recording, up a pentatonic scale. */
static void chime(Desk *desk)
{
    static const gbx_fixed scale[] = {GBX_FX(1), GBX_FX(1.189), GBX_FX(1.335), GBX_FX(1.498),
                                      GBX_FX(1.782)};
    gbx_fixed pitch = scale[desk->chimes++ % (sizeof scale / sizeof *scale)];
    gbx_play_sound(SOUND_CHIME, &(gbx_sound_options){.volume = GBX_FX(0.6), .pitch = pitch});
}

static void toss(void)
{
    gbx_fixed speed = GBX_FX(4.5);
    for (gbx_actor ball = gbx_find_tagged("ball"); gbx_alive(ball);
         ball = gbx_next_tagged("ball", ball), speed += GBX_ONE)
        if (gbx_position(ball).y < GBX_ONE) gbx_body_set_velocity(ball, (gbx_vec3){0, speed, 0});
}

static void switch_music(const char *name, const char *other)
{
    gbx_audio_source *music = gbx_get(gbx_find(name), gbx_audio_source);
    gbx_audio_stop(gbx_get(gbx_find(other), gbx_audio_source));
    if (gbx_audio_is_playing(music))
        gbx_audio_stop(music);
    else
        gbx_audio_play(music);
}

static void desk_tick(Desk *desk, gbx_actor self)
{
    (void)self;
    work_sliders(desk);
    show_sliders(desk);
    if (gbx_pressed(GBX_PAD_1, GBX_CROSS)) chime(desk);
    if (gbx_pressed(GBX_PAD_1, GBX_SQUARE)) toss();
    if (gbx_pressed(GBX_PAD_1, GBX_TRIANGLE)) switch_music("Theme", "Song");
    if (gbx_pressed(GBX_PAD_1, GBX_CIRCLE)) switch_music("Song", "Theme");
}

GBX_DEFINE(Desk, .begin = desk_begin, .tick = desk_tick);
