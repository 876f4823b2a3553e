/* The HUD as the scene starts, in a 4:3 frame over the Scene view. */
#include "tools/editor/scene_view/scene_view.h"

typedef struct {
    gbx_scene_view *view;
    cairo_t *cairo;
    const gbx_hud_place *place;
} painter;

bool gbx_hud_is_shown(const gbx_scene_view *view)
{
    const gbx_item *active = gbx_workspace_active(view->editor->work);
    return view->shows_hud || (active && gbx_icon_of(active->node) == GBX_ICON_HUD);
}

/* Gives the frame's top left too. */
static void find_frame(const gbx_scene_view *view, vec2 scale, vec2 corner)
{
    const gbx_video_mode video = view->editor->work->project->settings.video;
    const float unit = MAX(floorf(MIN(view->eye.width / 4, view->eye.height / 3)), 1);
    glm_vec2_copy((vec2){4 * unit / (float)video.width, 3 * unit / (float)video.height}, scale);
    glm_vec2_copy(
        (vec2){floorf(view->eye.width / 2 - 2 * unit), floorf((view->eye.height - 3 * unit) / 2)},
        corner);
}

void gbx_hud_scale(const gbx_scene_view *view, vec2 scale)
{
    find_frame(view, scale, (vec2){0});
}

static void trace(cairo_t *cairo, gbx_screen_box box)
{
    cairo_new_path(cairo);
    cairo_rectangle(cairo, box.x, box.y, box.width, box.height);
}

static guint32 packed(gbx_color color)
{
    return (guint32)color.r << 16 | (guint32)color.g << 8 | color.b;
}

static cairo_surface_t *tinted(const gbx_source_model *model, gbx_region region, gbx_color tint)
{
    const gbx_model_image *image = (const gbx_model_image *)model->images->data;
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, region.width, region.height);
    guint32 *out = (guint32 *)cairo_image_surface_get_data(surface);
    for (gsize i = 0; out && i < (gsize)region.width * region.height; i++) {
        const gsize x = region.x + i % region.width, y = region.y + i / region.width;
        if (x >= image->width || y >= image->height) continue;
        const guint8 *texel =
            (guint8 *)model->pixels->data + image->first_byte + 4 * (y * image->width + x);
        if (texel[3] > 127)
            out[i] = 0xFF000000 | packed((gbx_color){(guint8)(texel[0] * tint.r / 255),
                                                     (guint8)(texel[1] * tint.g / 255),
                                                     (guint8)(texel[2] * tint.b / 255)});
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}

/* `from` and `to` hold the edges of three columns, and of three rows. */
static void paint_slices(cairo_t *cairo, cairo_surface_t *surface, int from[2][4], int to[2][4],
                         bool tiled, double alpha)
{
    for (int i = 0; i < 9; i++) {
        const int x = i % 3, y = i / 3;
        const gbx_screen_box source = {from[0][x], from[1][y], from[0][x + 1] - from[0][x],
                                       from[1][y + 1] - from[1][y]},
                             target = {to[0][x], to[1][y], to[0][x + 1] - to[0][x],
                                       to[1][y + 1] - to[1][y]};
        if (source.width <= 0 || source.height <= 0 || target.width <= 0 || target.height <= 0)
            continue;
        cairo_surface_t *slice = cairo_surface_create_for_rectangle(surface, source.x, source.y,
                                                                    source.width, source.height);
        cairo_save(cairo);
        trace(cairo, target);
        cairo_clip(cairo);
        cairo_translate(cairo, target.x, target.y);
        if (!tiled)
            cairo_scale(cairo, (double)target.width / source.width,
                        (double)target.height / source.height);
        cairo_set_source_surface(cairo, slice, 0, 0);
        cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
        cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_REPEAT);
        cairo_paint_with_alpha(cairo, alpha);
        cairo_restore(cairo);
        cairo_surface_destroy(slice);
    }
}

static void paint_image(const painter *with, const char *component, const gbx_image *look,
                        gbx_screen_box box)
{
    const gbx_editor *editor = with->view->editor;
    const gbx_source_model *model =
        gbx_stage_image(editor->stage, editor->work,
                        gbx_component_reference(
                            gbx_built_in_component(with->place->item->node, component), "image"));
    const double alpha = look->blend == GBX_BLEND_OPAQUE ? 1 : 0.5;
    if (!model) {
        trace(with->cairo, box);
        gbx_use_color(with->cairo, look->blend == GBX_BLEND_SUBTRACT ? 0 : packed(look->color),
                      alpha);
        cairo_fill(with->cairo);
        return;
    }
    const gbx_region region = gbx_region_of_frame((const gbx_model_image *)model->images->data,
                                                  look->region, look->frame);
    int edge[4] = {0};
    for (guint i = 0; i < 4 && look->borders.count; i++)
        edge[i] = look->borders.items[i % look->borders.count];
    int from[2][4] = {{0, edge[0], region.width - edge[2], region.width},
                      {0, edge[1], region.height - edge[3], region.height}},
        to[2][4] = {{box.x, box.x + edge[0], box.x + box.width - edge[2], box.x + box.width},
                    {box.y, box.y + edge[1], box.y + box.height - edge[3], box.y + box.height}};
    cairo_surface_t *surface = tinted(model, region, look->color);
    paint_slices(with->cairo, surface, from, to, look->tiled, alpha);
    cairo_surface_destroy(surface);
}

static void paint_bar(const painter *with, const gbx_progress_bar *bar)
{
    const gbx_screen_box outer = with->place->box,
                         box = {outer.x + bar->padding, outer.y + bar->padding,
                                outer.width - 2 * bar->padding, outer.height - 2 * bar->padding};
    gbx_screen_box filled = box;
    int *length = bar->direction < GBX_FILL_UP ? &filled.width : &filled.height;
    *length = *length * bar->value / GBX_ONE;
    if (bar->direction == GBX_FILL_LEFT) filled.x += box.width - filled.width;
    if (bar->direction == GBX_FILL_UP) filled.y += box.height - filled.height;
    paint_image(with, "ProgressBar", &(gbx_image){.region = bar->region, .color = bar->background},
                box);
    cairo_save(with->cairo);
    trace(with->cairo, filled);
    cairo_clip(with->cairo);
    paint_image(with, "ProgressBar", &(gbx_image){.region = bar->region, .color = bar->color}, box);
    cairo_restore(with->cairo);
}

static void trace_line(cairo_t *cairo, const gbx_source_font *font, const char *line, int x, int y)
{
    for (; *line; line = g_utf8_next_char(line)) {
        const gbx_glyph_picture *glyph = gbx_glyph_of(font, g_utf8_get_char(line));
        if (!glyph) glyph = gbx_glyph_of(font, '?');
        if (!glyph) continue;
        for (int row = 0; row < glyph->height; row++)
            for (int column = 0; column < glyph->width; column++)
                if (glyph->coverage[row * glyph->width + column] > 127)
                    cairo_rectangle(cairo, x + glyph->left + column, y + glyph->top + row, 1, 1);
        x += glyph->advance;
    }
}

static void paint_text(const painter *with, const gbx_text *text)
{
    const gbx_source_font *font = with->place->font;
    const gbx_screen_box box = with->place->box;
    g_auto(GStrv) lines = gbx_text_lines(font, text, box.width);
    int y = box.y + (box.height - gbx_lines_height(font, text, lines)) * text->vertical / 2;
    cairo_new_path(with->cairo);
    for (char **line = lines; *line; line++, y += font->line_height + text->line_spacing)
        trace_line(with->cairo, font, *line,
                   box.x + (box.width - gbx_line_width(font, *line)) * text->align / 2, y);
    gbx_use_color(with->cairo, packed(text->color), 1);
    cairo_fill(with->cairo);
}

static void paint(const painter *with)
{
    const gbx_scene_node *node = with->place->item->node;
    const gbx_image *image = gbx_scene_node_built_in(node, "Image");
    const gbx_progress_bar *bar = gbx_scene_node_built_in(node, "ProgressBar");
    const gbx_text *text = gbx_scene_node_built_in(node, "Text");
    cairo_save(with->cairo);
    trace(with->cairo, with->place->clip);
    cairo_clip(with->cairo);
    if (image && image->enabled) paint_image(with, "Image", image, with->place->box);
    if (bar && bar->enabled) paint_bar(with, bar);
    if (text && text->enabled && with->place->font) paint_text(with, text);
    cairo_restore(with->cairo);
}

void gbx_draw_hud(gbx_scene_view *view, cairo_t *cairo)
{
    const gbx_editor *editor = view->editor;
    const gbx_video_mode video = editor->work->project->settings.video;
    g_autoptr(GArray) places = gbx_lay_out_hud(editor->work, editor->stage, view->fonts);
    vec2 scale, corner;
    find_frame(view, scale, corner);
    cairo_save(cairo);
    cairo_set_antialias(cairo, CAIRO_ANTIALIAS_NONE);
    trace(cairo, (gbx_screen_box){0, 0, (int)view->eye.width, (int)view->eye.height});
    cairo_translate(cairo, corner[0], corner[1]);
    cairo_scale(cairo, scale[0], scale[1]);
    cairo_rectangle(cairo, video.width, 0, -video.width, video.height);
    gbx_use_color(cairo, 0, 0.6);
    cairo_fill(cairo);
    for (guint i = 0; i < places->len; i++)
        paint(&(painter){view, cairo, &g_array_index(places, gbx_hud_place, i)});
    gbx_use_color(cairo, 0xFF9E2C, 1);
    cairo_set_line_width(cairo, 2 / scale[0]);
    for (guint i = 0; i < places->len; i++) {
        const gbx_hud_place *place = &g_array_index(places, gbx_hud_place, i);
        trace(cairo, place->box);
        if (place->item->selected) cairo_stroke(cairo);
    }
    cairo_restore(cairo);
}

gbx_item *gbx_hud_item_at(gbx_scene_view *view, const vec2 pixel)
{
    if (!gbx_hud_is_shown(view)) return NULL;
    g_autoptr(GArray) places =
        gbx_lay_out_hud(view->editor->work, view->editor->stage, view->fonts);
    vec2 scale, corner;
    find_frame(view, scale, corner);
    const int x = (int)floorf((pixel[0] - corner[0]) / scale[0]),
              y = (int)floorf((pixel[1] - corner[1]) / scale[1]);
    for (guint i = places->len; i-- > 0;) {
        const gbx_hud_place *place = &g_array_index(places, gbx_hud_place, i);
        const gbx_screen_box box = place->box;
        if (x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height)
            return place->item;
    }
    return NULL;
}
