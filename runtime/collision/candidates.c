#include "runtime/collision/candidates.h"

void gbx_candidates_start(gbx_candidates *candidates, const gbx_filter *filter, const gbx_box *box,
                          const gbx_vec3 *way)
{
    candidates->filter = *filter;
    candidates->box = candidates->swept = *box;
    candidates->way = *way;
    candidates->in_index = true;
    gbx_box_sweep(&candidates->swept, *way);
    gbx_search_triangles_along(&candidates->triangles, &gbx_collision.scene->solids, box, *way);
}

void gbx_candidates_shorten(gbx_candidates *candidates, int32_t fraction)
{
    candidates->swept = candidates->box;
    gbx_box_sweep(&candidates->swept, gbx_part_way((gbx_vec3){0}, candidates->way, fraction));
    gbx_box_grow(&candidates->swept, 1);
    if (candidates->in_index) gbx_narrow_search(&candidates->triangles, &candidates->swept);
}

static bool next_triangle(gbx_candidates *candidates)
{
    while ((candidates->triangle = gbx_next_triangle(&candidates->triangles))) {
        candidates->proxy = gbx_proxy_of_triangle(candidates->triangle);
        if (!gbx_filter_passes(&candidates->filter, candidates->proxy)) continue;
        gbx_solid_from_triangle(&candidates->solid, candidates->triangle,
                                candidates->triangles.vertices);
        gbx_collision.counters.triangles_tested++;
        return true;
    }
    return false;
}

/* Seen along each axis in turn, whether the way leads past a box. */
static bool way_misses(const gbx_candidates *candidates, const gbx_box *bounds)
{
    gbx_vec3 low = gbx_minus(bounds->min, candidates->box.max), way = candidates->way;
    gbx_vec3 high = gbx_minus(bounds->max, candidates->box.min);
    gbx_vec3 to = gbx_plus(low, high), size = gbx_minus(high, low);
    for (int u = 0, v = 2; u < 3; v = u++) {
        int32_t way_u = gbx_part(&way, u), way_v = gbx_part(&way, v);
        int64_t aside = gbx_turning(way_u, way_v, gbx_part(&to, u), gbx_part(&to, v));
        if ((aside < 0 ? -aside : aside) >
            gbx_turning(gbx_abs(way_u), -gbx_abs(way_v), gbx_part(&size, u), gbx_part(&size, v)))
            return true;
    }
    return false;
}

bool gbx_next_candidate(gbx_candidates *candidates)
{
    if (candidates->in_index) {
        if (next_triangle(candidates)) return true;
        candidates->in_index = false;
        gbx_broad_search_start(&candidates->broad, &candidates->swept);
    }
    for (int32_t number; (number = gbx_broad_search_next(&candidates->broad)) >= 0;) {
        gbx_proxy *proxy = &gbx_collision.proxies[number];
        if (!gbx_boxes_meet(&proxy->bounds, &candidates->swept) ||
            !gbx_filter_passes(&candidates->filter, proxy) ||
            (gbx_largest_part(candidates->way) > GBX_ONE && way_misses(candidates, &proxy->bounds)))
            continue;
        candidates->proxy = proxy;
        gbx_solid_from_shape(&candidates->solid, &proxy->shape);
        gbx_collision.counters.colliders_tested++;
        return true;
    }
    return false;
}
