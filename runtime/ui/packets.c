/* The HUD's packets outlast the frame, in a store for each side of it. A node that has changed is
 * painted again after all the others. When the store is full, those that were added so are painted
 * over each other's old packets, and if that is not enough, everything is. */
#include "runtime/ui/hud.h"

typedef struct {
    uint32_t *next;
    int32_t rectangles_left, glyphs_left;
} room;

typedef struct {
    uint32_t *memory;
    room spare, after_whole; /* now, and when everything was last painted */
    uint32_t *first, *last;  /* of the chain through every node; `last` is NULL for none */
} store;

static store stores[2];

_Static_assert(GBX_STREAM_PRIMITIVE_WORDS * 4 <= GBX_BYTES_PER_HUD_RECTANGLE,
               "the build's RAM check must know");

void gbx_hud_packets_start(gbx_arena *arena)
{
    for (int side = 0; side < 2; side++)
        stores[side].memory = gbx_take_packet_memory(arena, gbx_hud_packet_bytes(gbx_hud.budget));
}

static uint32_t color_under(const gbx_button *button, gbx_color own)
{
    if (button && !button->enabled) return gbx_color_word(own) >> 1 & 0x7F7F7F;
    return gbx_color_word(button && button->focused ? button->focus_color : own);
}

static const gbx_button *button_above(const gbx_hud_node *node)
{
    while (node && !node->button) node = node->parent;
    return node ? node->button : NULL;
}

static void paint_image(gbx_stream *stream, const gbx_hud_node *node)
{
    const gbx_button *button = node->button;
    const bool focused = button && button->focused;
    if (button && button->image_needs_focus && !focused) return;
    gbx_paint_image(stream, node,
                    color_under(focused && node->has_label ? NULL : button, node->image->color),
                    node->image->frame + (focused ? button->focus_frame : 0));
}

/* Returns how many primitives it wanted, since the stream had `*left` to spare. */
static uint16_t charge(int32_t *left, const gbx_stream *stream)
{
    int32_t wanted = *left - stream->room;
    *left = stream->room;
    return (uint16_t)gbx_min(wanted, UINT16_MAX);
}

static void paint(room *spare, gbx_hud_node *node)
{
    gbx_stream stream = gbx_stream_at(spare->next, spare->rectangles_left);
    if (node->image && node->image->enabled) paint_image(&stream, node);
    if (node->bar && node->bar->enabled) gbx_paint_bar(&stream, node);
    if (node->list && node->list->scrollbar) gbx_paint_scrollbar(&stream, node);
    node->rectangles = charge(&spare->rectangles_left, &stream);

    stream.room = spare->glyphs_left;
    node->glyphs_missing = 0;
    if (node->text && node->text->enabled)
        node->glyphs_missing = (uint16_t)gbx_paint_text(
            &stream, node, color_under(button_above(node), node->text->color));
    node->glyphs = charge(&spare->glyphs_left, &stream);

    node->packets[gbx_frame.side].first = stream.first;
    node->packets[gbx_frame.side].last = stream.last;
    spare->next = stream.next;
    gbx_hud_counters.painted++;
}

static bool has_overflowed(const room *spare)
{
    return spare->rectangles_left < 0 || spare->glyphs_left < 0;
}

/* Paints the stale nodes, and those whose packets lie in the room given. False if they do not fit.
 */
static bool paint_into(store *packets, room spare, uint8_t side_bit)
{
    const uint32_t *const reused = spare.next;
    for (gbx_hud_node *node = gbx_hud.nodes; node != gbx_hud.end && !has_overflowed(&spare); node++)
        if (node->stale_sides & side_bit || node->packets[gbx_frame.side].last >= reused)
            paint(&spare, node);
    packets->spare = spare;
    return !has_overflowed(&spare);
}

static void paint_stale(store *packets, uint8_t side_bit)
{
    if (!(gbx_hud.lost_sides & side_bit) && (paint_into(packets, packets->spare, side_bit) ||
                                             paint_into(packets, packets->after_whole, side_bit)))
        return;
    packets->spare = (room){packets->memory, gbx_hud.budget.rectangles, gbx_hud.budget.glyphs};
    GBX_EACH_NODE (node) paint(&packets->spare, node);
    packets->after_whole = packets->spare;
}

static void count(uint32_t wanted, uint32_t budget, uint32_t *shown, uint32_t *dropped)
{
    *shown = wanted < budget ? wanted : budget;
    *dropped = wanted - *shown;
}

static __attribute__((noinline)) void renew(store *packets, uint8_t side_bit)
{
    paint_stale(packets, side_bit);
    gbx_hud.lost_sides &= (uint8_t)~side_bit;
    gbx_hud.stale_sides &= (uint8_t)~side_bit;

    gbx_hud_stats *held = &gbx_hud.held;
    uint32_t rectangles = 0, glyphs = 0, missing = 0, *last = NULL;
    GBX_EACH_NODE (node) {
        node->stale_sides &= (uint8_t)~side_bit;
        rectangles += node->rectangles;
        glyphs += node->glyphs;
        missing += node->glyphs_missing;
        if (!node->packets[gbx_frame.side].last) continue;
        uint32_t *first = node->packets[gbx_frame.side].first;
        if (last)
            *last = (*last & ~(uint32_t)GP0_END_OF_LIST) | (uint32_t)(uintptr_t)first;
        else
            packets->first = first;
        last = node->packets[gbx_frame.side].last;
    }
    packets->last = last;
    held->glyphs_missing = missing;
    count(rectangles, gbx_hud.budget.rectangles, &held->rectangles, &held->rectangles_dropped);
    count(glyphs, gbx_hud.budget.glyphs, &held->glyphs, &held->glyphs_dropped);
}

GBX_HOT("7_hud") void gbx_hud_draw_packets(void)
{
    store *packets = &stores[gbx_frame.side];
    const uint8_t side_bit = (uint8_t)(1 << gbx_frame.side);
    if (gbx_hud.stale_sides & side_bit) renew(packets, side_bit);
    if (packets->last)
        gbx_link_chain(&gbx_frame.screen_slots[GBX_SCREEN_HUD], packets->first, packets->last);
}
