#include "hud.h"

#include "hero.h"

#define Hud_FIELDS(PROP, STATE)                              \
    PROP(string, title, "", .tip = "Announced at the start") \
    PROP(actor, hearts, GBX_NONE)                            \
    PROP(actor, embers, GBX_NONE, .needs = "Text")           \
    PROP(actor, banner, GBX_NONE, .needs = "Text")           \
    PROP(actor, hint, GBX_NONE, .needs = "Text")             \
    STATE(gbx_fixed banner_seconds, hint_seconds)            \
    STATE(int32_t embers_shown)
GBX_COMPONENT(Hud);

enum { FULL_HEART = 4, EMPTY_HEART = 5 }; /* frames of icons.png */

void hud_announce(const char *text)
{
    GBX_EACH (Hud, hud) {
        gbx_text_set(hud->banner, "%s", text);
        hud->banner_seconds = GBX_FX(2.3);
    }
}

void hud_hint(const char *text)
{
    GBX_EACH (Hud, hud) {
        gbx_text_set(hud->hint, "%s", text);
        hud->hint_seconds = GBX_FX(2.8);
    }
}

static void begin(Hud *hud, gbx_actor self)
{
    hud_announce(hud->title);
}

static void tick(Hud *hud, gbx_actor self)
{
    const Hero *hero = the_hero();
    gbx_actor heart = gbx_first_child(hud->hearts);
    for (int32_t i = 0; i < MOST_HEARTS; i++, heart = gbx_next_sibling(heart))
        gbx_get(heart, gbx_image)->frame = i < hero->hearts ? FULL_HEART : EMPTY_HEART;

    const int32_t embers = journey.embers + hero->embers;
    if (embers != hud->embers_shown) gbx_text_set(hud->embers, "%d", embers);
    hud->embers_shown = embers;

    gbx_get(hud->banner, gbx_text)->enabled = count_down(&hud->banner_seconds);
    gbx_get(hud->hint, gbx_text)->enabled = count_down(&hud->hint_seconds);
}

static void paused_tick(Hud *hud, gbx_actor self)
{
    gbx_get(hud->banner, gbx_text)->enabled = gbx_get(hud->hint, gbx_text)->enabled = false;
}

GBX_DEFINE(Hud, .begin = begin, .tick = tick, .paused_tick = paused_tick);
