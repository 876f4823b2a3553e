#include "runtime/effects/marks.h"
#include "runtime/render/line.h"
#include "runtime/render/polygon.h"

enum { MOST_POINTS = 9, RADIUS_BITS = 4 };

/* Each point is joined to an earlier one, and lies in sixteenths of the radius. */
typedef struct {
    int8_t across, up, joined_to;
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
    return center + (across >> RADIUS_BITS) * x + (up >> RADIUS_BITS) * y;
}

static void draw_figure(const gbx_surface_mark *mark, const gbx_actor_slot *owner, gbx_vec3 center,
                        gbx_vec3 across, gbx_vec3 up)
{
    const figure *shape = &figures[mark->shape == GBX_MARK_CRACK];
    gbx_line_point points[MOST_POINTS];
    for (int i = 0; i < MOST_POINTS; i++) {
        const int32_t x = (*shape)[i].across, y = (*shape)[i].up;
        gbx_project_line_point(&points[i], part_of(center.x, across.x, up.x, x, y),
                               part_of(center.y, across.y, up.y, x, y),
                               part_of(center.z, across.z, up.z, x, y));
    }
    gbx_pen pen;
    gbx_pen_aim(&pen, mark->color, points, MOST_POINTS, owner);
    pen.on_top = true;
    for (int i = 1; i < MOST_POINTS; i++)
        gbx_draw_pen_line(&pen, &points[(*shape)[i].joined_to], &points[i]);
    gbx_damage_counters.marks_drawn++;
}

static void draw_mark(const gbx_surface_mark *mark, const gbx_actor_slot *owner)
{
    const gbx_transform *world = &owner->world;
    gbx_basis to_view;
    gbx_basis_multiply(&to_view, &gbx_lines.view->from_world, &world->basis);
    gbx_vec3 center = gbx_in_view_space(gbx_lines.view, gbx_transform_point(world, mark->center)),
             across = gbx_basis_apply(&to_view, gbx_vec3_scale(mark->across, world->size)),
             up = gbx_basis_apply(&to_view, gbx_vec3_scale(mark->up, world->size));
    gbx_fixed radius = gbx_abs(across.x) + gbx_abs(across.y) + gbx_abs(across.z);
    if (radius > gbx_lines.view->far || !gbx_is_in_view(center, radius)) return;

    center = gbx_to_line_space(center), across = gbx_to_line_space(across),
    up = gbx_to_line_space(up);
    const gbx_line_point middle = {center, 0, GBX_LINE_UNPROJECTED},
                         first = {gbx_vec3_add(center, up), 0, 0},
                         second = {gbx_vec3_add(center, across), 0, 0};
    if (gbx_runs_clockwise(&middle, &first, &second) !=
        (bool)(world->flags & GBX_TRANSFORM_MIRRORED))
        draw_figure(mark, owner, center, across, up);
}

void gbx_draw_marks(void)
{
    if (gbx_marks == gbx_marks_end || !gbx_lines_begin()) return;
    for (const gbx_surface_mark *mark = gbx_marks; mark != gbx_marks_end; mark++) {
        const gbx_actor_slot *owner = gbx_actor_slot_of(mark->actor);
        const gbx_mesh *mesh = gbx_get(mark->actor, gbx_mesh);
        if (owner && owner->flags & GBX_ACTOR_ACTIVE && (!mesh || mesh->enabled))
            draw_mark(mark, owner);
    }
}
