#include "tools/cook/surface/tiling.h"

#include <math.h>
#include <string.h>

/* UVs this near a tile's edge are on it. */
#define EDGE_SLACK 0.002F
enum { MIN_WINDOW = 8, MAX_WINDOW = 128, MAX_POLYGON = 8 };

typedef struct {
    float low, high;
} span;

static span uv_span(const gbx_corner *corners, guint count, int axis)
{
    span uv = {corners[0].uv[axis], corners[0].uv[axis]};
    for (guint i = 1; i < count; i++)
        uv = (span){MIN(uv.low, corners[i].uv[axis]), MAX(uv.high, corners[i].uv[axis])};
    return uv;
}

/* The first and last tile edges strictly inside a span. */
static span edges_within(span uv, gbx_wrap wrap)
{
    span edges = {floorf(uv.low + EDGE_SLACK) + 1, ceilf(uv.high - EDGE_SLACK) - 1};
    return wrap == GBX_WRAP_CLAMP ? (span){MAX(edges.low, 0), MIN(edges.high, 1)} : edges;
}

static guint power_of_two_from(guint size)
{
    return 1U << g_bit_storage(MAX(size, MIN_WINDOW) - 1);
}

/* The GPU's coordinates have 8 bits, and a face may start anywhere in the window. */
static guint windows_in_reach(const gbx_texture_plan *plan, int axis)
{
    return GBX_PAGE_TEXELS / plan->size[axis] - 1;
}

/* Parallel lines in UV. */
typedef struct {
    float first, step;
    guint count;
} cut_lines;

static cut_lines cuts_across(span uv, const gbx_texture_plan *plan, int axis)
{
    float step = 1;
    if (plan->window[axis]) {
        step = (float)windows_in_reach(plan, axis) * (plan->wrap[axis] == GBX_WRAP_MIRROR ? 2 : 1);
        /* Scrolling adds up to a window, so there every face must end within reach of the first. */
        if (uv.high - uv.low <= step && !plan->scrolls[axis]) return (cut_lines){0};
    }
    span edges = edges_within(uv, plan->wrap[axis]);
    float first = ceilf(edges.low / step), last = floorf(edges.high / step);
    /* A cut through the middles of texels is one that the GPU's coordinates can name exactly. */
    float half_texel = plan->window[axis]
                           ? step / (float)(2 * windows_in_reach(plan, axis) * plan->size[axis])
                           : 0;
    return (cut_lines){first * step + half_texel, step,
                       (guint)CLAMP(last - first + 1, 0, GBX_MAX_FACES)};
}

/* How many faces there would be once they are cut. `spans` has each face's U and V. */
static double count_pieces(const GArray *spans, const gbx_texture_plan *plan)
{
    double pieces = 0;
    for (guint i = 0; i < spans->len; i += 2)
        pieces += (cuts_across(g_array_index(spans, span, i), plan, 0).count + 1.0) *
                  (cuts_across(g_array_index(spans, span, i + 1), plan, 1).count + 1.0);
    return pieces;
}

/* `plan` has no window yet. One that would change the texture's size is used only if `resize`. */
static gbx_texture_plan with_windows(gbx_texture_plan plan, const GArray *spans, guint max_tile,
                                     guint max_window, bool resize)
{
    for (int axis = 0; axis < 2; axis++) {
        bool repeats = false;
        for (guint i = (guint)axis; i < spans->len && !repeats; i += 2)
            repeats = cuts_across(g_array_index(spans, span, i), &plan, axis).count > 0;
        guint copies = plan.wrap[axis] == GBX_WRAP_MIRROR ? 2 : 1;
        guint tile = power_of_two_from(plan.size[axis]);
        while (tile > MIN_WINDOW && (tile > max_tile || tile * copies > max_window)) tile /= 2;
        bool suits = copies == 1 && tile == plan.size[axis];
        bool wanted = repeats && plan.wrap[axis] != GBX_WRAP_CLAMP && (suits || resize);
        if (!wanted && !plan.scrolls[axis]) continue;
        plan.window[axis] = true;
        plan.size[axis] = tile * copies;
    }
    return plan;
}

/* A window is free when the texture suits it as it is. Otherwise it costs detail or VRAM, which
 * only many cuts outweigh; and a small window, which reaches over more tiles, only very many. */
static void plan_windows(gbx_texture_plans *plans, gint32 index, const gbx_surface *surface,
                         guint max_size)
{
    enum { MANY_CUTS = 32, VERY_MANY_CUTS = 1024 };
    const double worthwhile_share = 0.75;
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(span));
    for (guint i = 0; i < surface->faces->len; i++) {
        const gbx_face *face = &g_array_index(surface->faces, gbx_face, i);
        if (plans->texture_of_material[face->material] != index) continue;
        const span uv[2] = {uv_span(face->corners, face->count, 0),
                            uv_span(face->corners, face->count, 1)};
        g_array_append_vals(spans, uv, 2);
    }
    gbx_texture_plan *plan = &g_array_index(plans->textures, gbx_texture_plan, index);
    const gbx_texture_plan plain = *plan;
    const double faces = spans->len / 2.0;
    *plan = with_windows(plain, spans, max_size, MAX_WINDOW, false);
    for (guint window = MAX_WINDOW; window >= MIN_WINDOW; window /= 2) {
        double pieces = count_pieces(spans, plan);
        if (pieces - faces <= MAX(window == MAX_WINDOW ? MANY_CUTS : VERY_MANY_CUTS, faces / 2))
            return;
        gbx_texture_plan other = with_windows(plain, spans, max_size, window, true);
        if (count_pieces(spans, &other) <= worthwhile_share * pieces) *plan = other;
    }
}

static gint32 plan_for(GArray *textures, const gbx_source_model *model,
                       const gbx_model_material *material, const gbx_asset_settings *settings)
{
    gbx_texture_plan plan = gbx_plan_texture(model, material->image, settings);
    plan.alpha_cutoff = material->alpha_cutoff;
    for (int axis = 0; axis < 2; axis++) {
        plan.scrolls[axis] = material->scroll[axis] != 0;
        plan.wrap[axis] = plan.scrolls[axis] && material->wrap[axis] == GBX_WRAP_CLAMP
                              ? GBX_WRAP_REPEAT
                              : material->wrap[axis];
    }
    for (guint i = 0; i < textures->len; i++) {
        const gbx_texture_plan *known = &g_array_index(textures, gbx_texture_plan, i);
        if (known->image == plan.image && known->alpha_cutoff == plan.alpha_cutoff &&
            memcmp(known->wrap, plan.wrap, sizeof plan.wrap) == 0 &&
            memcmp(known->scrolls, plan.scrolls, sizeof plan.scrolls) == 0)
            return (gint32)i;
    }
    g_array_append_val(textures, plan);
    return (gint32)textures->len - 1;
}

gbx_texture_plans gbx_plan_textures(const gbx_surface *surface, const gbx_source_model *model,
                                    const gbx_asset_settings *settings)
{
    gbx_texture_plans plans = {g_array_new(FALSE, FALSE, sizeof(gbx_texture_plan)),
                               g_new(gint32, model->materials->len)};
    for (guint i = 0; i < model->materials->len; i++) plans.texture_of_material[i] = -1;
    for (guint i = 0; i < surface->faces->len; i++) {
        guint32 number = g_array_index(surface->faces, gbx_face, i).material;
        const gbx_model_material *material =
            &g_array_index(model->materials, gbx_model_material, number);
        if (material->image >= 0 && plans.texture_of_material[number] < 0)
            plans.texture_of_material[number] = plan_for(plans.textures, model, material, settings);
    }
    for (guint i = 0; i < plans.textures->len; i++)
        plan_windows(&plans, (gint32)i, surface, (guint)settings->max_size);
    return plans;
}

void gbx_texture_plans_clear(gbx_texture_plans *plans)
{
    if (plans->textures) g_array_unref(plans->textures);
    g_free(plans->texture_of_material);
}

const gbx_texture_plan *gbx_plan_of(const gbx_texture_plans *plans, guint32 material)
{
    gint32 index = plans->texture_of_material[material];
    return index < 0 ? NULL : &g_array_index(plans->textures, gbx_texture_plan, index);
}

typedef struct {
    gbx_corner corners[MAX_POLYGON + 2];
    guint count;
} polygon;

/* Leaves what lies above the line in `rest`, and returns what lies below. */
static polygon cut_at(gbx_surface *surface, polygon *rest, int axis, float line)
{
    polygon whole = *rest, below = {0};
    rest->count = 0;
    for (guint i = 0; i < whole.count; i++) {
        const gbx_corner *from = &whole.corners[i], *to = &whole.corners[(i + 1) % whole.count];
        float here = from->uv[axis] - line, there = to->uv[axis] - line;
        if (here <= EDGE_SLACK && below.count < MAX_POLYGON) below.corners[below.count++] = *from;
        if (here >= -EDGE_SLACK && rest->count < MAX_POLYGON) rest->corners[rest->count++] = *from;
        if (MIN(here, there) >= -EDGE_SLACK || MAX(here, there) <= EDGE_SLACK ||
            MAX(below.count, rest->count) > MAX_POLYGON)
            continue;
        gbx_corner crossing =
            gbx_corner_between(surface, from, to, (double)here / ((double)here - there));
        crossing.uv[axis] = line;
        below.corners[below.count++] = rest->corners[rest->count++] = crossing;
    }
    return below;
}

static void move_onto_image(polygon *piece, gbx_wrap wrap, int axis)
{
    span uv = uv_span(piece->corners, piece->count, axis);
    float tile = wrap == GBX_WRAP_CLAMP ? 0 : floorf((uv.low + uv.high) / 2);
    for (guint i = 0; i < piece->count; i++) {
        float *value = &piece->corners[i].uv[axis], within = CLAMP(*value - tile, 0, 1);
        *value = wrap == GBX_WRAP_MIRROR && fmodf(tile, 2) != 0 ? 1 - within : within;
    }
}

/* Every piece starts in the first window, so that any two that are paired later still fit the GPU's
 * coordinates. A mirror's window holds two tiles. */
static void move_into_window(polygon *piece, gbx_wrap wrap, int axis)
{
    float tiles = wrap == GBX_WRAP_MIRROR ? 2 : 1;
    float first = floorf((uv_span(piece->corners, piece->count, axis).low + EDGE_SLACK) / tiles);
    for (guint i = 0; i < piece->count; i++)
        piece->corners[i].uv[axis] = MAX(0, piece->corners[i].uv[axis] / tiles - first);
}

static void cut_along(gbx_surface *surface, polygon rest, guint32 material,
                      const gbx_texture_plan *plan, int axis)
{
    if (rest.count < 3 || surface->faces->len > GBX_MAX_FACES) return;
    if (axis == 2) {
        for (axis = 0; axis < 2; axis++)
            (plan->window[axis] ? move_into_window : move_onto_image)(&rest, plan->wrap[axis],
                                                                      axis);
        gbx_surface_add(surface, material, rest.corners, rest.count);
        return;
    }
    cut_lines cuts = cuts_across(uv_span(rest.corners, rest.count, axis), plan, axis);
    for (guint i = 0; i < cuts.count; i++)
        cut_along(surface, cut_at(surface, &rest, axis, cuts.first + (float)i * cuts.step),
                  material, plan, axis + 1);
    cut_along(surface, rest, material, plan, axis + 1);
}

static bool needs_cutting(const gbx_face *face, const gbx_texture_plan *plan)
{
    return cuts_across(uv_span(face->corners, face->count, 0), plan, 0).count ||
           cuts_across(uv_span(face->corners, face->count, 1), plan, 1).count;
}

void gbx_cut_tiles(gbx_surface *surface, const gbx_texture_plans *plans)
{
    g_autoptr(GArray) faces = gbx_surface_take_faces(surface);
    for (guint i = 0; i < faces->len; i++) {
        gbx_face parts[2] = {g_array_index(faces, gbx_face, i)};
        const gbx_texture_plan *plan = gbx_plan_of(plans, parts[0].material);
        if (!plan) {
            g_array_append_val(surface->faces, parts[0]);
            continue;
        }
        if (needs_cutting(&parts[0], plan) && !gbx_face_is_affine(surface, &parts[0]))
            gbx_face_triangles(&g_array_index(faces, gbx_face, i), parts);
        for (const gbx_face *part = parts; part != parts + 2; part++)
            cut_along(
                surface,
                (polygon){{part->corners[0], part->corners[1], part->corners[2], part->corners[3]},
                          part->count},
                part->material, plan, 0);
    }
}

/* The GPU's coordinates name the middles of texels. On a texel's edge a corner takes the one inside
 * the face, so that an atlas does not bleed; through a window it always takes the next, so that the
 * pattern runs on evenly from face to face. */
void gbx_face_texels(const gbx_face *face, const gbx_texture_plan *plan, int axis, guint8 texels[4])
{
    const double slack = 0.02, size = plan->size[axis];
    span uv = uv_span(face->corners, face->count, axis);
    double first_tile = plan->window[axis] ? floor(floor(uv.low * size + slack) / size) : 0;
    double last = plan->window[axis] ? GBX_PAGE_TEXELS - 1 : size - 1;
    for (guint i = 0; i < face->count; i++) {
        float value = face->corners[i].uv[axis];
        bool inwards = !plan->window[axis] && value > (uv.low + uv.high) / 2;
        double texel = floor((value - first_tile) * size + (inwards ? -slack : slack));
        texels[i] = (guint8)CLAMP(texel, 0, last);
    }
}
