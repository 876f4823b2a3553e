/* The system behind all lines, and lines that scripts draw in the world. */
#include "formats/color.h"
#include "runtime/render/draw.h"
#include "runtime/render/lines/line.h"
#include "runtime/render/mesh/object_hooks.h"

gbx_vector_stats gbx_vector_counters;
static bool is_ready;

bool gbx_lines_begin(void)
{
    if (!is_ready) {
        is_ready = true;
        gbx_lines_look();
        if (gbx_lines.view) gbx_gather_occluders();
    }
    return gbx_lines.view != NULL;
}

/* Line space cannot hold all of a line that is far longer than the view, so that is halved. */
static void draw_seen_line(gbx_vec3 from, gbx_vec3 to, uint32_t color)
{
    const gbx_view *view = gbx_lines.view;
    if (gbx_max(from.z, to.z) < view->near || gbx_min(from.z, to.z) > view->far) return;
    gbx_vec3 middle = gbx_vec3_lerp(from, to, GBX_ONE / 2), half = gbx_vec3_subtract(to, middle);
    gbx_fixed radius = gbx_abs(half.x) + gbx_abs(half.y) + gbx_abs(half.z);
    if (!gbx_is_in_view(middle, radius)) return;
    if (radius / 4 > view->far) {
        draw_seen_line(from, middle, color);
        draw_seen_line(middle, to, color);
        return;
    }
    gbx_line_point ends[2];
    gbx_set_line_point(&ends[0], gbx_to_line_space(from));
    gbx_set_line_point(&ends[1], gbx_to_line_space(to));
    gbx_pen pen;
    gbx_pen_aim(&pen, color, ends, 2, NULL);
    gbx_draw_pen_line(&pen, &ends[0], &ends[1]);
}

bool gbx_draw_world_line(gbx_vec3 from, gbx_vec3 to, gbx_color color)
{
    GBX_ASSERT_DRAWING();
    if (!gbx_lines_begin()) return true;
    const uint32_t dropped = gbx_vector_counters.lines_dropped;
    draw_seen_line(gbx_to_view(gbx_lines.view, from), gbx_to_view(gbx_lines.view, to),
                   gbx_color_word(color));
    return gbx_vector_counters.lines_dropped == dropped;
}

static void cull_objects(gbx_object *object, const gbx_object *end)
{
    if (!gbx_lines_begin()) return;
    for (; object != end; object++) {
        if (!gbx_is_occluded(object)) continue;
        gbx_vector_counters.objects_culled++;
        object->mesh = NULL;
        object->lit = false;
    }
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)settings;
    gbx_cull_objects = cull_objects;
    gbx_wireframes_start(arena);
}

static void forget_view(void)
{
    is_ready = false;
}

/* It comes before all that draws. */
const gbx_system gbx_vector_system = {
    .name = "vector",
    .stage = GBX_STAGE_RESOURCES,
    .start = start,
    .draw = forget_view,
    .in_each_view = true,
    .counters = &gbx_vector_counters,
    .counter_names = GBX_VECTOR_COUNTERS(GBX_COUNTER_NAME),
};
