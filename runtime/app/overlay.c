/* The frame rate and the load, in a corner of the screen. */
#include <greybox/budget.h>
#include <greybox/draw.h>

#include "formats/font.h"
#include "runtime/core/system.h"
#include "runtime/render/frame.h"

/* Figures that change every frame cannot be read, so each is of half a second. */
enum { MARGIN = 12, COLUMNS = 8, ROWS = 3, PADDING = 3, BAR_WIDTH = 48, BAR_HEIGHT = 6 };

typedef struct {
    uint32_t frames, vblanks;
    uint32_t cpu_percent, gpu_percent; /* the worst */
} period;

static period gathering, shown;
static bool is_shown;

static uint32_t video_rate(void)
{
    return gbx_frame.video.pal ? 50 : 60;
}

static void end_frame(void)
{
    const gbx_frame_times times = gbx_last_frame();
    const uint32_t percent = times.video_cycles / 100;
    if (times.changed_scene) return;
    gathering.frames++;
    gathering.vblanks += times.vblanks;
    gathering.cpu_percent =
        (uint32_t)gbx_max((int32_t)gathering.cpu_percent, (int32_t)(times.cpu_cycles / percent));
    gathering.gpu_percent =
        (uint32_t)gbx_max((int32_t)gathering.gpu_percent, (int32_t)(times.gpu_cycles / percent));
    if (shown.frames && gathering.vblanks < video_rate() / 2) return;
    shown = gathering;
    gathering = (period){0};
}

/* A bar is full at two video frames. */
static void draw_bar(int32_t row, uint32_t percent)
{
    const gbx_color color = percent <= 100   ? (gbx_color)GBX_RGB(80, 220, 100)
                            : percent <= 200 ? (gbx_color)GBX_RGB(240, 190, 60)
                                             : (gbx_color)GBX_RGB(250, 70, 60);
    const int32_t width = gbx_clamp((int32_t)percent * BAR_WIDTH / 200, 1, BAR_WIDTH);
    const gbx_region bar = {
        MARGIN + COLUMNS * GBX_GLYPH_WIDTH + PADDING,
        (int16_t)(MARGIN + row * GBX_GLYPH_HEIGHT + (GBX_GLYPH_HEIGHT - BAR_HEIGHT) / 2),
        (int16_t)width, BAR_HEIGHT};
    gbx_draw_rectangle(GBX_SLOT_FRONT, bar, color, GBX_BLEND_OPAQUE);
}

static void draw(void)
{
    if (!is_shown || !shown.frames) return;
    gbx_draw_text(MARGIN, MARGIN, (gbx_color)GBX_RGB(255, 255, 255), "%u fps\nCPU %3u%%\nGPU %3u%%",
                  (shown.frames * video_rate() + shown.vblanks / 2) / shown.vblanks,
                  shown.cpu_percent, shown.gpu_percent);
    draw_bar(1, shown.cpu_percent);
    draw_bar(2, shown.gpu_percent);
    const gbx_region panel = {MARGIN - PADDING, MARGIN - PADDING,
                              COLUMNS * GBX_GLYPH_WIDTH + BAR_WIDTH + 3 * PADDING,
                              ROWS * GBX_GLYPH_HEIGHT + 2 * PADDING};
    gbx_draw_rectangle(GBX_SLOT_FRONT, panel, (gbx_color)GBX_RGB(16, 16, 24), GBX_BLEND_OPAQUE);
}

void gbx_show_overlay(bool wanted)
{
    is_shown = wanted;
}

const gbx_system gbx_overlay_system = {.name = "overlay", .draw = draw, .end_frame = end_frame};
