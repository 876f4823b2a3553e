/* The HUD as a list of nodes, in the order that they are drawn. */
#pragma once

#include <greybox/menu.h>

#include "formats/typeface.h"
#include "runtime/render/blit.h"
#include "runtime/world/components.h"

/** An active actor with a Canvas or a Rect. Components that it lacks are NULL. */
typedef struct gbx_hud_node {
    gbx_actor_slot *actor;
    struct gbx_hud_node *parent; /* NULL for a canvas */
    struct gbx_hud_node *root;   /* its canvas */
    const gbx_canvas *canvas;
    const gbx_rect *rect;
    const gbx_image *image;
    const gbx_progress_bar *bar;
    const gbx_text *text;
    const gbx_list *list;
    const gbx_button *button;

    gbx_pixel_box box;
    gbx_pixel_box outer_clip, clip; /* for its Image and bar; for its Text and its children */
    int32_t content;                /* the length of a list's items */
    int32_t item_count;
    bool changed;        /* since it was laid out */
    bool moved;          /* in the layout under way, so that its children may have too */
    bool recolored;      /* likewise, by a button */
    bool has_label;      /* there is a Text on or below it */
    uint8_t stale_sides; /* a bit for each whose packets are out of date */

    struct {
        uint32_t *first, *last; /* `last` is NULL for none */
    } packets[2];
    uint16_t rectangles, glyphs, glyphs_missing;
} gbx_hud_node;
_Static_assert(sizeof(gbx_hud_node) <= GBX_BYTES_PER_HUD_NODE || sizeof(void *) > 4,
               "the build's RAM check must know");

typedef struct {
    gbx_hud_node *nodes, *end;
    gbx_hud_budget budget;
    const gbx_typeface_header *default_font;
    bool tree_changed;
    uint8_t stale_sides; /* those of any node */
    uint8_t lost_sides;  /* whose packets are all out of date */
    gbx_hud_stats held;  /* the counters that last until the HUD changes */
} gbx_hud_state;

extern gbx_hud_state gbx_hud;
extern gbx_hud_stats gbx_hud_counters;

enum { GBX_BOTH_SIDES = 3 };

#define GBX_EACH_NODE(node) for (gbx_hud_node *node = gbx_hud.nodes; node != gbx_hud.end; node++)

/* tree.c */

void gbx_hud_tree_start(gbx_arena *arena);

/** Lists the nodes again if any has come, gone or moved in the family. Ticks may ask where things
 *  are, so this runs at both ends of each: what they see then does not depend on the frame rate. */
void gbx_hud_update_tree(void);

/** Marks the nodes whose fields have changed. False if there is nothing to lay out. */
bool gbx_hud_find_changes(void);

/** NULL if the actor is none. */
gbx_hud_node *gbx_hud_node_of(gbx_actor actor);

/* layout.c */

/** Brings every node's box up to date. */
void gbx_hud_lay_out(void);

/** NULL if the running scene does not hold it. */
const gbx_typeface_header *gbx_font_of(const gbx_text *text);

/* paint_*.c */

/** `color` and `frame` stand in for the component's. */
void gbx_paint_image(gbx_stream *stream, const gbx_hud_node *node, uint32_t color, int32_t frame);
void gbx_paint_bar(gbx_stream *stream, const gbx_hud_node *node);
void gbx_paint_scrollbar(gbx_stream *stream, const gbx_hud_node *node);

/** Returns how many characters the font lacked. */
uint32_t gbx_paint_text(gbx_stream *stream, const gbx_hud_node *node, uint32_t color);

/* packets.c */

void gbx_hud_packets_start(gbx_arena *arena);

/** Paints what is stale on this side of the frame, and links all of it in. */
void gbx_hud_draw_packets(void);
