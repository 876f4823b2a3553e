/* The loading screen has packets of its own, as the game may be halfway through a frame. */
#include "formats/font.h"
#include "runtime/disc/loading.h"
#include "runtime/disc/store.h"
#include "runtime/psx/crash.h"
#include "runtime/psx/display.h"
#include "runtime/render/frame.h"

enum {
    DOTS = 8,
    FAILURES_WORTH_TELLING = 3,
    GLYPH_WORDS = 4,
    BOX_WORDS = 3,
    MOST_WORDS = 2 + GBX_LOADING_TEXT_BYTES * (1 + GLYPH_WORDS) + (DOTS + 2) * (1 + BOX_WORDS),
    FULL_LIGHT = 256,
};

typedef struct {
    uint32_t slots[2];
    uint32_t packets[MOST_WORDS];
} picture;

static picture pictures[2];
static uint32_t frames_drawn, sectors_before, sectors_expected;
static uint32_t *slot, *next_packet;

static uint32_t *link_of(void *memory)
{
    return (uint32_t *)((uintptr_t)memory & GP0_END_OF_LIST);
}

/* What is added last is drawn first. */
static void add(const uint32_t *words, uint32_t count)
{
    gbx_link_packet(slot, next_packet++, count << GP0_LENGTH_SHIFT);
    while (count--) *next_packet++ = *words++;
}

static uint32_t lit(uint32_t light)
{
    const gbx_loading_screen *look = &gbx_store()->loading_screen;
    uint32_t color = 0;
    for (int shift = 0; shift < 24; shift += 8)
        color |= ((look->color >> shift & 0xFF) * light +
                  (look->background >> shift & 0xFF) * (FULL_LIGHT - light)) /
                     FULL_LIGHT
                 << shift;
    return color;
}

/* From the middle of a 320 x 240 screen. */
static void add_box(int32_t x, int32_t y, uint32_t width, uint32_t height, uint32_t light)
{
    const uint32_t across = gbx_frame.video.width, down = gbx_frame.video.height / 240U;
    add((uint32_t[]){GP0(GP0_RECTANGLE) | lit(light),
                     gp0_point((uint32_t)(160 + x) * across / 320, (uint32_t)(120 + y) * down),
                     gp0_point(width * across / 320, height * down)},
        BOX_WORDS);
}

static void add_spinner(void)
{
    static const int8_t ring[DOTS] = {0, 8, 12, 8, 0, -8, -12, -8};
    const uint32_t brightest = gbx_display_vblanks() / 4;
    for (uint32_t i = 0; i < DOTS; i++)
        add_box(ring[i] - 2, ring[(i + 6) % DOTS] - 26, 4, 4,
                FULL_LIGHT - (brightest - i) % DOTS * (FULL_LIGHT / DOTS));
}

static void add_bar(void)
{
    enum { WIDTH = 128, TOP = 24, HEIGHT = 3 };
    const uint32_t read = gbx_cd_count_reads().sectors - sectors_before;
    add_box(-WIDTH / 2, TOP, read < sectors_expected ? WIDTH * read / sectors_expected : WIDTH,
            HEIGHT, FULL_LIGHT);
    add_box(-WIDTH / 2, TOP, WIDTH, HEIGHT, FULL_LIGHT / 4);
}

static void add_text(const char *text)
{
    const uint32_t tint = gbx_store()->loading_screen.color >> 1 & 0x7F7F7F;
    uint32_t x = gbx_frame.video.width / 2U;
    for (const char *at = text; *at; at++) x -= GBX_GLYPH_WIDTH / 2;
    for (; *text; text++, x += GBX_GLYPH_WIDTH)
        add((uint32_t[]){GP0(GP0_RECTANGLE | GP0_TEXTURED) | tint,
                         gp0_point(x, gbx_frame.video.height / 2U),
                         gbx_crash_font_texel((uint8_t)*text),
                         gp0_point(GBX_GLYPH_WIDTH, GBX_GLYPH_HEIGHT)},
            GLYPH_WORDS);
    add((uint32_t[]){gbx_frame.draw_mode | gp0_texture_page(GBX_FONT_VRAM_X, GBX_FONT_VRAM_Y, 4)},
        1);
}

static void draw(bool troubled)
{
    const gbx_loading_screen *look = &gbx_store()->loading_screen;
    if (frames_drawn == 0) {
        gbx_display_hold();
        gbx_upload_crash_font();
    }
    gbx_display_wait_until_taken();
    picture *own = &pictures[frames_drawn++ % 2];
    own->slots[1] = (uint32_t)(uintptr_t)link_of(own->slots);
    slot = &own->slots[1];
    next_packet = link_of(own->packets);
    add_spinner();
    add_bar();
    add_text(troubled ? "Cannot read the disc; retrying" : look->text);
    gbx_display_submit(own->slots, 2, look->background);
}

void gbx_loading_expect(uint32_t sectors)
{
    sectors_before = gbx_cd_count_reads().sectors;
    sectors_expected = sectors;
}

void gbx_loading_wait(const gbx_cd_read *read, uint32_t patience)
{
    const uint32_t began = gbx_display_vblanks();
    for (uint32_t seen = began; read->state == GBX_READ_PENDING;) {
        if (gbx_display_vblanks() == seen) continue;
        seen = gbx_display_vblanks();
        gbx_store_show_life();
        if (frames_drawn || seen - began > patience) draw(read->failures >= FAILURES_WORTH_TELLING);
    }
    __asm__ volatile("" ::: "memory"); /* the drive has filled the target */
}

void gbx_loading_end(void)
{
    if (frames_drawn == 0) return;
    /* Each side of the game's frames keeps to its own framebuffer. */
    if (frames_drawn % 2) draw(false);
    gbx_display_hold();
    frames_drawn = 0;
}
