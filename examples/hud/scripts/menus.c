/* The pause menu, and a scrolling list that code fills. */
#include <assets.h>
#include <greybox/greybox.h>

static const struct {
    const char *name, *hint;
} languages[] = {
    {"English", "Night is coming. Gather the gems, but keep near the fire. START pauses."},
    {"Español", "¿Ya anochece? Reúne las gemas, pero no te alejes del fuego."},
    {"Français", "Déjà la nuit ! Ramasse les gemmes, mais reste près du feu."},
    {"Deutsch", "Es wird dunkel. Sammle die Schätze, doch bleib in der Nähe des Feuers."},
    {"Português", "Já é noite. Apanha as joias, mas não te afastes da fogueira."},
    {"Svenska", "Natten kommer. Samla ädelstenarna, men håll dig nära elden."},
    {"Polski", "Nadchodzi noc. Zbierz klejnoty, ale trzymaj się blisko ognia."},
};
enum { LANGUAGE_COUNT = sizeof languages / sizeof *languages };

#define Menus_FIELDS(PROP, STATE)                       \
    PROP(actor, pause, GBX_NONE, .needs = "Canvas")     \
    PROP(actor, languages, GBX_NONE, .needs = "Canvas") \
    STATE(gbx_actor choices[LANGUAGE_COUNT])
GBX_COMPONENT(Menus);

static void menus_begin(Menus *menus, gbx_actor self)
{
    (void)self;
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        menus->choices[i] = gbx_spawn_prefab(PREFAB_ITEM, gbx_find("Choices"));
        gbx_text_set(menus->choices[i], "%s", languages[i].name);
    }
}

static void set_paused(const Menus *menus, bool paused)
{
    gbx_set_paused(paused);
    gbx_set_active(menus->pause, paused);
    gbx_set_active(menus->languages, false);
}

static void menus_tick(Menus *menus, gbx_actor self)
{
    (void)self;
    if (gbx_pressed(GBX_PAD_1, GBX_START)) set_paused(menus, true);
}

static void toggle_map(void)
{
    gbx_actor overhead = gbx_find("Overhead");
    gbx_set_active(overhead, !gbx_is_active(overhead));
    gbx_text_set(gbx_find("Map"), "Map: %s", gbx_is_active(overhead) ? "on" : "off");
}

static void menus_paused_tick(Menus *menus, gbx_actor self)
{
    (void)self;
    if (gbx_pressed(GBX_PAD_1, GBX_START) || gbx_clicked(gbx_find("Resume")))
        set_paused(menus, false);
    if (gbx_clicked(gbx_find("Language"))) gbx_set_active(menus->languages, true);
    if (gbx_clicked(gbx_find("Map"))) toggle_map();
    if (gbx_clicked(gbx_find("Restart"))) gbx_fade_to_scene(SCENE_GLADE, GBX_FX(0.4));

    if (gbx_pressed(GBX_PAD_1, GBX_CIRCLE)) gbx_set_active(menus->languages, false);
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        if (!gbx_clicked(menus->choices[i])) continue;
        gbx_text_set(gbx_find("Hint"), "%s", languages[i].hint);
        gbx_set_active(menus->languages, false);
    }
}

GBX_DEFINE(Menus, .begin = menus_begin, .tick = menus_tick, .paused_tick = menus_paused_tick);
