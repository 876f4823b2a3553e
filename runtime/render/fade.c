/* Fades: a rectangle over the whole picture that subtracts light, or adds it. */
#include <greybox/blend.h>
#include <greybox/scene.h>
#include <greybox/time.h>

#include "formats/hash.h"
#include "runtime/core/system.h"
#include "runtime/render/frame.h"

static struct {
    gbx_fixed from, to, seconds, elapsed;
    gbx_scene_id then_enter;
} fade;

bool gbx_fading(void)
{
    return fade.elapsed < fade.seconds;
}

gbx_fixed gbx_fade_level(void)
{
    return gbx_fading() ? gbx_lerp(fade.from, fade.to, gbx_div(fade.elapsed, fade.seconds))
                        : fade.to;
}

void gbx_fade(gbx_fixed level, gbx_fixed seconds)
{
    GBX_ASSERT_SIMULATING();
    fade.from = gbx_fade_level();
    fade.to = gbx_clamp(level, -GBX_ONE, GBX_ONE);
    fade.seconds = seconds;
    fade.elapsed = 0;
    fade.then_enter.id = 0;
}

bool gbx_fade_to_scene(gbx_scene_id scene, gbx_fixed seconds)
{
    if (!scene.id) return false;
    if (scene.id != fade.then_enter.id) gbx_fade(GBX_ONE, seconds);
    fade.then_enter = scene;
    return true;
}

static void advance(void)
{
    if (gbx_fading()) fade.elapsed += gbx_dt();
    if (!gbx_fading() && fade.then_enter.id) gbx_request_scene(fade.then_enter);
}

static bool leave_scene(void)
{
    if (fade.then_enter.id) gbx_fade(0, fade.seconds);
    return true;
}

static void draw(void)
{
    enum { WORDS = 5 };
    static uint32_t packets[2][1 + WORDS];
    gbx_fixed level = gbx_fade_level();
    if (level == 0) return;
    gbx_video_mode video = gbx_frame.video;
    uint32_t mode = gp0_draw_mode(video);
    uint32_t *packet = gbx_packet_address(packets[gbx_frame.side]);
    packet[1] = mode | gp0_blend(level > 0 ? GBX_BLEND_SUBTRACT : GBX_BLEND_ADD);
    packet[2] =
        GP0(GP0_RECTANGLE | GP0_BLENDED) | (uint32_t)(gbx_abs(level) * 255 / GBX_ONE) * 0x010101;
    packet[3] = gp0_point(0, 0);
    packet[4] = gp0_point(video.width, video.height);
    packet[5] = mode;
    gbx_link_packet(&gbx_frame.screen_slots[GBX_SCREEN_FADE], packet, WORDS << GP0_LENGTH_SHIFT);
}

static uint32_t add_to_hash(uint32_t hash)
{
    return gbx_hash_word(gbx_hash_word(hash, (uint32_t)gbx_fade_level()), fade.then_enter.id);
}

const gbx_system gbx_fade_system = {
    .name = "fade",
    .stage = GBX_STAGE_RESOURCES,
    .leave_scene = leave_scene,
    .tick = {[GBX_PHASE_FINISH] = advance},
    .draw = draw,
    .hash = add_to_hash,
};
