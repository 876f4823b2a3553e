/* One line: clipped to the view, cut by whatever covers it, and drawn. */
#pragma once

#include <greybox/vector.h>

#include "runtime/psx/system.h"
#include "runtime/render/lines/line_space.h"

typedef struct {
    GBX_VECTOR_COUNTERS(GBX_COUNTER_MEMBER_)
} gbx_vector_stats;

extern gbx_vector_stats gbx_vector_counters;

/** What lies inside all of its planes is hidden. Those through the eye come first. */
typedef struct {
    gbx_screen_box box;
    int32_t nearest, farthest;
    const gbx_cut_plane *planes, *faces, *end;
    const struct gbx_actor_slot *owner;
    const gbx_line_point *placed; /* the points of its owner's lines, if it has placed those too */
} gbx_cover;

enum { GBX_MOST_OCCLUDERS = 64, GBX_MOST_SPANS = 8, GBX_SPAN_ONE = 1 << 14 };

/** A line within the view, and the parts of it that still show. */
typedef struct {
    gbx_line_point ends[2];
    int shifts[2]; /* by which the GTE has them */
    int32_t nearest, farthest;
    uint32_t span_count;
    bool was_cut;
    struct {
        int32_t from, to;
    } spans[GBX_MOST_SPANS];
} gbx_line;

#define GBX_LINE_AT_HAND ((gbx_line *)GBX_SCRATCHPAD)

typedef struct {
    uint32_t color;
    bool on_top; /* sorted by its nearer end, so that it stays over the face that it lies on */
    bool cuts_further; /* the caller has covers of its own, for gbx_line_cut */
    const gbx_cover *covers[GBX_MOST_OCCLUDERS + 1]; /* up to a NULL */
} gbx_pen;

/** Readies `gbx_lines` and the occluders, once for each view. False if there is no camera. */
bool gbx_lines_begin(void);

/** Readies a pen, with the occluders that could cover lines among these points, but for `owner`'s.
 */
void gbx_pen_aim(gbx_pen *pen, uint32_t color, const gbx_line_point *points, uint32_t count,
                 const struct gbx_actor_slot *owner);

/** Returns whether any of it is left after the view and the pen's occluders. Until it ends, the
 * GTE's rotation matrix is its own. */
bool gbx_line_begin(gbx_line *line, const gbx_pen *pen, const gbx_line_point *from,
                    const gbx_line_point *to);
void gbx_line_cut(gbx_line *line, const gbx_cover *cover);
void gbx_line_end(gbx_line *line, const gbx_pen *pen);

/** Between two places on the screen, as a gbx_line_point has them, with no clipping or cutting. */
void gbx_add_line(uint32_t color, uint32_t from_xy, uint32_t to_xy, int32_t depth);

static inline void gbx_draw_pen_line(const gbx_pen *pen, const gbx_line_point *from,
                                     const gbx_line_point *to)
{
    if (gbx_line_begin(GBX_LINE_AT_HAND, pen, from, to)) gbx_line_end(GBX_LINE_AT_HAND, pen);
}

/** Each part of a colour times a Q12 factor, up to 255. */
uint32_t gbx_brightened(uint32_t color, gbx_fixed factor);

/* occluder.c */

extern gbx_cover gbx_covers[];
extern const gbx_cover *gbx_covers_end;
void gbx_gather_occluders(void);

/** Whether a placed object is wholly behind one of them. */
bool gbx_is_occluded(const gbx_object *object);

/* wireframe.c */

void gbx_wireframes_start(gbx_arena *arena);
