/* greybox-import SOURCE RESULT: reads one asset file for the tools. */
#include <assimp/cimport.h>
#include <glib/gstdio.h>
#include <string.h>

#include "tools/base/files.h"
#include "tools/import/child/reading.h"
#include "tools/import/font_drawing.h"
#include "tools/import/import.h"
#include "tools/import/instruments.h"
#include "tools/import/sound.h"

static bool read_model(gbx_reading *reading, GError **error)
{
    reading->format = gbx_has_extension(reading->path, "obj")   ? GBX_FORMAT_OBJ
                      : gbx_has_extension(reading->path, "fbx") ? GBX_FORMAT_FBX
                                                                : GBX_FORMAT_GLTF;
    const bool parsed = reading->format != GBX_FORMAT_GLTF || gbx_parse_gltf(reading, error);
    G_GNUC_UNUSED g_autofree char *gltf_text = reading->gltf_text;
    G_GNUC_UNUSED g_autoptr(gbx_json) gltf = reading->gltf;
    if (!parsed) return false;
    g_autoptr(GString) mtl_text = g_string_new(NULL);
    reading->mtl_text = mtl_text;
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    reading->used_materials = used;
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    reading->nodes = nodes;
    reading->scene = gbx_load_with_assimp(reading, error);
    if (!reading->scene) return false;
    g_autoptr(GArray) uv_mappings = gbx_read_materials(reading);
    const bool read = gbx_read_geometry(reading, uv_mappings, error);
    if (read && reading->format == GBX_FORMAT_GLTF) {
        gbx_read_gltf_clips(reading);
        gbx_read_gltf_nodes(reading);
    } else if (read && reading->format == GBX_FORMAT_FBX) {
        gbx_read_fbx_clips(reading);
        gbx_read_fbx_nodes(reading);
    }
    aiReleaseImport(reading->scene);
    return read && gbx_check_geometry(reading, error);
}

static bool is_lfs_pointer(GBytes *bytes)
{
    static const char start[] = "version https://git-lfs";
    const void *data = g_bytes_get_region(bytes, 1, 0, strlen(start));
    return data && memcmp(data, start, strlen(start)) == 0;
}

static bool read_file(const char *path, gbx_source_model *model, gbx_report *report, GError **error)
{
    g_autoptr(GBytes) bytes = gbx_file_read(path, error);
    if (!bytes) return false;
    if (g_bytes_get_size(bytes) == 0)
        return gbx_set_error(error, "the file is empty; export it again");
    if (is_lfs_pointer(bytes))
        return gbx_set_error(error, "this is only Git LFS's pointer to it; run: git lfs pull");
    gbx_model_add_source(model, path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    switch (gbx_file_kind_of(path)) {
    case GBX_FILE_IMAGE: return gbx_read_image(model, name, bytes, error) >= 0;
    case GBX_FILE_MODEL:
        return read_model(
            &(gbx_reading){
                .path = path, .folder = folder, .bytes = bytes, .model = model, .report = report},
            error);
    default:
        return gbx_set_error(
            error, "Greybox does not read this kind of file; export it as " GBX_MODEL_FORMATS);
    }
}

static GVariant *import_model(const char *path)
{
    g_autoptr(gbx_source_model) model = gbx_model_new();
    g_autoptr(gbx_report) report = gbx_report_new();
    g_autoptr(GError) error = NULL;
    if (!read_file(path, model, report, &error) && error) gbx_report_error(report, NULL, error);
    GVariant *result = g_variant_ref_sink(
        g_variant_new("(@a(us)@aay)", gbx_report_to_variant(report), gbx_model_to_variant(model)));
    /* Serialised now, while the model's arrays last. */
    g_variant_get_data(result);
    return result;
}

static GVariant *import_font(const char *path, const char *request_path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = gbx_file_read(request_path, &error);
    GVariant *font = NULL;
    if (bytes) {
        g_autoptr(GVariant) asked = g_variant_ref_sink(
            g_variant_new_from_bytes(G_VARIANT_TYPE(GBX_FONT_REQUEST_TYPE), bytes, FALSE));
        gbx_font_request request;
        gboolean smooth;
        g_variant_get(asked, "(ib&s)", &request.size, &smooth, &request.characters);
        request.smooth = smooth;
        font = gbx_draw_font(path, &request, &error);
    }
    return g_variant_ref_sink(
        g_variant_new_variant(font ? font : g_variant_new_string(error->message)));
}

static GVariant *import_sound(const char *path)
{
    g_autoptr(GBytes) bytes = gbx_decode_sound(path);
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE));
}

static GVariant *import_soundfont(const char *path, const char *request_path)
{
    g_autoptr(GBytes) request = gbx_file_read(request_path, NULL);
    return gbx_read_soundfont(path, request);
}

static GVariant *import(const char *path, const char *request_path)
{
    if (!request_path)
        return gbx_file_kind_of(path) == GBX_FILE_SOUND ? import_sound(path) : import_model(path);
    return gbx_has_extension(path, "sf2") ? import_soundfont(path, request_path)
                                          : import_font(path, request_path);
}

int main(int argc, char **argv)
{
    if (argc != 3 && argc != 4) {
        g_printerr("This is a part of greybox, which runs it by itself.\n");
        return 2;
    }
    GStatBuf source = {0};
    g_stat(argv[1], &source);
    gbx_allow_for((gsize)source.st_size);
    g_autoptr(GVariant) result = import(argv[1], argv[3]);
    g_autoptr(GError) error = NULL;
    if (gbx_file_write(argv[2], g_variant_get_data(result), g_variant_get_size(result), &error))
        return 0;
    g_printerr("%s %s\n", argv[2], error->message);
    return 1;
}
