#include "runtime/effects/marks.h"
#include "runtime/render/lines/line.h"
#include "runtime/render/screen.h"

enum { MOST_POINTS = 9, RADIUS_BITS = 4, RADIUS = 1 << RADIUS_BITS };

/* Each point is joined to an earlier one, and lies in sixteenths of the radius. */
typedef struct {
    int16_t across, up, joined_to;
} figure[MOST_POINTS];

static const figure figures[] = {
    [GBX_MARK_RING] = {{16, 0},
                       {11, 11, 0},
                       {0, 16, 1},
                       {-11, 11, 2},
                       {-16, 0, 3},
                       {-11, -11, 4},
                       {0, -16, 5},
                       {11, -11, 6},
                       {16, 0, 7}},
    [GBX_MARK_CRACK] = {{0, 0},
                        {7, 3, 0},
                        {16, -1, 1},
                        {-3, 7, 0},
                        {2, 15, 3},
                        {-8, -1, 0},
                        {-14, -8, 5},
                        {3, -7, 0},
                        {1, -14, 7}},
};

GBX_INLINE int32_t part_of(int32_t center, int32_t across, int32_t up, int32_t x, int32_t y)
{
    return center + ((across * x + up * y) >> RADIUS_BITS);
}

/* Its middle, and the ends of its radii across and up. */
typedef gbx_line_point outline[3];

static void set_point(gbx_line_point *point, const outline frame, int32_t x, int32_t y)
{
    const gbx_vec3 center = frame[0].at, across = gbx_vec3_subtract(frame[1].at, center),
                   up = gbx_vec3_subtract(frame[2].at, center);
    gbx_project_line_point(point, part_of(center.x, across.x, up.x, x, y),
                           part_of(center.y, across.y, up.y, x, y),
                           part_of(center.z, across.z, up.z, x, y));
}

static void draw_cut(const figure *shape, const outline frame, const gbx_pen *pen)
{
    gbx_line_point points[MOST_POINTS];
    for (int i = 0; i < MOST_POINTS; i++)
        set_point(&points[i], frame, (*shape)[i].across, (*shape)[i].up);
    for (int i = 1; i < MOST_POINTS; i++)
        gbx_draw_pen_line(pen, &points[(*shape)[i].joined_to], &points[i]);
}

/* Within a mark that is small on screen, perspective makes no difference. */
static void draw_whole(const figure *shape, const outline frame, uint32_t color, int32_t depth)
{
    const int32_t x = gbx_screen_x(frame[0].xy), across_x = gbx_screen_x(frame[1].xy) - x,
                  up_x = gbx_screen_x(frame[2].xy) - x;
    const int32_t y = gbx_screen_y(frame[0].xy), across_y = gbx_screen_y(frame[1].xy) - y,
                  up_y = gbx_screen_y(frame[2].xy) - y;
    uint32_t places[MOST_POINTS];
    for (int i = 0; i < MOST_POINTS; i++) {
        const int32_t a = (*shape)[i].across, b = (*shape)[i].up;
        places[i] = gbx_pack_xy(part_of(x, across_x, up_x, a, b), part_of(y, across_y, up_y, a, b));
        if (i) gbx_add_line(color, places[(*shape)[i].joined_to], places[i], depth);
    }
}

static void draw_figure(const gbx_surface_mark *mark, const gbx_actor_slot *owner,
                        const outline frame)
{
    const figure *shape = &figures[mark->shape == GBX_MARK_CRACK];
    const gbx_vec3 center = frame[0].at;
    const int32_t slant = gbx_abs(frame[1].at.z - center.z) + gbx_abs(frame[2].at.z - center.z);
    gbx_pen pen;
    gbx_line_point corners[4];
    const uint32_t corner_count = gbx_covers_end == gbx_covers ? 0 : 4;
    for (uint32_t i = 0; i < corner_count; i++)
        set_point(&corners[i], frame, i & 1 ? RADIUS : -RADIUS, i & 2 ? RADIUS : -RADIUS);
    gbx_pen_aim(&pen, mark->color, corners, corner_count, owner);
    pen.on_top = true;
    if (pen.covers[0] || frame[0].outside | frame[1].outside | frame[2].outside ||
        slant > center.z / 16)
        draw_cut(shape, frame, &pen);
    else
        draw_whole(shape, frame, mark->color, center.z - slant);
    gbx_damage_counters.marks_drawn++;
}

static void draw_mark(const gbx_surface_mark *mark, const gbx_actor_slot *owner,
                      const gbx_transform *to_view)
{
    const gbx_vec3 center = gbx_transform_point(to_view, mark->center),
                   across = gbx_transform_point(to_view, gbx_vec3_add(mark->center, mark->across));
    const gbx_fixed radius =
        gbx_abs(across.x - center.x) + gbx_abs(across.y - center.y) + gbx_abs(across.z - center.z);
    if (radius > gbx_lines.view->far || !gbx_is_in_view(center, radius)) return;
    outline frame;
    gbx_set_line_point(&frame[0], gbx_to_line_space(center));
    gbx_set_line_point(&frame[1], gbx_to_line_space(across));
    gbx_set_line_point(&frame[2], gbx_to_line_space(gbx_transform_point(
                                      to_view, gbx_vec3_add(mark->center, mark->up))));
    const bool mirrored = owner->world.flags & GBX_TRANSFORM_MIRRORED;
    if (gbx_runs_clockwise(&frame[0], &frame[2 - mirrored], &frame[1 + mirrored]))
        draw_figure(mark, owner, frame);
}

static bool is_shown(const gbx_actor_slot *owner)
{
    const gbx_mesh *mesh = gbx_get(owner->handle, gbx_mesh);
    return owner->flags & GBX_ACTOR_ACTIVE && (!mesh || mesh->enabled);
}

void gbx_draw_marks(void)
{
    if (gbx_marks == gbx_marks_end || !gbx_lines_begin()) return;
    const gbx_actor_slot *current = NULL;
    gbx_transform to_view;
    for (const gbx_surface_mark *mark = gbx_marks; mark != gbx_marks_end; mark++) {
        const gbx_actor_slot *owner = gbx_actor_slot_of(mark->actor);
        if (!owner || (owner != current && !is_shown(owner))) continue;
        if (owner != current) {
            to_view = (current = owner)->world;
            to_view.position = gbx_to_view(gbx_lines.view, to_view.position);
            gbx_basis_multiply(&to_view.basis, &gbx_lines.view->from_world, &to_view.basis);
        }
        draw_mark(mark, owner, &to_view);
    }
}
