#include "tools/import/import.h"

#include "tools/base/files.h"
#include "tools/base/installation.h"
#include "tools/base/process.h"

gbx_file_kind gbx_file_kind_of(const char *path)
{
    static const char *const extensions[][10] = {
        [GBX_FILE_MODEL] = {"glb", "gltf", "obj", "fbx"},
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
    g_autofree char *importer = gbx_data_path("greybox-import");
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
    gbx_set_error(
        error, "the importer %s while reading it, so it is probably damaged; export it again%s%s",
        process.crashed ? "crashed" : "failed", *process.complaints ? "\n" : "",
        process.complaints);
    return NULL;
}

gbx_source_model *gbx_import(const char *path, gbx_report *report)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = gbx_run_importer(path, NULL, &error);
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
    return report->problem_count == problems ? gbx_model_from_variant(arrays) : NULL;
}
