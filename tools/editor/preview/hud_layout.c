#include "tools/editor/preview/hud_layout.h"

#include <greybox/menu.h>

#include "tools/base/containers.h"
#include "tools/base/fixed.h"

typedef struct {
    const gbx_workspace *work;
    gbx_stage *stage;
    GHashTable *fonts;
    GArray *places;
} laying_out;

static void free_font(gpointer font)
{
    if (font) gbx_source_font_free(font);
}

GHashTable *gbx_font_store_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_font);
}

static const gbx_source_font *font_of(const laying_out *job, const gbx_component *text)
{
    enum { PAST_LATIN = 0x180 };
    const gbx_reference *named = gbx_component_reference(text, "font");
    const char *asset = named ? named->asset : GBX_DEFAULT_FONT;
    const gbx_asset_settings settings = gbx_project_asset_settings(job->work->project, asset);
    g_autoptr(GString) characters = g_string_new(settings.characters);
    g_autofree char *key = g_strdup_printf("%s %d %s", asset, settings.font_size, characters->str);
    if (!g_hash_table_contains(job->fonts, key)) {
        for (gunichar each = ' '; each < PAST_LATIN; each++)
            g_string_append_unichar(characters, each);
        g_autofree char *file = g_str_has_prefix(asset, "builtin:")
                                    ? g_strdup(asset)
                                    : g_canonicalize_filename(asset, job->work->folder);
        g_hash_table_insert(
            job->fonts, g_strdup(key),
            gbx_import_font(file, &(gbx_font_request){settings.font_size, true, characters->str},
                            NULL));
    }
    return g_hash_table_lookup(job->fonts, key);
}

static int advance_of(const gbx_source_font *font, const char *character)
{
    const gbx_glyph_picture *glyph = gbx_glyph_of(font, g_utf8_get_char(character));
    if (!glyph) glyph = gbx_glyph_of(font, '?');
    return glyph ? glyph->advance : 0;
}

int gbx_line_width(const gbx_source_font *font, const char *line)
{
    int width = 0;
    for (; *line; line = g_utf8_next_char(line)) width += advance_of(font, line);
    return width;
}

GStrv gbx_text_lines(const gbx_source_font *font, const gbx_text *text, int width)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    g_autofree char *valid = g_utf8_make_valid(text->text, -1);
    for (const char *start = valid; *start;) {
        const char *at = start, *last_break = NULL;
        for (int used = 0; *at && *at != '\n'; at = g_utf8_next_char(at)) {
            used += advance_of(font, at);
            if (text->wrap && width > 0 && used > width && at != start && *at != ' ') {
                at = last_break ? last_break : at;
                break;
            }
            if (*at == ' ' || *at == '-') last_break = at + 1;
        }
        g_autofree char *line = g_strndup(start, (gsize)(at - start));
        g_strv_builder_add(lines, g_strchomp(line));
        start = at + (*at == '\n');
    }
    return g_strv_builder_end(lines);
}

int gbx_lines_height(const gbx_source_font *font, const gbx_text *text, GStrv lines)
{
    return MAX((int)g_strv_length(lines) * (font->line_height + text->line_spacing) -
                   text->line_spacing,
               0);
}

static gbx_screen_box natural_size(const laying_out *job, const gbx_hud_place *place, int width)
{
    gbx_screen_box size = {0};
    for (const char *const *name = GBX_NAMES("ProgressBar", "Image"); *name; name++) {
        const gbx_component *component = gbx_built_in_component(place->item->node, *name);
        const gbx_source_model *image =
            gbx_stage_image(job->stage, job->work, gbx_component_reference(component, "image"));
        if (!image) continue;
        const gbx_region region =
            gbx_region_of_frame((const gbx_model_image *)image->images->data,
                                *(const gbx_region *)gbx_component_text(component, "region"), 0);
        size = (gbx_screen_box){0, 0, region.width, region.height};
    }
    if (!place->font) return size;
    const gbx_text *text = gbx_scene_node_built_in(place->item->node, "Text");
    g_auto(GStrv) lines = gbx_text_lines(place->font, text, width);
    for (char **line = lines; *line; line++)
        size.width = MAX(size.width, gbx_line_width(place->font, *line));
    size.height = MAX(size.height, gbx_lines_height(place->font, text, lines));
    return size;
}

/* From the parent's left or bottom. Returns the length. */
static int place_along(const gbx_rect *rect, int axis, int parent, int natural, int *start)
{
#define PART(name) gbx_from_fixed(axis ? rect->name.y : rect->name.x)
    const double pivot = PART(pivot) < 0 ? PART(anchor) : PART(pivot),
                 length = PART(size) == 0 && PART(stretch) == 0
                              ? natural
                              : MAX(0, PART(size) + PART(stretch) * parent);
    *start = (int)floor(PART(anchor) * parent + PART(position) - pivot * length + 0.5);
    return (int)floor(length + 0.5);
#undef PART
}

static gbx_screen_box box_in(const laying_out *job, const gbx_hud_place *place,
                             const gbx_rect *rect, gbx_screen_box outer)
{
    int left, bottom;
    const gbx_screen_box natural =
        natural_size(job, place, place_along(rect, 0, outer.width, 0, &left));
    const int width = place_along(rect, 0, outer.width, natural.width, &left),
              height = place_along(rect, 1, outer.height, natural.height, &bottom);
    return (gbx_screen_box){outer.x + left, outer.y + outer.height - bottom - height, width,
                            height};
}

static void join_list(const gbx_list *list, const gbx_rect *rect, gbx_screen_box outer, int *used,
                      gbx_screen_box *box)
{
    const bool across = list->direction == GBX_LIST_RIGHT;
    const int offset = *used - list->scroll / GBX_ONE;
    if (across) box->x = outer.x + offset + rect->position.x / GBX_ONE;
    if (!across) box->y = outer.y + offset - rect->position.y / GBX_ONE;
    *used += (across ? box->width : box->height) + list->spacing;
}

/* Along an axis on which it has no size, a box hides nothing. */
static gbx_screen_box within(gbx_screen_box clip, gbx_screen_box box)
{
    if (!box.width) box.x = clip.x, box.width = clip.width;
    if (!box.height) box.y = clip.y, box.height = clip.height;
    const int x = MAX(clip.x, box.x), y = MAX(clip.y, box.y);
    return (gbx_screen_box){x, y, MAX(MIN(clip.x + clip.width, box.x + box.width) - x, 0),
                            MAX(MIN(clip.y + clip.height, box.y + box.height) - y, 0)};
}

static bool is_shown(const gbx_workspace *work, const gbx_item *item)
{
    return item->node->active || gbx_item_is_within(gbx_workspace_active(work), item);
}

static void lay_out_below(const laying_out *job, const gbx_hud_place *parent)
{
    const gbx_list *list = gbx_scene_node_built_in(parent->item->node, "List");
    int used = 0;
    GBX_EACH_ITEM (item, &job->work->outline) {
        if (item->parent != parent->item || !is_shown(job->work, item) ||
            gbx_built_in_component(item->node, "Canvas"))
            continue;
        const gbx_rect *rect = gbx_scene_node_built_in(item->node, "Rect");
        const gbx_component *text = gbx_built_in_component(item->node, "Text");
        gbx_hud_place place = {item, parent->box, parent->clip, text ? font_of(job, text) : NULL};
        if (rect) {
            place.box = box_in(job, &place, rect, parent->box);
            if (list) join_list(list, rect, parent->box, &used, &place.box);
            if (rect->clip || gbx_built_in_component(item->node, "List"))
                place.clip = within(place.clip, place.box);
            g_array_append_val(job->places, place);
        }
        lay_out_below(job, &place);
    }
}

static const gbx_canvas *canvas_of(const gbx_item *item)
{
    return gbx_scene_node_built_in(item->node, "Canvas");
}

static int by_order(gconstpointer a, gconstpointer b)
{
    const gint32 left = canvas_of(*(gbx_item *const *)a)->order,
                 right = canvas_of(*(gbx_item *const *)b)->order;
    return GBX_COMPARE(left, right);
}

GArray *gbx_lay_out_hud(const gbx_workspace *work, gbx_stage *stage, GHashTable *fonts)
{
    const laying_out job = {work, stage, fonts, g_array_new(FALSE, FALSE, sizeof(gbx_hud_place))};
    const gbx_video_mode video = work->project->settings.video;
    g_autoptr(GPtrArray) canvases = g_ptr_array_new();
    GBX_EACH_ITEM (item, &work->outline)
        if (canvas_of(item) && is_shown(work, item)) g_ptr_array_add(canvases, item);
    g_ptr_array_sort(canvases, by_order);
    for (guint i = 0; i < canvases->len; i++) {
        const int margin = canvas_of(canvases->pdata[i])->margin;
        gbx_hud_place screen = {
            canvases->pdata[i],
            {margin, margin, video.width - 2 * margin, video.height - 2 * margin},
            {0, 0, video.width, video.height}};
        const gbx_rect *rect = gbx_scene_node_built_in(screen.item->node, "Rect");
        const gbx_component *text = gbx_built_in_component(screen.item->node, "Text");
        screen.font = text ? font_of(&job, text) : NULL;
        if (rect) screen.box = box_in(&job, &screen, rect, screen.box);
        if (rect) g_array_append_val(job.places, screen);
        lay_out_below(&job, &screen);
    }
    return job.places;
}
