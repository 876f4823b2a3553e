/* Images, bars and scrollbars. */
#include "runtime/ui/hud.h"

/* The four lines that cut one axis into three, on screen and in the image. */
typedef struct {
    int32_t pixels[4], texels[4];
} slices;

/* Borders that do not fit share what there is, and lose their inner texels. */
static slices slice(int32_t from, int32_t to, int32_t first, int32_t length, int32_t before,
                    int32_t after)
{
    before = gbx_clamp(before, 0, length);
    after = gbx_clamp(after, 0, length - before);
    if (before + after > gbx_max(0, to - from)) {
        before = before * (to - from) / (before + after);
        after = to - from - before;
    }
    return (slices){{from, from + before, to - after, to},
                    {first, first + before, first + length - after, first + length}};
}

/* CSS's shorthand: one for all, or two for the sides and the ends. */
static int32_t border(const gbx_image *image, uint32_t side)
{
    uint32_t count = image->borders.count;
    return count == 0 || count > 4 ? 0
                                   : image->borders.items[side < count ? side : side % 2 % count];
}

static void tile(gbx_stream *stream, gbx_pixel_box box, const gbx_image_header *image,
                 gbx_region region, gbx_blit_style style)
{
    style.clip = gbx_pixel_box_overlap(style.clip, box);
    if (gbx_pixel_box_is_empty(style.clip)) return;
    const int32_t width = region.width, height = region.height;
    const int32_t left = box.left + (style.clip.left - box.left) / width * width,
                  top = box.top + (style.clip.top - box.top) / height * height;
    for (int32_t y = top; y < style.clip.bottom; y += height)
        for (int32_t x = left; x < style.clip.right; x += width)
            gbx_blit(stream, (gbx_pixel_box){x, y, x + width, y + height}, image, region, &style);
}

static gbx_blit_style style_within(gbx_pixel_box clip, uint32_t color, uint8_t blend)
{
    return (gbx_blit_style){.clip = clip,
                            .clip_is_view = clip.right - clip.left == gbx_frame.video.width &&
                                            clip.bottom - clip.top == gbx_frame.video.height,
                            .blend = blend,
                            .color = color};
}

void gbx_paint_image(gbx_stream *stream, const gbx_hud_node *node, uint32_t color, int32_t frame)
{
    const gbx_image *look = node->image;
    const gbx_blit_style style = style_within(node->outer_clip, color, look->blend);
    const gbx_image_header *image = gbx_image_of(look->image);
    const gbx_pixel_box box = node->box;
    gbx_region region = look->region;
    if (!look->image.id) gbx_fill(stream, box, &style);
    if (!image || !gbx_select_frame(image, &region, frame)) return;
    const slices x = slice(box.left, box.right, region.x, region.width, border(look, 0),
                           border(look, 2)),
                 y = slice(box.top, box.bottom, region.y, region.height, border(look, 1),
                           border(look, 3));
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            const gbx_pixel_box part = {x.pixels[column], y.pixels[row], x.pixels[column + 1],
                                        y.pixels[row + 1]};
            const gbx_region texels = {(int16_t)x.texels[column], (int16_t)y.texels[row],
                                       (int16_t)(x.texels[column + 1] - x.texels[column]),
                                       (int16_t)(y.texels[row + 1] - y.texels[row])};
            if (texels.width == 0 || texels.height == 0) continue;
            if (look->tiled)
                tile(stream, part, image, texels, style);
            else
                gbx_blit(stream, part, image, texels, &style);
        }
    }
}

static void paint_part_of_bar(gbx_stream *stream, const gbx_hud_node *node, gbx_pixel_box whole,
                              gbx_pixel_box part, gbx_color color)
{
    const gbx_blit_style style = style_within(gbx_pixel_box_overlap(node->outer_clip, part),
                                              gbx_color_word(color), GBX_BLEND_OPAQUE);
    const gbx_image_header *image = gbx_image_of(node->bar->image);
    gbx_region region = node->bar->region;
    if (image && gbx_select_frame(image, &region, 0))
        gbx_blit(stream, whole, image, region, &style);
    else
        gbx_fill(stream, whole, &style);
}

void gbx_paint_bar(gbx_stream *stream, const gbx_hud_node *node)
{
    const gbx_progress_bar *bar = node->bar;
    const gbx_pixel_box whole = {node->box.left + bar->padding, node->box.top + bar->padding,
                                 node->box.right - bar->padding, node->box.bottom - bar->padding};
    if (gbx_pixel_box_is_empty(whole)) return;
    const int32_t length =
        bar->direction >= GBX_FILL_UP ? whole.bottom - whole.top : whole.right - whole.left;
    int32_t done = gbx_round_shift(gbx_clamp(bar->value, 0, GBX_ONE) * length, GBX_FIXED_BITS);
    done = gbx_clamp(done, bar->value > 0, length - (bar->value < GBX_ONE));
    gbx_pixel_box filled = whole, rest = whole;
    switch (bar->direction) {
    case GBX_FILL_LEFT: filled.left = rest.right = whole.right - done; break;
    case GBX_FILL_UP: filled.top = rest.bottom = whole.bottom - done; break;
    case GBX_FILL_DOWN: filled.bottom = rest.top = whole.top + done; break;
    default: filled.right = rest.left = whole.left + done;
    }
    paint_part_of_bar(stream, node, whole, filled, bar->color);
    paint_part_of_bar(stream, node, whole, rest, bar->background);
}

void gbx_paint_scrollbar(gbx_stream *stream, const gbx_hud_node *node)
{
    enum { THICKNESS = 2, SHORTEST = 4 };
    const gbx_list *list = node->list;
    const bool level = list->direction == GBX_LIST_RIGHT;
    gbx_pixel_box box = node->box;
    const int32_t shown = level ? box.right - box.left : box.bottom - box.top,
                  hidden = node->content - shown;
    if (hidden <= 0 || shown < SHORTEST) return;
    const int32_t length = gbx_max(SHORTEST, shown * shown / node->content);
    const int32_t start =
        gbx_clamp(gbx_to_int(list->scroll), 0, hidden) * (shown - length) / hidden;
    if (level)
        box = (gbx_pixel_box){box.left + start, box.bottom - THICKNESS, box.left + start + length,
                              box.bottom};
    else
        box = (gbx_pixel_box){box.right - THICKNESS, box.top + start, box.right,
                              box.top + start + length};
    const gbx_blit_style style =
        style_within(node->outer_clip, gbx_color_word(list->scrollbar_color), GBX_BLEND_OPAQUE);
    gbx_fill(stream, box, &style);
}
