#include "runtime/collision/nearest.h"

/* One division places a point well enough on an edge of up to 8 m. */
GBX_INLINE int32_t edge_fraction(int64_t part, int64_t whole)
{
    if (part <= 0) return 0;
    if (part >= whole) return GBX_WHOLE;
    if (whole >> 30) return gbx_fraction(part, whole);
    int spare = gbx_leading_zeros((uint32_t)whole);
    return (int32_t)(((uint32_t)part << spare) / (((uint32_t)whole << spare) >> 16)
                     << (GBX_FRACTION_BITS - 16));
}

GBX_INLINE void nearest_on_edge(gbx_vec3 *point, const gbx_vec3 *from, const gbx_vec3 *to)
{
    gbx_vec3 start = *from, way = gbx_minus(*to, start);
    *point =
        gbx_part_way(start, way, edge_fraction(-gbx_wide_dot(start, way), gbx_wide_dot(way, way)));
}

void gbx_nearest_on_edge(gbx_vec3 *point, const gbx_vec3 *from, const gbx_vec3 *to)
{
    nearest_on_edge(point, from, to);
}

static void edge_nearest_to_line(gbx_vec3 *point, gbx_vec3 from, gbx_vec3 to, int32_t length)
{
    int32_t height = 0;
    if (length && (from.y > 0 || to.y > 0)) {
        gbx_vec3 way = gbx_minus(to, from), level = {way.x, 0, way.z};
        *point = gbx_part_way(
            from, way, edge_fraction(-gbx_wide_dot(from, level), gbx_wide_dot(level, level)));
        if (point->y >= 0 && point->y <= length) return;
        height = point->y < 0 ? 0 : length;
    }
    from.y -= height;
    to.y -= height;
    nearest_on_edge(point, &from, &to);
    point->y += height;
}

GBX_INLINE bool both_beyond(int32_t a, int32_t b, int32_t low, int32_t high)
{
    return (a <= low && b <= low) || (a >= high && b >= high);
}

/* `edges` has a bit for each that may be the nearest. */
static bool nearest_on_rim(gbx_nearest *nearest, const gbx_vec3 *corners, uint32_t count,
                           uint32_t edges, int32_t length, int32_t within)
{
    int64_t least = (int64_t)within * within;
    gbx_vec3 best = {0};
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        const gbx_vec3 *from = &corners[i], *to = i + 1 == count ? corners : from + 1;
        if (!(edges >> i & 1) || both_beyond(from->x, to->x, -within, within) ||
            both_beyond(from->z, to->z, -within, within) ||
            both_beyond(from->y, to->y, -within, length + within))
            continue;
        gbx_vec3 point;
        edge_nearest_to_line(&point, *from, *to, length);
        gbx_vec3 away = {-point.x, gbx_clamp(point.y, 0, length) - point.y, -point.z};
        int64_t square = gbx_wide_dot(away, away);
        if (square >= least) continue;
        least = square;
        best = away;
        nearest->point = point;
        found = true;
    }
    if (found) nearest->distance = gbx_split_length(&nearest->normal, best);
    nearest->on_edge = true;
    return found;
}

GBX_HOT_IN_WALKS bool gbx_nearest_on_face(gbx_nearest *nearest, const gbx_vec3 *corners,
                                          uint32_t count, const gbx_vec3 *normal, int32_t length,
                                          int32_t within)
{
    gbx_vec3 unit = *normal;
    int32_t bottom = -gbx_along(unit, *corners), top = bottom + gbx_share(unit.y, length);
    if (both_beyond(bottom, top, -within, within)) return false;

    /* The point of the line that is nearest to the plane, and how far above the plane it is. */
    int32_t height = 0, above = bottom;
    if ((bottom ^ top) < 0) {
        height = gbx_fraction_of(gbx_fraction(gbx_abs(bottom), gbx_abs(top - bottom)), length);
        above = 0;
    } else if (gbx_abs(top) < gbx_abs(bottom)) {
        height = length;
        above = top;
    }
    gbx_vec3 point = gbx_minus((gbx_vec3){0, height, 0}, gbx_times(unit, above));
    uint32_t passed = gbx_edges_passed(corners, count, gbx_flat_view_of(normal), &point, 0);
    if (passed)
        return nearest_on_rim(nearest, corners, count, length ? UINT32_MAX : passed, length,
                              within);
    *nearest = (gbx_nearest){gbx_abs(above), point, above < 0 ? gbx_negated(unit) : unit, false};
    return true;
}
