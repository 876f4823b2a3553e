#include "runtime/ui/focus.h"

#include <greybox/input.h>
#include <greybox/time.h>

#include "formats/hash.h"
#include "runtime/core/system.h"
#include "runtime/ui/navigation.h"

enum { FIRST_REPEAT = GBX_ONE * 2 / 5, NEXT_REPEAT = GBX_ONE / 10 };

static struct {
    gbx_actor focused, clicked;
    gbx_way way; /* that is held */
    gbx_fixed until_repeat;
} menu;

void gbx_focus_start(void)
{
    menu.focused = menu.clicked = GBX_NO_ACTOR;
    menu.way = GBX_NO_WAY;
    menu.until_repeat = 0;
}

static void move_focus(const gbx_hud_node *node)
{
    const gbx_actor actor = node ? node->actor->handle : GBX_NO_ACTOR;
    if (gbx_same_actor(actor, menu.focused)) return;
    gbx_button *left = gbx_get(menu.focused, gbx_button);
    if (left) left->focused = false;
    menu.focused = actor;
    if (!node) return;
    gbx_get(actor, gbx_button)->focused = true;
    gbx_get(node->root->actor->handle, gbx_canvas)->focus = actor;
}

static gbx_way way_held(gbx_pad pad)
{
    const gbx_stick stick = gbx_direction(pad);
    if (gbx_max(gbx_abs(stick.x), gbx_abs(stick.y)) < GBX_ONE / 2) return GBX_NO_WAY;
    if (gbx_abs(stick.y) >= gbx_abs(stick.x)) return stick.y > 0 ? GBX_WAY_UP : GBX_WAY_DOWN;
    return stick.x > 0 ? GBX_WAY_RIGHT : GBX_WAY_LEFT;
}

/* Whether the focus should move in this tick. */
static bool takes_step(gbx_way way)
{
    const bool is_new = way != menu.way;
    menu.way = way;
    if (way == GBX_NO_WAY || (!is_new && (menu.until_repeat -= gbx_dt()) > 0)) return false;
    menu.until_repeat = is_new ? FIRST_REPEAT : NEXT_REPEAT;
    return true;
}

static gbx_pad pad_of(const gbx_hud_node *node)
{
    return node->root->canvas->pad ? GBX_PAD_2 : GBX_PAD_1;
}

void gbx_focus_read_pad(void)
{
    menu.clicked = GBX_NO_ACTOR;
    const gbx_hud_node *node = menu.focused.generation ? gbx_hud_node_of(menu.focused) : NULL;
    if (!gbx_can_focus(node)) return;
    if (gbx_pressed(pad_of(node), GBX_CROSS)) menu.clicked = menu.focused;
    if (!takes_step(way_held(pad_of(node))) || menu.clicked.generation) return;
    gbx_hud_lay_out();
    const gbx_hud_node *next = gbx_button_towards(node, menu.way);
    if (next) move_focus(next);
}

/* In the topmost canvas that has one: that which it had, or that which it starts on. */
static const gbx_hud_node *choose_button(void)
{
    const gbx_hud_node *best = NULL;
    GBX_EACH_NODE (node) {
        if (!gbx_can_focus(node)) continue;
        const gbx_actor kept = node->root->canvas->focus;
        if (!best || node->root != best->root || gbx_same_actor(node->actor->handle, kept) ||
            (node->button->first && !best->button->first &&
             !gbx_same_actor(best->actor->handle, kept)))
            best = node;
    }
    return best;
}

static int32_t length_shown(const gbx_hud_node *list)
{
    const gbx_pixel_box box = list->box;
    return list->list->direction == GBX_LIST_RIGHT ? box.right - box.left : box.bottom - box.top;
}

/* It covers a third of the way in each sixtieth of a second. */
static void scroll_to_show(const gbx_hud_node *list, gbx_pixel_box item)
{
    const bool level = list->list->direction == GBX_LIST_RIGHT;
    const int32_t shown = length_shown(list),
                  scroll = gbx_round_shift(list->list->scroll, GBX_FIXED_BITS);
    const int32_t start = scroll + (level ? item.left - list->box.left : item.top - list->box.top),
                  end = start + (level ? item.right - item.left : item.bottom - item.top);
    int32_t wanted =
        gbx_clamp(gbx_clamp(scroll, end - shown, start), 0, gbx_max(0, list->content - shown));
    if (shown == 0 || wanted == scroll) return;
    int32_t left = gbx_abs(wanted - scroll);
    for (uint32_t i = 0; i < GBX_COUNTS_A_SECOND / gbx_tick_rate(); i++) left = left * 2 / 3;
    gbx_get(list->actor->handle, gbx_list)->scroll =
        gbx_from_int(wanted + (wanted < scroll ? left : -left));
}

void gbx_focus_settle(void)
{
    if (gbx_button_type.pool->count == 0 && !menu.focused.generation) return;
    const gbx_hud_node *node = choose_button();
    /* A direction that is held as a menu opens must not move its focus at once. */
    if (node && !menu.focused.generation) takes_step(way_held(pad_of(node)));
    move_focus(node);
    for (const gbx_hud_node *above = node ? node->parent : NULL; above; above = above->parent) {
        if (!above->list) continue;
        gbx_hud_lay_out();
        scroll_to_show(above, node->box);
    }
}

uint32_t gbx_focus_hash(uint32_t hash)
{
    return gbx_hash_word(gbx_hash_word(hash, menu.way), (uint32_t)menu.until_repeat);
}

bool gbx_clicked(gbx_actor button)
{
    return button.generation && gbx_same_actor(button, menu.clicked);
}

gbx_actor gbx_clicked_button(void)
{
    return menu.clicked;
}

gbx_actor gbx_focused_button(void)
{
    return menu.focused;
}

bool gbx_set_focus(gbx_actor button)
{
    GBX_ASSERT_SIMULATING();
    gbx_actor above = button;
    while (gbx_alive(above) && !gbx_get(above, gbx_canvas)) above = gbx_parent(above);
    if (!gbx_alive(above) || !gbx_get(button, gbx_button)) return false;
    gbx_get(above, gbx_canvas)->focus = button;
    return true;
}

gbx_fixed gbx_list_end(gbx_actor list)
{
    const gbx_hud_node *node = gbx_hud_node_of(list);
    if (!node || !node->list) return 0;
    gbx_hud_lay_out();
    return gbx_from_int(gbx_max(0, node->content - length_shown(node)));
}
