/* Each triangle fills a span of every column that it passes through. A floor is the top of a span
 * with room above it. */
#include <math.h>

#include "tools/base/fixed.h"
#include "tools/cook/navigation/navigation.h"

typedef struct {
    gint32 column;
    float low, high;
    guint16 owner;
    gint8 facing; /* up or down, if it crosses the column's middle */
    bool walkable;
} span;

typedef struct {
    gbx_point corners[8];
    int count;
} polygon;

/* Keeps where `sign` × (x or z, less `limit`) is positive. */
static polygon clip(const polygon *whole, bool along_z, double limit, double sign)
{
    polygon kept = {0};
    for (int i = 0; i < whole->count; i++) {
        gbx_point from = whole->corners[i], to = whole->corners[(i + 1) % whole->count];
        double here = sign * ((along_z ? from.z : from.x) - limit),
               there = sign * ((along_z ? to.z : to.x) - limit);
        if (here >= 0 && kept.count < 8) kept.corners[kept.count++] = from;
        if ((here < 0) != (there < 0) && kept.count < 8)
            kept.corners[kept.count++] = gbx_point_minus(
                from, gbx_point_times(gbx_point_minus(from, to), here / (here - there)));
    }
    return kept;
}

static polygon slice(const polygon *whole, bool along_z, double from, double size)
{
    polygon above = clip(whole, along_z, from, 1);
    return clip(&above, along_z, from + size, -1);
}

static void columns_under(const polygon *shape, bool along_z, const gbx_column_grid *grid,
                          gint32 range[2])
{
    double low = G_MAXDOUBLE, high = -G_MAXDOUBLE;
    for (int i = 0; i < shape->count; i++) {
        double at =
            (along_z ? shape->corners[i].z - grid->z : shape->corners[i].x - grid->x) / grid->size;
        low = MIN(low, at);
        high = MAX(high, at);
    }
    const double count = along_z ? grid->depth : grid->width;
    range[0] = (gint32)CLAMP(floor(low), 0, count);
    range[1] = (gint32)CLAMP(floor(high), -1, count - 1);
}

static bool covers(const gbx_point corners[3], double x, double z)
{
    int left = 0;
    for (int i = 0; i < 3; i++) {
        gbx_point a = corners[i], b = corners[(i + 1) % 3];
        left += (b.x - a.x) * (z - a.z) > (b.z - a.z) * (x - a.x);
    }
    return left % 3 == 0;
}

static void add_spans(GArray *spans, const gbx_bare_triangle *triangle, const gbx_column_grid *grid,
                      double least_up)
{
    const gbx_point *c = triangle->corners;
    const polygon whole = {{c[0], c[1], c[2]}, 3};
    gbx_point normal;
    if (gbx_point_normal(&normal, c[0], c[1], c[2]) == 0) return;
    gint32 rows[2], columns[2];
    columns_under(&whole, true, grid, rows);
    for (gint32 row = rows[0]; row <= rows[1]; row++) {
        const double z = grid->z + row * grid->size;
        const polygon strip = slice(&whole, true, z, grid->size);
        columns_under(&strip, false, grid, columns);
        for (gint32 column = columns[0]; column <= columns[1]; column++) {
            const double x = grid->x + column * grid->size;
            const polygon piece = slice(&strip, false, x, grid->size);
            /* Colliders are solid from both sides. */
            span filled = {row * grid->width + column, G_MAXFLOAT, -G_MAXFLOAT, triangle->owner,
                           .walkable = fabs(normal.y) >= least_up};
            for (int i = 0; i < piece.count; i++) {
                filled.low = MIN(filled.low, (float)piece.corners[i].y);
                filled.high = MAX(filled.high, (float)piece.corners[i].y);
            }
            /* Off the middle, where diagonals run. */
            if (fabs(normal.y) > 1e-6 &&
                covers(c, x + 0.4713 * grid->size, z + 0.5387 * grid->size))
                filled.facing = normal.y > 0 ? 1 : -1;
            if (piece.count) g_array_append_val(spans, filled);
        }
    }
}

/* A floor comes before the underside of what stands on it. */
static int upwards(gconstpointer a, gconstpointer b)
{
    const span *left = a, *right = b;
    if (left->column != right->column) return left->column - right->column;
    if (left->low != right->low) return left->low < right->low ? -1 : 1;
    return right->facing - left->facing;
}

/* From an underside to the next top of the same actor is the inside of a solid. */
static float top_of(const span *bottom, const span *end)
{
    for (const span *next = bottom + 1; bottom->facing < 0 && next != end; next++)
        if (next->owner == bottom->owner && next->facing > 0) return MAX(next->low, bottom->high);
    return bottom->high;
}

static float choose_floor(const span *first, const span *end, const gbx_nav_grid *agent,
                          double wanted)
{
    const float step = (float)agent->step_height / GBX_ONE,
                headroom = (float)agent->agent_height / GBX_ONE;
    float best = NAN, top = -G_MAXFLOAT, walkable_top = -G_MAXFLOAT;
    for (const span *each = first; each != end; each++) {
        top = MAX(top, top_of(each, end));
        if (each->walkable) walkable_top = MAX(walkable_top, each->high);
        bool has_room = each + 1 == end || each[1].low >= top + headroom;
        if (has_room && walkable_top >= top - step && !(fabs(best - wanted) <= fabs(top - wanted)))
            best = top;
    }
    return best;
}

float *gbx_nav_floors(const GArray *triangles, gbx_column_grid grid, const gbx_nav_grid *agent,
                      double wanted)
{
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(span));
    for (guint i = 0; i < triangles->len; i++)
        add_spans(spans, &g_array_index(triangles, gbx_bare_triangle, i), &grid,
                  cos(gbx_from_fixed(agent->max_slope) * G_PI / 180) - 1e-6);
    g_array_sort(spans, upwards);
    const gint32 count = grid.width * grid.depth;
    float *floors = g_new(float, (gsize)count);
    guint next = 0;
    for (gint32 column = 0; column < count; column++) {
        guint first = next;
        while (next < spans->len && g_array_index(spans, span, next).column == column) next++;
        floors[column] = first == next
                             ? NAN
                             : choose_floor(&g_array_index(spans, span, first),
                                            &g_array_index(spans, span, next), agent, wanted);
    }
    return floors;
}
