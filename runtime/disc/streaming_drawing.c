/* Before a view is drawn, the pages of its meshes are in the pool, and those near it are wanted. A
 * mesh whose page is absent has no entry, so drawing passes it over. */
#include <greybox/time.h>

#include "runtime/core/bank.h"
#include "runtime/disc/loading.h"
#include "runtime/disc/pages.h"
#include "runtime/disc/store.h"
#include "runtime/psx/system.h"
#include "runtime/render/frame.h"
#include "runtime/render/mesh/object_hooks.h"
#include "runtime/render/view.h"
#include "runtime/world/actors.h"
#include "runtime/world/world.h"

static const gbx_page_place *places;

#define EACH_PLACE(place) for (const gbx_page_place *place = places; place->page; place++)

/* How far the view reaches at its sides, and at most in its corners. */
typedef struct {
    gbx_fixed sides, corners;
} reach;

static gbx_fixed at_edge(gbx_fixed length, const gbx_view_axis *axis)
{
    return gbx_div(
        length, gbx_max(axis->half_angle.cosine >> (GBX_SINE_BITS - GBX_FIXED_BITS), GBX_ONE / 8));
}

static reach reach_of(const gbx_view *view)
{
    const gbx_fixed sides = at_edge(view->far, &view->x);
    return (reach){sides, at_edge(sides, &view->y)};
}

static bool is_in_view(const gbx_view *view, const gbx_page_place *place)
{
    const gbx_actor_slot *actor = &gbx_actors.slots[place->actor];
    if (!(actor->flags & GBX_ACTOR_ACTIVE) || (gbx_is_hidden && gbx_is_hidden(actor))) return false;
    uint32_t all_beyond = UINT32_MAX;
    for (int corner = 0; corner < 8 && all_beyond; corner++) {
        const gbx_vec3 half = place->half_size;
        const gbx_vec3 at = gbx_to_view(
            view, gbx_vec3_add(place->center, (gbx_vec3){corner & 1 ? half.x : -half.x,
                                                         corner & 2 ? half.y : -half.y,
                                                         corner & 4 ? half.z : -half.z}));
        const uint32_t side = gbx_beyond_edge(&view->x, at.x, at.z) > 0,
                       end = gbx_beyond_edge(&view->y, at.y, at.z) > 0;
        all_beyond &= (uint32_t)(at.z < 0) | (uint32_t)(at.z > view->far) << 1 |
                      side << (at.x < 0 ? 2 : 3) | end << (at.y < 0 ? 4 : 5);
    }
    return !all_beyond;
}

/* Never more than the true distance. */
GBX_INLINE gbx_fixed distance_of(gbx_fixed x, gbx_fixed y, gbx_fixed z)
{
    const gbx_fixed longer = gbx_max(gbx_max(x, z), 0), shorter = gbx_max(gbx_min(x, z), 0);
    return gbx_max(gbx_max(longer, y), longer - longer / 8 - longer / 64 + shorter / 2);
}

/* Wishes for what is near the view. Returns whether something in it is missing. */
static bool survey(const gbx_view *view)
{
    const reach seen = reach_of(view);
    const gbx_vec3 eye = view->position;
    const gbx_fixed wanted = seen.sides + gbx_store()->read_ahead,
                    farthest = gbx_max(wanted, seen.corners);
    bool missing = false;
    EACH_PLACE (place) {
        const gbx_fixed x = gbx_abs(place->center.x - eye.x) - place->half_size.x;
        if (x > farthest) continue;
        const gbx_fixed z = gbx_abs(place->center.z - eye.z) - place->half_size.z;
        if (z > farthest) continue;
        const gbx_fixed distance =
            distance_of(x, gbx_abs(place->center.y - eye.y) - place->half_size.y, z);
        if (distance <= wanted) gbx_want_page(place->page, GBX_WISH_NEARBY, distance - seen.sides);
        if (!missing && distance <= seen.corners && !gbx_page_is_present(place->page))
            missing = is_in_view(view, place);
    }
    return missing;
}

/* Returns the blocks that its pages take. A page's places are listed together. */
static uint32_t wish_for_view(const gbx_view *view)
{
    uint32_t blocks = 0, last_page = 0;
    EACH_PLACE (place) {
        if (place->page == last_page || !is_in_view(view, place)) continue;
        gbx_want_page(last_page = place->page, GBX_WISH_IN_VIEW, 0);
        blocks += gbx_page_blocks(&gbx_pages.pool.stored[place->page]);
    }
    return blocks;
}

/* Returns how many meshes found no room. */
static uint32_t require_view(const gbx_view *view)
{
    uint32_t dropped = 0;
    EACH_PLACE (place)
        if (!gbx_page_is_present(place->page) && is_in_view(view, place))
            dropped += !gbx_require_page(place->page, GBX_WISH_IN_VIEW);
    return dropped;
}

static void fetch_view(const gbx_view *view)
{
    const uint32_t blocks = wish_for_view(view), spare = gbx_pages.want_triangles ? 8 : 0;
    gbx_loading_expect(gbx_pages_sectors_missing());
    uint32_t dropped = require_view(view);
    /* There is room, but in pieces. */
    if (dropped && blocks + spare <= gbx_pages.pool.block_count) {
        gbx_page_pool_empty(&gbx_pages.pool);
        dropped = require_view(view);
    }
    gbx_pages.counters.meshes_dropped += dropped;
}

static void draw(void)
{
    const uint32_t started = gbx_cycles() - gbx_pages.counters.stall_cycles;
    const gbx_view *view = gbx_current_view();
    gbx_pages_begin_round();
    if (gbx_pages.want_triangles && gbx_frame.view == 0) gbx_pages.want_triangles(false);
    if (view && survey(view)) fetch_view(view);
    if (gbx_store()->read_ahead) gbx_pages_read_ahead(false);
    if (!gbx_pages.settling)
        gbx_pages.counters.cycles += gbx_cycles() - gbx_pages.counters.stall_cycles - started;
}

/* Loads what is wanted, nearest first, for as long as there is room. */
static void preload(void)
{
    gbx_frame.view_is_known = false;
    gbx_frame.camera = NULL;
    gbx_frame.viewport = (gbx_vram_rect){0, 0, gbx_frame.video.width, gbx_frame.video.height};
    const gbx_view *view = gbx_current_view();
    for (bool first = true, more = true; more; first = false) {
        gbx_pages_finish_reads();
        gbx_pages_begin_round();
        if (gbx_pages.want_triangles) gbx_pages.want_triangles(true);
        if (view) survey(view);
        if (first) gbx_loading_expect(gbx_pages_sectors_missing());
        more = gbx_pages_read_ahead(true);
    }
    gbx_loading_end();
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)settings;
    gbx_pages_start(arena);
    gbx_finish_fetching = preload;
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    static const gbx_page_place none;
    (void)arena;
    places = scene->places_at ? gbx_at(scene, scene->places_at) : &none;
    gbx_pages.settling = true;
    /* What the last scene wished for stays only until its room is wanted. */
    for (int i = 0; i <= GBX_WISH_UNDERFOOT; i++) gbx_pages_begin_round();
}

/* A scene's first tick may move its camera and its characters anywhere. */
static void end_tick(void)
{
    if (!gbx_pages.settling || gbx_scene_ticks() == 0) return;
    preload();
    gbx_pages.settling = false;
}

const gbx_system gbx_streaming_system = {
    .name = "streaming",
    .stage = GBX_STAGE_RESOURCES,
    .start = start,
    .enter_scene = enter_scene,
    .tick = {[GBX_PHASE_RECORD] = end_tick},
    .draw = draw,
    .in_each_view = true,
    .counters = &gbx_pages.counters,
    .counter_names = GBX_STREAMING_COUNTERS(GBX_COUNTER_NAME),
};
