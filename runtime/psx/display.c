#include "runtime/psx/display.h"

#include "runtime/core/code_layout.h"
#include "runtime/psx/gp0.h"
#include "runtime/psx/gpu.h"
#include "runtime/psx/registers.h"
#include "runtime/psx/system.h"

GBX_PREFER_SMALL_CODE

/* What goes before a frame's table. */
typedef struct {
    uint32_t link;
    uint32_t target[GP0_TARGET_WORDS];
    uint32_t fill[3];
} opening_packet;

/* No status bit says that a list is finished, so each ends by raising an interrupt. */
static const uint32_t closing_packet[] = {1 << GP0_LENGTH_SHIFT | GP0_END_OF_LIST,
                                          GP0(GP0_INTERRUPT)};

static gbx_video_mode video;
static uint32_t least_vblanks, shown_since;
static opening_packet openings[2];

/* Frames are numbered from one, and each moves through these in turn. */
static volatile uint32_t submitted, taken, finished, shown;
static volatile bool drawing, held;
static volatile uint32_t vblanks, drawing_since;
static volatile gbx_display_stats stats;
static void (*volatile at_vblank)(void);

static bool single_buffered(void)
{
    return gbx_framebuffer_count(video) == 1;
}

static void draw(uint32_t frame)
{
    taken = frame;
    drawing = true;
    drawing_since = gbx_cycles();
    gbx_gpu_draw_list(&openings[frame % 2].link);
}

static void on_list_finished(void)
{
    gbx_gpu_acknowledge();
    stats.gpu_cycles = gbx_cycles() - drawing_since;
    finished = taken;
    drawing = false;
}

static void draw_into_free_buffer(void)
{
    if (submitted != taken && shown == taken) draw(submitted);
}

/* The GPU skips the field on screen. Every field must be drawn, even with no new frame, or one of
 * the two would stay stale for as long as the frame rate is even. */
static void draw_hidden_field(void)
{
    if (drawing)
        stats.fields_overrun++;
    else if (submitted && !held)
        draw(submitted);
}

static void on_vblank(void)
{
    vblanks++;
    gbx_cycles();
    if (shown != finished && vblanks - shown_since >= least_vblanks) {
        shown_since = vblanks;
        shown = finished;
        gbx_gpu_show(gbx_framebuffer(video, (int)(shown % 2)));
    }
    if (single_buffered())
        draw_hidden_field();
    else
        draw_into_free_buffer();
    if (at_vblank) at_vblank();
}

void gbx_display_call_at_vblank(void (*handler)(void))
{
    at_vblank = handler;
}

void gbx_display_start(gbx_video_mode mode, uint32_t frame_vblanks)
{
    least_vblanks = frame_vblanks;
    video = mode;
    gbx_gpu_reset(mode);
    /* A field may be shown before it is drawn. Even a fill skips one, unless told not to. */
    gbx_gpu_send((uint32_t[]){GP0(GP0_DRAW_MODE) | DRAW_MODE_TO_DISPLAYED_LINES}, 1);
    gbx_gpu_send((uint32_t[]){GP0(GP0_FILL), 0, gp0_point(mode.width, mode.height)}, 3);
    gbx_irq_listen(GBX_IRQ_GPU, on_list_finished);
    gbx_irq_listen(GBX_IRQ_VBLANK, on_vblank);
}

uint32_t gbx_display_vblanks(void)
{
    return vblanks;
}

uint32_t gbx_display_next_vblank(uint32_t seen)
{
    while (vblanks == seen) {
    }
    return vblanks;
}

void gbx_display_wait_until_taken(void)
{
    while (taken != submitted) {
    }
}

void gbx_display_wait_until_idle(void)
{
    /* With one framebuffer, an overloaded GPU still rests between finishing and the next VBlank. */
    while (taken != submitted || drawing) {
    }
}

void gbx_display_hold(void)
{
    gbx_display_wait_until_taken();
    held = true;
    gbx_display_wait_until_idle();
}

void gbx_display_wait_until_shown(void)
{
    while (shown != submitted) {
    }
    /* One VBlank more to send the frame to the screen, and another for each further field. */
    for (int field = gbx_video_interlaced(video) ? 3 : 1; field > 0; field--)
        gbx_display_next_vblank(vblanks);
}

void gbx_display_submit(uint32_t *slots, uint32_t count, uint32_t background)
{
    uint32_t frame = submitted + 1;
    gbx_vram_rect area = gbx_framebuffer(video, (int)(frame % 2));
    opening_packet *opening = &openings[frame % 2];
    opening->link = (sizeof *opening / 4 - 1) << GP0_LENGTH_SHIFT | physical(&slots[count - 1]);
    gp0_target(opening->target, area, gp0_draw_mode(video));
    opening->fill[0] = GP0(GP0_FILL) | background;
    opening->fill[1] = gp0_point(area.x, area.y);
    opening->fill[2] = gp0_point(area.width, area.height);
    slots[0] = physical(closing_packet);

    bool were_on = gbx_interrupts_off();
    submitted = frame;
    held = false;
    if (!single_buffered()) draw_into_free_buffer();
    gbx_interrupts_restore(were_on);
}

gbx_display_stats gbx_display_take_stats(void)
{
    bool were_on = gbx_interrupts_off();
    gbx_display_stats result = {stats.gpu_cycles, stats.fields_overrun};
    stats.fields_overrun = 0;
    gbx_interrupts_restore(were_on);
    return result;
}
