/* Goes through the solid colliders and static triangles that something may meet. */
#pragma once

#include "runtime/collision/proxy.h"
#include "runtime/collision/triangle_index.h"

typedef struct {
    uint32_t mask;
    const gbx_proxy *self; /* or NULL; its actor is left out, and so is what does not meet it */
    bool immovable_only;   /* leaves out characters, and bodies that have mass */
    const gbx_actor_slot *ignored; /* or NULL */
} gbx_filter;

typedef struct {
    gbx_filter filter;
    gbx_box box, swept;
    gbx_vec3 way;
    bool in_index;
    gbx_broad_search broad;
    gbx_triangle_search triangles;

    /* What gbx_next_candidate found. */
    gbx_proxy *proxy;
    const gbx_static_triangle *triangle; /* or NULL */
    gbx_solid solid;
} gbx_candidates;

/** For a box that goes `way`, which may be zero. */
void gbx_candidates_start(gbx_candidates *candidates, const gbx_filter *filter, const gbx_box *box,
                          const gbx_vec3 *way);

/** Once nothing beyond this fraction of the way matters. */
void gbx_candidates_shorten(gbx_candidates *candidates, int32_t fraction);

bool gbx_next_candidate(gbx_candidates *candidates);

GBX_INLINE gbx_filter gbx_filter_of(const gbx_proxy *proxy)
{
    return (gbx_filter){(uint32_t)proxy->settings->mask, proxy};
}

GBX_INLINE bool gbx_filter_passes(const gbx_filter *filter, const gbx_proxy *proxy)
{
    return proxy && gbx_proxy_stops(proxy, filter->mask) && proxy->owner != filter->ignored &&
           (!filter->self || gbx_proxies_meet(filter->self, proxy)) &&
           !(filter->immovable_only && (proxy->rigid || proxy->flags & GBX_PROXY_CHARACTER));
}
