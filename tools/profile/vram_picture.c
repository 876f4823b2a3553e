#include "formats/font.h"
#include "formats/texture.h"
#include "tools/player/capture.h"
#include "tools/profile/memory.h"

enum { FREE = 0x14161B, PAGE_EDGE = 0x262A33, RESERVED = 0x3A4152, HATCHING = 0x4C566C };

static guint32 *cell_at(guint32 *pixels, guint x, guint y)
{
    return &pixels[y * GBX_VRAM_WIDTH + x];
}

static guint32 from_15_bits(guint32 color)
{
    return (color & 31) << 19 | (color >> 5 & 31) << 11 | (color >> 10 & 31) << 3;
}

static void hatch(guint32 *pixels, gbx_vram_rect area)
{
    enum { SPACING = 8 };
    for (guint y = 0; y < area.height; y++)
        for (guint x = 0; x < area.width; x++)
            *cell_at(pixels, area.x + x, area.y + y) =
                x == 0 || y == 0 || (x + y) % SPACING == 0 ? HATCHING : RESERVED;
}

/* A cell holds up to four texels, and shows the first. */
static void draw_texture(guint32 *pixels, const gbx_texture_header *texture,
                         const gbx_scene_texture *place)
{
    const guint16 *cells = gbx_at(texture, texture->pixels_at),
                  *palette = gbx_at(texture, texture->palette_at);
    const guint width = (guint)gbx_texture_cells(texture), size = texture->palette_size;
    for (guint i = 0; i < width * texture->height; i++)
        *cell_at(pixels, place->x + i % width, place->y + i / width) =
            from_15_bits(size ? palette[cells[i] % size] : cells[i]);
    for (guint i = 0; i < size; i++)
        *cell_at(pixels, place->palette_x + i, place->palette_y) = from_15_bits(palette[i]);
}

static void draw_scene(guint32 *pixels, const gbx_build_result *build,
                       const gbx_scene_header *scene)
{
    for (guint y = 0; y < GBX_VRAM_HEIGHT; y++)
        for (guint x = 0; x < GBX_VRAM_WIDTH; x++)
            *cell_at(pixels, x, y) = x % GBX_PAGE_STEP_X && y % GBX_PAGE_TEXELS ? FREE : PAGE_EDGE;
    for (int i = 0; i < gbx_framebuffer_count(build->video); i++)
        hatch(pixels, gbx_framebuffer(build->video, i));
    hatch(pixels, (gbx_vram_rect){GBX_FONT_VRAM_X, GBX_FONT_VRAM_Y, GBX_FONT_VRAM_WIDTH,
                                  GBX_FONT_VRAM_HEIGHT});
    const gbx_scene_texture *places = gbx_at(scene, scene->textures_at);
    for (guint i = 0; i < scene->texture_count; i++) {
        const gbx_cooked_entry *texture = build->entries->pdata[places[i].texture];
        draw_texture(pixels, g_bytes_get_data(texture->bytes, NULL), &places[i]);
    }
}

char *gbx_vram_picture_path(const gbx_build_result *build, const gbx_scene_budget *scene)
{
    const gbx_scene_header *header = gbx_header_of_scene(scene);
    g_autofree char *folder = g_path_get_dirname(build->output_stem),
                    *name = g_strconcat("vram-", gbx_at(header, header->name_at), ".png", NULL);
    return g_build_filename(folder, name, NULL);
}

bool gbx_write_vram_pictures(const gbx_build_result *build, GError **error)
{
    g_autofree guint32 *pixels = g_new(guint32, (gsize)GBX_VRAM_WIDTH * GBX_VRAM_HEIGHT);
    for (guint i = 0; i < build->scenes->len; i++) {
        const gbx_scene_budget *scene = &g_array_index(build->scenes, gbx_scene_budget, i);
        g_autofree char *path = gbx_vram_picture_path(build, scene);
        draw_scene(pixels, build, gbx_header_of_scene(scene));
        const gbx_picture picture = {pixels, GBX_VRAM_WIDTH, GBX_VRAM_HEIGHT, GBX_VRAM_WIDTH};
        if (!gbx_write_png(path, picture, error)) return false;
    }
    return true;
}
