/* Split screen: each view has an ordering table of its own, which the frame's draws in turn. */
#include <greybox/camera.h>
#include <greybox/viewport.h>

#include "runtime/core/system.h"
#include "runtime/psx/gpu.h"
#include "runtime/render/stream.h"
#include "runtime/world/components.h"
#include "runtime/world/world.h"

GBX_DEFINE(gbx_viewport, .roots = GBX_ON_3D, .needs = "Camera");

enum { SMALLEST_SIDE = 16, AIM_WORDS = GP0_TARGET_WORDS + 3 };

#define VIEWPORT_COUNTERS(COUNTER) \
    COUNTER(views)                 \
    COUNTER(views_dropped) /* beyond the fourth */

static struct {
    VIEWPORT_COUNTERS(GBX_COUNTER_MEMBER_)
} counters;

typedef struct {
    const gbx_camera *camera;
    gbx_vram_rect area; /* of the screen */
} view;

static view views[GBX_MAX_VIEWS];
static uint32_t view_count;

/* By side. The first view is drawn in the frame's own table. */
static uint32_t *tables[2][GBX_MAX_VIEWS];
static uint32_t aiming[2][GBX_MAX_VIEWS + 1][1 + AIM_WORDS];

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)scene;
    gbx_frame.view_capacity = gbx_view_capacity(gbx_viewport_type.pool->capacity);
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 1; i < gbx_frame.view_capacity; i++)
            tables[side][i] = gbx_take_packet_memory(arena, GBX_VIEW_SLOTS * sizeof(uint32_t));
}

static int32_t to_pixels(gbx_fixed share, int32_t size)
{
    return gbx_round_shift(gbx_clamp(share, 0, GBX_ONE) * size, GBX_FIXED_BITS);
}

static gbx_vram_rect area_of(const gbx_viewport *viewport)
{
    int32_t width = gbx_frame.video.width, height = gbx_frame.video.height;
    int32_t left = to_pixels(viewport->position.x, width),
            right = to_pixels(viewport->position.x + viewport->size.x, width),
            top = height - to_pixels(viewport->position.y + viewport->size.y, height),
            bottom = height - to_pixels(viewport->position.y, height);
    return (gbx_vram_rect){(uint16_t)left, (uint16_t)top, (uint16_t)gbx_max(0, right - left),
                           (uint16_t)gbx_max(0, bottom - top)};
}

/* Keeps them in order of priority, from `first` on. */
static void add_view(view added, uint32_t first)
{
    if (gbx_min(added.area.width, added.area.height) < SMALLEST_SIDE) return;
    if (view_count == gbx_frame.view_capacity) {
        counters.views_dropped++;
        return;
    }
    uint32_t place = view_count++;
    for (; place > first && views[place - 1].camera->priority > added.camera->priority; place--)
        views[place] = views[place - 1];
    views[place] = added;
}

static const gbx_viewport *viewport_of(const gbx_camera *camera)
{
    const gbx_viewport *viewport = gbx_get(gbx_owner(camera), gbx_viewport);
    return viewport && viewport->enabled ? viewport : NULL;
}

static bool is_on(const gbx_camera *camera)
{
    return camera->enabled && gbx_component_is_active(camera);
}

static void list_views(void)
{
    const gbx_camera *whole = NULL;
    GBX_EACH (gbx_camera, camera)
        if (is_on(camera) && !viewport_of(camera) && (!whole || camera->priority > whole->priority))
            whole = camera;
    view_count = 0;
    if (whole) views[view_count++] = (view){whole, gbx_frame.viewport};
    GBX_EACH (gbx_camera, camera)
        if (is_on(camera) && viewport_of(camera))
            add_view((view){camera, area_of(viewport_of(camera))}, whole ? 1 : 0);
}

/* A view that lies over another starts by clearing its part. */
static void aim(uint32_t *slot, uint32_t number, gbx_vram_rect area, bool clear)
{
    uint32_t *packet = gbx_packet_address(aiming[gbx_frame.side][number]);
    gbx_vram_rect framebuffer = gbx_framebuffer(gbx_frame.video, (int)gbx_frame.side);
    area.x += framebuffer.x;
    area.y += framebuffer.y;
    gp0_target(packet + 1, area, gbx_frame.draw_mode);
    uint32_t *fill = packet + 1 + GP0_TARGET_WORDS;
    fill[0] = GP0(GP0_RECTANGLE) | gbx_world_scene()->background;
    fill[1] = gp0_point(0, 0);
    fill[2] = gp0_point(area.width, area.height);
    gbx_link_packet(slot, packet,
                    (uint32_t)(clear ? AIM_WORDS : GP0_TARGET_WORDS) << GP0_LENGTH_SHIFT);
}

static void begin_view(uint32_t number)
{
    if (number > 0) {
        gbx_gpu_clear_table(tables[gbx_frame.side][number], GBX_VIEW_SLOTS);
        gbx_frame.slots = tables[gbx_frame.side][number] + GBX_SLOTS_BEFORE_WORLD;
    }
    gbx_frame.view = number;
    gbx_frame.view_is_known = false;
    gbx_frame.camera = views[number].camera;
    gbx_frame.viewport = views[number].area;
    aim(&gbx_frame.slots[GBX_SLOT_OPENING], number, views[number].area, number > 0);
}

static bool next_view(void)
{
    if (gbx_frame.view + 1 < view_count) {
        begin_view(gbx_frame.view + 1);
        return true;
    }
    uint32_t *slot = &gbx_frame.screen_slots[GBX_SCREEN_VIEWS];
    gbx_vram_rect screen = {0, 0, gbx_frame.video.width, gbx_frame.video.height};
    aim(slot, GBX_MAX_VIEWS, screen, false);
    for (uint32_t i = view_count - 1; i > 0; i--) {
        uint32_t *table = tables[gbx_frame.side][i];
        gbx_link_chain(slot, table + GBX_VIEW_SLOTS - 1, table);
    }
    return false;
}

static void draw(void)
{
    list_views();
    counters.views = view_count;
    if (view_count == 0) return;
    begin_view(0);
    gbx_next_view = next_view;
}

const gbx_system gbx_viewport_system = {
    .name = "viewport",
    .stage = GBX_STAGE_VIEWS,
    .enter_scene = enter_scene,
    .draw = draw,
    .counters = &counters,
    .counter_names = VIEWPORT_COUNTERS(GBX_COUNTER_NAME),
};
