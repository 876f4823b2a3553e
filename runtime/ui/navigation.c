#include "runtime/ui/navigation.h"

/* A box as seen when going one way: ahead is where `front` and `back` rise. */
typedef struct {
    int32_t back, front, left, right;
} bearing;

static bearing seen_going(gbx_pixel_box box, gbx_way way)
{
    switch (way) {
    case GBX_WAY_UP: return (bearing){-box.bottom, -box.top, box.left, box.right};
    case GBX_WAY_DOWN: return (bearing){box.top, box.bottom, box.left, box.right};
    case GBX_WAY_LEFT: return (bearing){-box.right, -box.left, box.top, box.bottom};
    default: return (bearing){box.left, box.right, box.top, box.bottom};
    }
}

static const gbx_hud_node *list_above(const gbx_hud_node *node)
{
    for (node = node->parent; node && !node->list;) node = node->parent;
    return node;
}

/* Lower is better, and INT32_MAX is out of the question. Going round, the farthest behind wins. */
static int32_t cost_of(const gbx_hud_node *from, const gbx_hud_node *to, gbx_way way, bool round)
{
    enum { ASIDE_WEIGHT = 8, LEAVING_LIST = 1 << 24 };
    const bearing here = seen_going(from->box, way), there = seen_going(to->box, way);
    const int32_t middle = (there.back + there.front) / 2;
    const int32_t aside = gbx_max(0, gbx_max(there.left - here.right, here.left - there.right) + 1);
    if (round ? middle >= here.back || aside > 0 : middle <= here.front) return INT32_MAX;
    int32_t cost = 4 * (middle + ASIDE_WEIGHT * aside) +
                   gbx_abs(there.left + there.right - here.left - here.right) / 4;
    if (round || list_above(from) == list_above(to)) return cost;
    /* Another list is entered at an item that shows. */
    return gbx_pixel_box_is_empty(gbx_pixel_box_overlap(to->box, to->outer_clip))
               ? INT32_MAX
               : cost + LEAVING_LIST;
}

static gbx_hud_node *best_button(const gbx_hud_node *from, gbx_way way, bool round)
{
    gbx_hud_node *best = NULL;
    int32_t lowest = INT32_MAX;
    GBX_EACH_NODE (node) {
        if (node == from || node->root != from->root || !gbx_can_focus(node)) continue;
        int32_t cost = cost_of(from, node, way, round);
        if (cost < lowest) best = node, lowest = cost;
    }
    return best;
}

gbx_hud_node *gbx_button_towards(const gbx_hud_node *from, gbx_way way)
{
    const gbx_button *button = from->button;
    const gbx_actor named[] = {GBX_NO_ACTOR, button->up, button->down, button->left, button->right};
    gbx_hud_node *next = gbx_hud_node_of(named[way]);
    if (gbx_can_focus(next) && next->root == from->root) return next;
    next = best_button(from, way, false);
    return next || !from->root->canvas->wraps ? next : best_button(from, way, true);
}
