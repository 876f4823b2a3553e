#include "tools/import/import.h"

#include "tools/base/files.h"
#include "tools/base/installation.h"
#include "tools/base/process.h"
#include "tools/import/import_memory.h"
#include "tools/import/polymesh.h"

gbx_file_kind gbx_file_kind_of(const char *path)
{
    static const char *const extensions[][10] = {
        [GBX_FILE_MODEL] = {"glb", "gltf", "obj", "fbx", GBX_POLYMESH_EXTENSION},
        [GBX_FILE_IMAGE] = {"png", "jpg", "jpeg", "bmp", "tga", "gif", "psd"},
        [GBX_FILE_FONT] = {"ttf", "otf", "ttc", "bdf", "pcf"},
        [GBX_FILE_SOUND] = {"wav", "flac", "ogg", "mp3", "aif", "aiff", "opus", "mid", "midi"},
    };
    for (gsize kind = 0; kind < G_N_ELEMENTS(extensions); kind++)
        for (const char *const *extension = extensions[kind]; *extension; extension++)
            if (gbx_has_extension(path, *extension)) return (gbx_file_kind)kind;
    return GBX_FILE_UNKNOWN;
}

GBytes *gbx_run_importer(const char *path, GVariant *request, GError **error)
{
    g_autoptr(gbx_scratch) scratch = gbx_scratch_new(error);
    if (!scratch) return NULL;
    g_autofree char *importer = gbx_importer_path();
    g_autofree char *source = g_canonicalize_filename(path, NULL);
    g_autofree char *result = g_build_filename(scratch, "result", NULL);
    g_autofree char *asked = request ? g_build_filename(scratch, "request", NULL) : NULL;
    if (request &&
        !gbx_file_write(asked, g_variant_get_data(request), g_variant_get_size(request), error))
        return NULL;
    g_auto(gbx_process) process = {0};
    if (!gbx_process_run(&process, NULL, (const char *[]){importer, source, result, asked, NULL},
                         error))
        return NULL;
    if (process.succeeded) return gbx_file_read(result, error);
    if (g_str_has_prefix(process.complaints, result))
        gbx_set_error(error, "%s", process.complaints);
    else
        gbx_set_error(
            error,
            "the importer %s while reading it, so it is probably damaged; export it again%s%s",
            process.crashed ? "crashed" : "failed", *process.complaints ? "\n" : "",
            process.complaints);
    return NULL;
}

gbx_source_model *gbx_import(const char *path, gbx_report *report)
{
    if (gbx_has_extension(path, GBX_POLYMESH_EXTENSION)) return gbx_import_polymesh(path, report);
    g_autoptr(GError) error = NULL;
    const guint64 stamp = gbx_file_stamp(path);
    g_autoptr(GBytes) kept = gbx_import_memory_find(path);
    g_autoptr(GBytes) bytes = kept ? g_bytes_ref(kept) : gbx_run_importer(path, NULL, &error);
    if (!bytes) {
        gbx_report_error(report, NULL, error);
        return NULL;
    }
    g_autoptr(GVariant) result = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(GBX_IMPORT_RESULT_TYPE), bytes, FALSE));
    g_autoptr(GVariant) diagnostics = g_variant_get_child_value(result, 0);
    g_autoptr(GVariant) arrays = g_variant_get_child_value(result, 1);
    guint problems = report->problem_count;
    gbx_report_add_variant(report, diagnostics);
    gbx_source_model *model =
        report->problem_count == problems ? gbx_model_from_variant(arrays) : NULL;
    if (model && !kept && gbx_file_stamp(path) == stamp) gbx_import_memory_keep(path, bytes, model);
    return model;
}

gint32 gbx_import_image_into(gbx_source_model *model, const char *path, const char *name,
                             gbx_report *report)
{
    g_autoptr(gbx_report) own = gbx_report_new();
    g_autoptr(gbx_source_model) file = gbx_import(path, own);
    gbx_report_merge(report, name, own);
    if (!file) return -1;
    gbx_model_add_source(model, path);
    gbx_model_image image = g_array_index(file->images, gbx_model_image, 0);
    image.name = gbx_model_add_string(model, name);
    image.first_byte = model->pixels->len;
    g_array_append_vals(model->pixels, file->pixels->data, file->pixels->len);
    g_array_append_val(model->images, image);
    return (gint32)model->images->len - 1;
}
