#include "tools/cook/images/vram.h"

#include "formats/font.h"

typedef struct {
    guint width, height;
    guint align_x, align_y;
    guint page_cells; /* how far from its page's start it may reach */
    guint16 *x, *y;
} request;

static GArray *reserved_areas(gbx_video_mode video)
{
    GArray *taken = g_array_new(FALSE, FALSE, sizeof(gbx_vram_rect));
    for (int i = 0; i < gbx_framebuffer_count(video); i++) {
        gbx_vram_rect framebuffer = gbx_framebuffer(video, i);
        g_array_append_val(taken, framebuffer);
    }
    gbx_vram_rect font = {GBX_FONT_VRAM_X, GBX_FONT_VRAM_Y, GBX_FONT_VRAM_WIDTH,
                          GBX_FONT_VRAM_HEIGHT};
    return g_array_append_val(taken, font);
}

guint gbx_vram_free_bytes(gbx_video_mode video)
{
    g_autoptr(GArray) taken = reserved_areas(video);
    guint cells = GBX_VRAM_WIDTH * GBX_VRAM_HEIGHT;
    for (guint i = 0; i < taken->len; i++)
        cells -= (guint)g_array_index(taken, gbx_vram_rect, i).width *
                 g_array_index(taken, gbx_vram_rect, i).height;
    return 2 * cells;
}

static guint round_up(guint value, guint multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static const gbx_vram_rect *obstacle(const GArray *taken, const request *wanted, guint x, guint y)
{
    for (guint i = 0; i < taken->len; i++) {
        const gbx_vram_rect *other = &g_array_index(taken, gbx_vram_rect, i);
        if (x < other->x + (guint)other->width && other->x < x + wanted->width &&
            y < other->y + (guint)other->height && other->y < y + wanted->height)
            return other;
    }
    return NULL;
}

/* Takes the first free place in reading order. */
static bool place(GArray *taken, const request *wanted)
{
    for (guint y = 0; y + wanted->height <= GBX_VRAM_HEIGHT; y += wanted->align_y) {
        if (y % GBX_PAGE_TEXELS + wanted->height > GBX_PAGE_TEXELS) continue;
        for (guint x = 0; x + wanted->width <= GBX_VRAM_WIDTH; x = round_up(x, wanted->align_x)) {
            const gbx_vram_rect *other = obstacle(taken, wanted, x, y);
            if (other) {
                x = other->x + (guint)other->width;
            } else if (x % GBX_PAGE_STEP_X + wanted->width > wanted->page_cells) {
                x = round_up(x + 1, GBX_PAGE_STEP_X);
            } else {
                gbx_vram_rect rect = {(uint16_t)x, (uint16_t)y, (uint16_t)wanted->width,
                                      (uint16_t)wanted->height};
                g_array_append_val(taken, rect);
                *wanted->x = rect.x;
                *wanted->y = rect.y;
                return true;
            }
        }
    }
    return false;
}

static int tallest_first(gconstpointer a, gconstpointer b)
{
    const request *left = a, *right = b;
    return left->height != right->height ? (int)right->height - (int)left->height
                                         : (int)right->width - (int)left->width;
}

bool gbx_pack_vram(gbx_video_mode video, const gbx_texture_header *const *textures,
                   gbx_scene_texture *places, guint count)
{
    enum { PALETTE_ALIGNMENT = 16 };
    g_autoptr(GArray) requests = g_array_new(FALSE, FALSE, sizeof(request));
    for (guint i = 0; i < count; i++) {
        const gbx_texture_header *texture = textures[i];
        guint width = (guint)gbx_texture_cells(texture);
        /* A texture window must be aligned to its size. */
        request texels = {width,
                          texture->height,
                          texture->flags & GBX_TEXTURE_REPEAT_U ? width : 1,
                          texture->flags & GBX_TEXTURE_REPEAT_V ? texture->height : 1U,
                          GBX_PAGE_TEXELS / (guint)gbx_texels_per_cell(texture->bits),
                          &places[i].x,
                          &places[i].y};
        request palette = {
            texture->palette_size, 1, PALETTE_ALIGNMENT, 1, GBX_VRAM_WIDTH, &places[i].palette_x,
            &places[i].palette_y};
        g_array_append_val(requests, texels);
        if (texture->palette_size) g_array_append_val(requests, palette);
    }
    g_array_sort(requests, tallest_first);
    g_autoptr(GArray) taken = reserved_areas(video);
    for (guint i = 0; i < requests->len; i++)
        if (!place(taken, &g_array_index(requests, request, i))) return false;
    return true;
}
