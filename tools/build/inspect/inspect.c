#include "tools/build/inspect/inspect.h"

#include "formats/bank.h"
#include "formats/mesh.h"
#include "formats/texture.h"
#include "tools/base/json_writer.h"
#include "tools/build/inspect/song.h"
#include "tools/build/inspect/sound.h"
#include "tools/cook/animation/rig.h"
#include "tools/cook/images/image.h"
#include "tools/cook/images/texture.h"
#include "tools/cook/images/typeface.h"
#include "tools/cook/mesh/model.h"
#include "tools/import/import.h"
#include "tools/import/midi.h"

static void put_texture_shape(GString *json, const gbx_texture_header *header)
{
    gbx_json_put_integer(json, "width", header->width);
    gbx_json_put_integer(json, "height", header->height);
    gbx_json_put_integer(json, "bits", header->bits);
}

static void put_texture(GString *json, GBytes *texture)
{
    put_texture_shape(json, g_bytes_get_data(texture, NULL));
    gbx_json_put_integer(json, "ram_bytes", (gint64)g_bytes_get_size(texture));
    gbx_json_put_integer(json, "vram_bytes", gbx_texture_vram_bytes(texture));
}

static void put_cooked_image(GString *json, const gbx_cooked_image *image)
{
    const gbx_texture_header *first = g_bytes_get_data(image->tiles->pdata[0], NULL);
    gsize ram_bytes = 0, vram_bytes = 0;
    for (guint i = 0; i < image->tiles->len; i++) {
        ram_bytes += g_bytes_get_size(image->tiles->pdata[i]);
        vram_bytes += gbx_texture_vram_bytes(image->tiles->pdata[i]);
    }
    gbx_json_open_object(json, "cooked");
    gbx_json_put_integer(json, "width", image->width);
    gbx_json_put_integer(json, "height", image->height);
    gbx_json_put_integer(json, "bits", first->bits);
    gbx_json_put_integer(json, "ram_bytes", (gint64)ram_bytes);
    gbx_json_put_integer(json, "vram_bytes", (gint64)vram_bytes);
    gbx_json_close_object(json);
}

static void put_image(GString *json, const gbx_source_model *model, gbx_report *report)
{
    const gbx_model_image *image = &g_array_index(model->images, gbx_model_image, 0);
    guint holes = 0, partial = 0;
    for (guint i = 3; i < 4 * image->width * image->height; i += 4) {
        guint8 alpha = g_array_index(model->pixels, guint8, i);
        holes += alpha == 0;
        partial += alpha > 0 && alpha < 255;
    }
    gbx_json_put_string(json, "kind", "image");
    gbx_json_put_integer(json, "width", image->width);
    gbx_json_put_integer(json, "height", image->height);
    gbx_json_put_boolean(json, "has_transparency", holes || partial);
    gbx_json_put_boolean(json, "has_partial_alpha", partial);
    gbx_json_put_integer(json, "fully_transparent_pixels", holes);

    g_autoptr(gbx_cooked_image) cooked = gbx_cook_image(model, &GBX_DEFAULT_ASSET_SETTINGS, report);
    put_cooked_image(json, cooked);
}

static void put_mesh(GString *json, const gbx_mesh_header *mesh)
{
    const gbx_mesh_chunk *chunks = gbx_at(mesh, mesh->chunks_at);
    guint vertices = 0, quads = 0, textured = 0;
    for (const gbx_mesh_chunk *chunk = chunks; chunk != chunks + mesh->chunk_count; chunk++) {
        const gbx_mesh_batch *batches = gbx_at(mesh, chunk->batches_at);
        vertices += chunk->vertex_count;
        for (guint i = 0; i < chunk->batch_count; i++) {
            const guint in_quads = batches[i].flags & GBX_BATCH_QUADS ? batches[i].face_count : 0U;
            quads += in_quads;
            if (batches[i].flags & GBX_BATCH_TEXTURED) textured += batches[i].face_count + in_quads;
        }
    }
    gbx_json_put_integer(json, "triangles", mesh->triangle_count);
    gbx_json_put_integer(json, "quads", quads);
    gbx_json_put_integer(json, "vertices", vertices);
    gbx_json_put_integer(json, "chunks", mesh->chunk_count);
    gbx_json_put_integer(json, "textured_triangles", textured);
}

/* With every clip, where a game cooks only those that it uses. */
static void put_animation(GString *json, const gbx_source_model *model, gbx_report *report)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < model->clips->len; i++) g_array_append_val(all, i);
    const gbx_clip_choice choice = {all, NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(gbx_rig) rig = gbx_rig_new(model, NULL, &choice, report, &error);
    g_autoptr(GBytes) clips = rig ? gbx_write_skeleton(&rig->skeleton, report, &error) : NULL;
    if (!clips) {
        gbx_report_add(report, GBX_WARNING, "%s", error->message);
        return;
    }
    gbx_json_open_object(json, "animation");
    gbx_json_put_integer(json, "moving_bones", rig->skeleton.moving_count);
    gbx_json_put_integer(json, "clip_bytes", (gint64)g_bytes_get_size(clips));
    gbx_json_put_number(json, "one_bone_error", rig->error, 5);
    gbx_json_close_object(json);
}

/* Leaves its object open. */
static void open_cooked_model(GString *json, const gbx_cooked_model *cooked)
{
    gsize ram_bytes = g_bytes_get_size(cooked->mesh), vram_bytes = 0;
    gbx_json_open_object(json, "cooked");
    put_mesh(json, g_bytes_get_data(cooked->mesh, NULL));
    gbx_json_open_array(json, "textures");
    for (guint i = 0; i < cooked->textures->len; i++) {
        gbx_json_open_object(json, NULL);
        gbx_json_put_string(json, "name", cooked->texture_names->pdata[i]);
        put_texture(json, cooked->textures->pdata[i]);
        gbx_json_close_object(json);
        ram_bytes += g_bytes_get_size(cooked->textures->pdata[i]);
        vram_bytes += gbx_texture_vram_bytes(cooked->textures->pdata[i]);
    }
    gbx_json_close_array(json);
    gbx_json_put_integer(json, "ram_bytes", (gint64)ram_bytes);
    gbx_json_put_integer(json, "vram_bytes", (gint64)vram_bytes);
}

static void put_model(GString *json, const gbx_source_model *model, gbx_report *report)
{
    g_autoptr(GArray) triangles = gbx_model_triangles(model);
    gbx_bounds bounds = gbx_triangle_bounds(triangles);
    gbx_json_put_string(json, "kind", "model");
    gbx_json_put_integer(json, "triangles", triangles->len);
    gbx_json_put_vector(json, "bounds_min", bounds.min, 5);
    gbx_json_put_vector(json, "bounds_max", bounds.max, 5);
    gbx_json_put_integer(json, "joints", model->joints->len);
    gbx_json_open_array(json, "clips");
    for (guint i = 0; i < model->clips->len; i++) {
        const gbx_model_clip *clip = &g_array_index(model->clips, gbx_model_clip, i);
        gbx_json_open_object(json, NULL);
        gbx_json_put_string(json, "name", gbx_model_string(model, clip->name));
        gbx_json_put_number(json, "seconds", clip->seconds, 4);
        gbx_json_close_object(json);
    }
    gbx_json_close_array(json);
    g_autoptr(gbx_cooked_model) cooked = gbx_cook_model(model, &GBX_DEFAULT_ASSET_SETTINGS, report);
    if (!cooked) return;
    open_cooked_model(json, cooked);
    if (model->tracks->len) put_animation(json, model, report);
    gbx_json_close_object(json);
}

static char *inspect_font(const char *path, gbx_report *report)
{
    const gbx_asset_settings settings = GBX_DEFAULT_ASSET_SETTINGS;
    g_autoptr(GError) error = NULL;
    g_autoptr(gbx_cooked_font) font = gbx_cook_font(path, &settings, "", &error);
    if (!font) {
        gbx_report_error(report, path, error);
        return NULL;
    }
    GString *json = g_string_new(NULL);
    gbx_json_open_object(json, NULL);
    gbx_json_put_string(json, "kind", "font");
    gbx_json_put_integer(json, "width", font->source->widest_advance);
    gbx_json_put_integer(json, "height", font->source->line_height);
    gbx_json_put_integer(json, "glyphs", font->source->character_count);
    gbx_json_put_integer(json, "latin1_letters", font->source->latin1_letters);
    gbx_json_put_integer(json, "latin_extended_a", font->source->latin_extended_a);
    put_cooked_image(json, font->atlas);
    gbx_json_close_object(json);
    return g_string_free(json, FALSE);
}

char *gbx_inspect_file(const char *path, gbx_report *report)
{
    if (gbx_file_kind_of(path) == GBX_FILE_FONT) return inspect_font(path, report);
    if (gbx_is_midi_file(path)) return gbx_inspect_song(path, report);
    if (gbx_file_kind_of(path) == GBX_FILE_SOUND) return gbx_inspect_sound(path, report);
    g_autoptr(gbx_report) own = gbx_report_new();
    g_autoptr(gbx_source_model) model = gbx_import(path, own);
    GString *json = g_string_new(NULL);
    gbx_json_open_object(json, NULL);
    if (model) (gbx_file_kind_of(path) == GBX_FILE_IMAGE ? put_image : put_model)(json, model, own);
    gbx_json_close_object(json);
    gbx_report_merge(report, path, own);
    return g_string_free(json, own->problem_count > 0);
}

void gbx_put_entry_shape(GString *json, gbx_entry_kind kind, GBytes *entry)
{
    if (kind == GBX_ENTRY_MESH) put_mesh(json, g_bytes_get_data(entry, NULL));
    if (kind == GBX_ENTRY_TEXTURE) put_texture_shape(json, g_bytes_get_data(entry, NULL));
}
