#include "tools/editor/preview/thumbnail.h"

#include "tools/base/files.h"
#include "tools/editor/preview/eye.h"
#include "tools/import/font.h"
#include "tools/import/import.h"
#include "tools/import/sound.h"

enum { SIZE = GBX_THUMBNAIL_SIZE };

typedef struct {
    guint8 pixels[SIZE][SIZE][4];
    float nearness[SIZE][SIZE];
} picture;

static const guint8 *texel(const gbx_source_model *model, gint32 number, float u, float v)
{
    static const guint8 white[] = {255, 255, 255, 255};
    if (number < 0) return white;
    const gbx_model_image *image = &g_array_index(model->images, gbx_model_image, number);
    const gsize x = (gsize)((u - floorf(u)) * (float)image->width) % image->width,
                y = (gsize)((v - floorf(v)) * (float)image->height) % image->height;
    return (const guint8 *)model->pixels->data + image->first_byte + 4 * (y * image->width + x);
}

static void draw_image(picture *out, const gbx_source_model *model)
{
    const gbx_model_image *image = (const gbx_model_image *)model->images->data;
    const float longer = (float)MAX(image->width, image->height);
    for (int i = 0; i < SIZE * SIZE; i++) {
        const int x = i % SIZE, y = i / SIZE;
        const float u = (((float)x + 0.5F) / SIZE - 0.5F) * longer / (float)image->width + 0.5F,
                    v = (((float)y + 0.5F) / SIZE - 0.5F) * longer / (float)image->height + 0.5F;
        if (u >= 0 && u < 1 && v >= 0 && v < 1) memcpy(out->pixels[y][x], texel(model, 0, u, v), 4);
    }
}

static float edge(const float *a, const float *b, float x, float y)
{
    return (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
}

static void draw_triangle(picture *out, const gbx_source_model *model, gbx_triangle *triangle,
                          const gbx_eye *eye)
{
    const gbx_model_material *material =
        &g_array_index(model->materials, gbx_model_material, triangle->material);
    gbx_model_vertex *corners = triangle->corners;
    vec3 at[3], box[2];
    glm_aabb_invalidate(box);
    for (int i = 0; i < 3; i++) {
        gbx_eye_project(eye, corners[i].position, at[i]);
        at[i][2] = 1 / gbx_eye_pixel_size(eye, corners[i].position);
        glm_vec3_minv(box[0], at[i], box[0]);
        glm_vec3_maxv(box[1], at[i], box[1]);
    }
    const float area = edge(at[0], at[1], at[2][0], at[2][1]);
    for (int y = MAX((int)box[0][1], 0); area != 0 && y <= MIN((int)box[1][1], SIZE - 1); y++) {
        for (int x = MAX((int)box[0][0], 0); x <= MIN((int)box[1][0], SIZE - 1); x++) {
            gbx_model_vertex mixed = {0};
            float nearness = 0, least = 1;
            for (int i = 0; i < 3; i++) {
                const float share =
                    edge(at[(i + 1) % 3], at[(i + 2) % 3], (float)x + 0.5F, (float)y + 0.5F) / area;
                least = MIN(least, share);
                nearness += share * at[i][2];
                glm_vec2_muladds(corners[i].uv, share, mixed.uv);
                glm_vec3_muladds(corners[i].color, share, mixed.color);
                glm_vec3_muladds(corners[i].normal, share, mixed.normal);
            }
            if (least < 0 || nearness <= out->nearness[y][x]) continue;
            const guint8 *color = texel(model, material->image, mixed.uv[0], mixed.uv[1]);
            if (color[3] < material->alpha_cutoff) continue;
            const float light =
                0.45F + 0.55F * fabsf(glm_vec3_dot(mixed.normal, (vec3){0.2F, 0.8F, 0.56F}));
            for (int i = 0; i < 3; i++)
                out->pixels[y][x][i] = (guint8)glm_clamp(
                    color[i] * material->color[i] * mixed.color[i] * light, 0, 255);
            out->pixels[y][x][3] = 255;
            out->nearness[y][x] = nearness;
        }
    }
}

static void draw_model(picture *out, const gbx_source_model *model)
{
    g_autoptr(GArray) triangles = gbx_model_triangles(model);
    const gbx_bounds bounds = gbx_triangle_bounds(triangles);
    vec3 box[2];
    for (int axis = 0; axis < 3; axis++) {
        box[0][axis] = (float)bounds.min[axis];
        box[1][axis] = (float)bounds.max[axis];
    }
    gbx_eye eye = {.yaw = 215,
                   .pitch = 25,
                   .distance = 3.8F * glm_aabb_radius(box),
                   .fov = 30,
                   .width = SIZE,
                   .height = SIZE};
    glm_aabb_center(box, eye.pivot);
    for (guint i = 0; i < triangles->len; i++)
        draw_triangle(out, model, &g_array_index(triangles, gbx_triangle, i), &eye);
}

static bool draw_sound(picture *out, const char *file)
{
    static const guint8 teal[] = {96, 208, 184, 255};
    g_autofree gbx_source_sound *sound =
        gbx_has_extension(file, "mid") || gbx_has_extension(file, "midi")
            ? NULL
            : gbx_import_sound(file, NULL);
    const gsize count = sound ? (gsize)sound->facts.frames * sound->facts.channels : 0;
    for (gsize x = 0; x < SIZE && count; x++) {
        float peak = 0;
        for (gsize i = x * count / SIZE; i < (x + 1) * count / SIZE; i++)
            peak = MAX(peak, fabsf(sound->samples[i]));
        const int reach = (int)(MIN(peak, 1) * 0.4F * SIZE) + 1;
        for (int y = SIZE / 2 - reach; y < SIZE / 2 + reach; y++)
            memcpy(out->pixels[y][x], teal, 4);
    }
    return count > 0;
}

static bool draw_font(picture *out, const char *file)
{
    g_autoptr(gbx_source_font) font =
        gbx_import_font(file, &(gbx_font_request){SIZE * 5 / 8, true, "Aa"}, NULL);
    int pen = SIZE / 10;
    for (const char *letter = "Aa"; font && *letter; letter++) {
        const gbx_glyph_picture *glyph = gbx_glyph_of(font, (gunichar)*letter);
        for (int i = 0; glyph && i < glyph->width * glyph->height; i++) {
            const guint x = (guint)(pen + glyph->left + i % glyph->width),
                        y = (guint)((SIZE - font->line_height) / 2 + glyph->top + i / glyph->width);
            if (x < SIZE && y < SIZE)
                memcpy(out->pixels[y][x], (guint8[]){230, 230, 235, glyph->coverage[i]}, 4);
        }
        pen += glyph ? glyph->advance : 0;
    }
    return font != NULL;
}

static bool draw(picture *out, const char *file)
{
    const gbx_file_kind kind = gbx_file_kind_of(file);
    if (kind == GBX_FILE_SOUND) return draw_sound(out, file);
    if (kind == GBX_FILE_FONT) return draw_font(out, file);
    g_autoptr(gbx_report) told_when_used = gbx_report_new();
    g_autoptr(gbx_source_model) model =
        kind == GBX_FILE_UNKNOWN ? NULL : gbx_import(file, told_when_used);
    if (model) (kind == GBX_FILE_IMAGE ? draw_image : draw_model)(out, model);
    return model != NULL;
}

GBytes *gbx_thumbnail_of(const char *file)
{
    g_autofree picture *out = g_new0(picture, 1);
    return draw(out, file) ? g_bytes_new(out->pixels, sizeof out->pixels) : NULL;
}
