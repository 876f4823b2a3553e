/* From Rects to boxes on the screen. Lengths along an axis run from the left, or from the bottom.
 */
#include "runtime/core/bank.h"
#include "runtime/ui/hud.h"
#include "runtime/ui/text_lines.h"

typedef struct {
    int32_t start, length;
} interval;

const gbx_typeface_header *gbx_font_of(const gbx_text *text)
{
    const gbx_typeface_header *font =
        text->font.id ? gbx_entry(text->font.id, GBX_ENTRY_TYPEFACE) : gbx_hud.default_font;
    return font && gbx_image_of((gbx_image_id){font->image}) ? font : NULL;
}

static int32_t whole(gbx_fixed value)
{
    return gbx_round_shift(value, GBX_FIXED_BITS);
}

/* `width` is zero unless the Rect gives one. */
static gbx_pixel_size natural_size(const gbx_hud_node *node, int32_t width)
{
    gbx_pixel_size size = {0};
    gbx_image_id id = node->image ? node->image->image : (gbx_image_id){0};
    gbx_region region = node->image ? node->image->region : (gbx_region){0};
    if (!id.id && node->bar) id = node->bar->image, region = node->bar->region;
    const gbx_image_header *image = gbx_image_of(id);
    if (image && gbx_select_frame(image, &region, 0))
        size = (gbx_pixel_size){region.width, region.height};
    const gbx_typeface_header *font = node->text ? gbx_font_of(node->text) : NULL;
    if (!font) return size;
    gbx_pixel_size text = gbx_measure_text(font, node->text, width);
    return (gbx_pixel_size){gbx_max(size.width, text.width), gbx_max(size.height, text.height)};
}

/* One axis of a Rect. */
typedef struct {
    gbx_fixed anchor, pivot, position, size, stretch;
} rule;

static bool is_natural(const rule *along)
{
    return along->size == 0 && along->stretch == 0;
}

/* A stretched box has both edges rounded, so that neighbours meet. Any other keeps its length. */
static interval place(const rule *along, interval parent, int32_t natural)
{
    const gbx_fixed pivot = along->pivot < 0 ? along->anchor : along->pivot;
    gbx_fixed length = is_natural(along) ? gbx_from_int(natural)
                                         : gbx_max(0, along->size + along->stretch * parent.length);
    gbx_fixed start = along->anchor * parent.length + along->position - gbx_mul(pivot, length);
    return (interval){parent.start + whole(start),
                      along->stretch ? whole(start + length) - whole(start) : whole(length)};
}

static gbx_pixel_box screen_box(int32_t margin)
{
    return (gbx_pixel_box){margin, margin, gbx_frame.video.width - margin,
                           gbx_frame.video.height - margin};
}

/* Moves an item to the end of those before it. Its `position` still counts. */
static void join_list(gbx_hud_node *list, const gbx_rect *item, interval *x, interval *y)
{
    if (list->item_count++ > 0) list->content += list->list->spacing;
    int32_t offset = list->content - whole(list->list->scroll);
    if (list->list->direction == GBX_LIST_RIGHT) {
        x->start = list->box.left + offset + whole(item->position.x);
        list->content += x->length;
    } else {
        y->start = -list->box.top - offset - y->length + whole(item->position.y);
        list->content += y->length;
    }
}

static gbx_pixel_box box_in(const gbx_hud_node *node, gbx_pixel_box outer)
{
    const gbx_rect *rect = node->rect;
    const rule across = {rect->anchor.x, rect->pivot.x, rect->position.x, rect->size.x,
                         rect->stretch.x},
               up = {rect->anchor.y, rect->pivot.y, rect->position.y, rect->size.y,
                     rect->stretch.y};
    const interval outer_x = {outer.left, outer.right - outer.left},
                   outer_y = {-outer.bottom, outer.bottom - outer.top};
    interval x = place(&across, outer_x, 0);
    const gbx_pixel_size natural =
        is_natural(&across) || is_natural(&up) ? natural_size(node, x.length) : (gbx_pixel_size){0};
    if (is_natural(&across)) x = place(&across, outer_x, natural.width);
    interval y = place(&up, outer_y, natural.height);
    if (node->parent && node->parent->list) join_list(node->parent, rect, &x, &y);
    return (gbx_pixel_box){x.start, -y.start - y.length, x.start + x.length, -y.start};
}

/* A list hides nothing along an axis on which it has no size. */
static gbx_pixel_box inner_clip(const gbx_hud_node *node)
{
    gbx_pixel_box inner = node->box;
    if (node->rect && node->rect->clip) return gbx_pixel_box_overlap(inner, node->outer_clip);
    if (!node->list) return node->outer_clip;
    if (inner.left == inner.right) inner.left = INT32_MIN, inner.right = INT32_MAX;
    if (inner.top == inner.bottom) inner.top = INT32_MIN, inner.bottom = INT32_MAX;
    return gbx_pixel_box_overlap(inner, node->outer_clip);
}

static bool same_box(gbx_pixel_box a, gbx_pixel_box b)
{
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

static void lay_out(gbx_hud_node *node)
{
    const gbx_hud_node *parent = node->parent;
    const gbx_pixel_box old_box = node->box, old_outer = node->outer_clip, old_clip = node->clip;
    const gbx_pixel_box outer = parent ? parent->box : screen_box(node->canvas->margin);
    node->box = node->rect ? box_in(node, outer) : outer;
    node->outer_clip = parent ? parent->clip : screen_box(0);
    node->clip = inner_clip(node);
    node->content = node->item_count = 0;
    /* A button colours the texts below it. */
    node->recolored = (node->changed && node->button) || (parent && parent->recolored);
    node->moved = !same_box(old_box, node->box) || !same_box(old_outer, node->outer_clip) ||
                  !same_box(old_clip, node->clip) || node->list || node->recolored;
    if (node->moved || node->changed) node->stale_sides = gbx_hud.stale_sides = GBX_BOTH_SIDES;
    node->changed = false;
    gbx_hud_counters.laid_out++;
}

static __attribute__((noinline)) void lay_out_changes(void)
{
    GBX_EACH_NODE (node) {
        if (node->changed || (node->parent && node->parent->moved))
            lay_out(node);
        else
            node->moved = node->recolored = false;
    }
}

GBX_HOT("7_hud") void gbx_hud_lay_out(void)
{
    if (gbx_hud_find_changes()) lay_out_changes();
}

gbx_hud_box gbx_hud_box_of(gbx_actor actor)
{
    const gbx_hud_node *node = gbx_hud_node_of(actor);
    if (!node) return (gbx_hud_box){0};
    gbx_hud_lay_out();
    const gbx_pixel_box box = node->box;
    return (gbx_hud_box){box.left, gbx_frame.video.height - box.bottom, box.right - box.left,
                         box.bottom - box.top};
}
