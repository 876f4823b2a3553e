#include <greybox/menu.h>

#include "formats/typeface.h"
#include "tools/cook/images/checks.h"
#include "tools/import/font.h"
#include "tools/project/wording.h"

enum { LAYOUTS, RECTANGLES, TEXTS, GLYPHS, BUDGET_COUNT };
static const char *const budget_names[] = {"layouts", "rectangles", "texts", "glyphs"};

static const char *font_of(const gbx_scene_node *actor)
{
    const gbx_reference *font = gbx_built_in_reference(actor, "Text", GBX_KIND_font);
    return font ? font->asset : GBX_DEFAULT_FONT;
}

bool gbx_uses_default_font(const gbx_scene *scene)
{
    for (guint i = 0; i < scene->actors->len; i++)
        if (gbx_scene_node_built_in(scene->actors->pdata[i], "Text") &&
            g_str_equal(font_of(scene->actors->pdata[i]), GBX_DEFAULT_FONT))
            return true;
    return false;
}

static void list_character(GString *list, gunichar character)
{
    enum { MOST_LISTED_BYTES = 120 };
    char letter[8] = "";
    if (g_unichar_isgraph(character)) g_unichar_to_utf8(character, letter);
    g_autofree char *item = g_strdup_printf("\"%s\" (U+%04X)", letter, character);
    if (strstr(list->str, item) || g_str_has_suffix(list->str, "more")) return;
    if (list->len > MOST_LISTED_BYTES)
        g_string_append(list, " and more");
    else
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", item);
}

/* Returns how many glyphs it draws. */
static guint check_text(gbx_bank *bank, const gbx_scene *scene, const gbx_scene_node *actor,
                        const char *text, gbx_report *report)
{
    guint16 id = gbx_bank_id(bank, GBX_KIND_font, font_of(actor), report);
    if (!id || !g_utf8_validate(text, -1, NULL)) return 0;
    g_autoptr(GString) missing = g_string_new(NULL);
    guint count = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar character = g_utf8_get_char(text);
        const gbx_glyph *glyph = gbx_find_glyph(gbx_bank_entry_data(bank, id), character);
        if (character <= ' ') continue;
        if (!glyph) list_character(missing, character);
        count += !glyph || glyph->width;
    }
    if (missing->len)
        gbx_report_add(report, GBX_WARNING,
                       "%s: actor \"%s\": %s has no glyph for %s, so a question mark will show; "
                       "give the Text a font that has",
                       scene->path, actor->path, font_of(actor), missing->str);
    return count;
}

/* Scaled and tiled images may take more, which is counted as the game runs. */
static guint rectangles_of(const gbx_scene_node *actor)
{
    const gbx_image *image = gbx_scene_node_built_in(actor, "Image");
    guint count = gbx_scene_node_built_in(actor, "ProgressBar") ? 2 : 0;
    if (!image || !image->enabled) return count;
    guint parts[2] = {1, 1}, given = image->borders.count;
    for (guint side = 0;
         given && gbx_built_in_reference(actor, "Image", GBX_KIND_image) && side < 4; side++)
        parts[side % 2] += image->borders.items[side < given ? side : side % 2 % given] > 0;
    return count + parts[0] * parts[1];
}

static bool is_on_a_canvas(const gbx_scene *scene, const gbx_scene_node *actor)
{
    while (!gbx_scene_node_built_in(actor, "Canvas") && actor->parent >= 0)
        actor = scene->actors->pdata[actor->parent];
    return gbx_scene_node_built_in(actor, "Canvas") != NULL;
}

static void check_budgets(const gbx_scene *scene, gbx_hud_budget budget, const guint *at_start,
                          const guint *in_all, gbx_report *report)
{
    const guint limits[] = {budget.layouts, budget.rectangles, budget.texts, budget.glyphs};
    for (int i = 0; i < BUDGET_COUNT; i++) {
        if (in_all[i] <= limits[i]) continue;
        bool certain = at_start[i] > limits[i];
        gbx_report_add(report, certain ? GBX_PROBLEM : GBX_WARNING,
                       "%s: its HUD needs %u %s%s, and the budget is %u; raise \"%s\" under "
                       "\"hud\" in " GBX_PROJECT_FILE,
                       scene->path, certain ? at_start[i] : in_all[i], budget_names[i],
                       certain ? "" : " if all of it shows at once", limits[i], budget_names[i]);
    }
}

static bool is_in_a_list(const gbx_scene *scene, const gbx_scene_node *actor)
{
    while (actor->parent >= 0)
        if (gbx_scene_node_built_in(actor = scene->actors->pdata[actor->parent], "List"))
            return true;
    return false;
}

void gbx_check_hud(gbx_bank *bank, const gbx_scene *scene, gbx_report *report)
{
    guint at_start[BUDGET_COUNT] = {0}, in_all[BUDGET_COUNT] = {0};
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[i];
        if (!gbx_scene_node_built_in(actor, "Rect") && !gbx_scene_node_built_in(actor, "Canvas"))
            continue;
        if (!scene->is_prefab && !is_on_a_canvas(scene, actor))
            gbx_report_add(report, GBX_PROBLEM,
                           "%s: actor \"%s\": its Rect has no Canvas above it, and would not show; "
                           "make it a child of an actor that has one",
                           scene->path, actor->path);
        const gbx_text *text = gbx_scene_node_built_in(actor, "Text");
        const guint glyphs = text ? check_text(bank, scene, actor, text->text, report) : 0;
        const guint needs[] = {1, rectangles_of(actor), text != NULL, glyphs};
        for (int kind = 0; kind < BUDGET_COUNT; kind++) {
            /* What a list has scrolled out of sight is not painted. */
            bool may_be_hidden =
                (kind == RECTANGLES || kind == GLYPHS) && is_in_a_list(scene, actor);
            in_all[kind] += needs[kind];
            if (gbx_scene_node_is_active(scene, actor) && !may_be_hidden)
                at_start[kind] += needs[kind];
        }
    }
    check_budgets(scene, bank->project->settings.hud, at_start, in_all, report);
}

static bool is_in_any(const GPtrArray *fonts, gunichar character)
{
    for (guint i = 0; i < fonts->len; i++)
        if (gbx_find_glyph(fonts->pdata[i], character)) return true;
    return false;
}

void gbx_check_script_wording(const gbx_bank *bank, gbx_report *report)
{
    g_autoptr(GPtrArray) fonts = g_ptr_array_new();
    for (guint id = 0; id < bank->entries->len; id++)
        if (gbx_bank_at(bank, id)->kind == GBX_ENTRY_TYPEFACE)
            g_ptr_array_add(fonts, (gpointer)gbx_bank_entry_data(bank, id));
    if (fonts->len == 0) return;
    g_autoptr(GHashTable) scripts = gbx_script_wording(bank->project);
    g_autoptr(GList) paths = g_list_sort(g_hash_table_get_keys(scripts), (GCompareFunc)g_strcmp0);
    for (const GList *path = paths; path; path = path->next) {
        g_autoptr(GString) missing = g_string_new(NULL);
        for (const char *at = g_hash_table_lookup(scripts, path->data); *at;
             at = g_utf8_next_char(at))
            if (g_utf8_get_char(at) > '~' && !is_in_any(fonts, g_utf8_get_char(at)))
                list_character(missing, g_utf8_get_char(at));
        if (missing->len)
            gbx_report_add(report, GBX_WARNING,
                           "%s: none of the game's fonts has a glyph for %s, so a Text would show "
                           "a question mark; add a font that has",
                           (const char *)path->data, missing->str);
    }
}
