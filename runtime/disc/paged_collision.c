/* Static triangles in pages. A search meets the same ones in the same order whatever is in the
 * pool, as it waits for a page that is not. */
#include "runtime/collision/proxy.h"
#include "runtime/collision/triangle_index.h"
#include "runtime/core/system.h"
#include "runtime/disc/pages.h"
#include "runtime/disc/store.h"

enum {
    KEPT_AROUND = GBX_FX(3), /* besides what is read ahead */
    MOVERS_A_FRAME = 3,
    FRAMES_FOR_ALL_MOVERS = 16,
};
_Static_assert(GBX_BLOCK_BYTES % sizeof(gbx_static_triangle) == 0 &&
                   GBX_BLOCK_BYTES % sizeof(gbx_vec3) == 0,
               "both are numbered from the start of the pool");

static gbx_collision_header *scene;
static uint32_t missed_by_drawing; /* a page, or zero */

static gbx_triangle_page *page_at(uint32_t page)
{
    return gbx_page_memory(&gbx_pages.pool, page);
}

/* With one numbering for the whole pool, triangles of several pages can be used side by side. */
static void on_triangles(uint32_t page, bool arrived)
{
    gbx_triangle_pages.evictions += !arrived;
    if (!arrived) return;
    gbx_triangle_page *own = page_at(page);
    const uint32_t offset = (uint32_t)((uint8_t *)own - gbx_pages.pool.memory);
    const uint16_t first_triangle =
                       (uint16_t)((offset + own->triangles_at) / sizeof(gbx_static_triangle)),
                   first_vertex = (uint16_t)((offset + own->vertices_at) / sizeof(gbx_vec3));
    for (gbx_index_node *node = own->nodes; node != own->nodes + own->node_count; node++)
        if (node->triangle_count) node->link += first_triangle;
    gbx_static_triangle *triangle = (void *)((uint8_t *)own + own->triangles_at);
    for (uint32_t i = 0; i < own->triangle_count; i++, triangle++)
        for (int corner = 0; corner < 3; corner++) triangle->corners[corner] += first_vertex;
}

static bool enter_next_page(gbx_triangle_search *search)
{
    for (const gbx_index_node *leaf; (leaf = gbx_next_page_leaf(search));) {
        const uint32_t page = leaf->link;
        gbx_want_page(page, gbx_drawing ? GBX_WISH_NEARBY : GBX_WISH_UNDERFOOT, 0);
        if (!gbx_page_is_present(page)) {
            if (gbx_drawing) { /* no frame waits for a shadow */
                missed_by_drawing = page;
                continue;
            }
            const bool came = gbx_require_page(page, GBX_WISH_UNDERFOOT);
            GBX_ASSERT(came, "the page pool has no room for collision; raise its size");
        }
        search->nodes = search->next_node = page_at(page)->nodes;
        search->end = search->nodes + page_at(page)->node_count;
        return true;
    }
    return false;
}

static gbx_fixed distance_to(const gbx_triangle_index *index, const gbx_index_node *node,
                             gbx_vec3 point)
{
    const gbx_vec3 offset = gbx_minus(point, index->origin);
    gbx_fixed distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t first = (int32_t)(node->bounds[axis] & 0xFFFF),
                      last = GBX_INDEX_LAST_CELL - (int32_t)(node->bounds[axis] >> 16);
        const int32_t at = gbx_part(&offset, axis) >> index->cell_bits;
        distance = gbx_max(distance, gbx_max(first - at, at - last) << index->cell_bits);
    }
    return distance;
}

static void want_around(const gbx_triangle_index *index, gbx_vec3 point)
{
    if (!index->is_paged) return;
    gbx_box box = {point, point};
    gbx_box_grow(&box, KEPT_AROUND + gbx_store()->read_ahead / 2);
    gbx_triangle_search search;
    gbx_search_triangles(&search, index, &box);
    for (const gbx_index_node *leaf; (leaf = gbx_next_page_leaf(&search));)
        gbx_want_page(leaf->link, GBX_WISH_UNDERFOOT,
                      distance_to(index, leaf, point) - KEPT_AROUND);
}

static void want_around_mover(const gbx_proxy *mover)
{
    want_around(&scene->solids, mover->shape.center);
    want_around(&scene->floors, mover->shape.center);
}

/* When there are many characters and bodies, they take turns. The first characters never wait for
 * theirs, as the drive may be busy in that one frame. */
static void want_triangles(bool everywhere)
{
    static uint32_t turn, last_movers;
    if (missed_by_drawing) gbx_pages_send_for(missed_by_drawing);
    missed_by_drawing = 0;
    if (!scene || !gbx_collision.proxies) return;
    uint32_t movers = 0, characters = 0;
    const bool all = everywhere || last_movers <= MOVERS_A_FRAME;
    turn++;
    for (const gbx_proxy *proxy = gbx_collision.proxies;
         proxy != gbx_collision.proxies + scene->most_colliders; proxy++) {
        if (!(proxy->flags & GBX_PROXY_CHARACTER || proxy->rigid) || !proxy->owner) continue;
        const bool leads = proxy->flags & GBX_PROXY_CHARACTER && characters++ < MOVERS_A_FRAME;
        if (gbx_proxy_is_on(proxy) &&
            (all || leads || (movers + turn) % FRAMES_FOR_ALL_MOVERS == 0))
            want_around_mover(proxy);
        movers++;
    }
    last_movers = movers;
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena;
    (void)settings;
    gbx_pages.on_triangles = on_triangles;
    gbx_pages.want_triangles = want_triangles;
    gbx_triangle_pages.enter_next = enter_next_page;
}

static void point_at_pool(gbx_triangle_index *index)
{
    if (index->is_paged)
        index->triangles_at = index->vertices_at =
            (uint32_t)(gbx_pages.pool.memory - (uint8_t *)index);
}

/* A scene's entry is constant but for these offsets. */
static void enter_scene(gbx_arena *arena, const gbx_scene_header *entry)
{
    (void)arena;
    scene = entry->collision_at ? (gbx_collision_header *)gbx_scene_collision() : NULL;
    if (!scene) return;
    point_at_pool(&scene->solids);
    point_at_pool(&scene->floors);
}

const gbx_system gbx_paged_collision_system = {
    .name = "paged_collision",
    .stage = GBX_STAGE_RESOURCES,
    .start = start,
    .enter_scene = enter_scene,
};
