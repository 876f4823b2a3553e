/* Runs assimp on files that we open for it, so that every file it reads is known to the cache, is
 * found however its name was typed, and is UTF-8 if it is text. */
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <string.h>

#include "tools/base/files.h"
#include "tools/import/child/reading.h"

/* Where a file has no normals, faces that meet at less than this share them. */
#define CREASE_DEGREES 60

typedef struct {
    struct aiFile interface;
    GBytes *bytes;
    size_t position;
} open_file;

static size_t file_size(struct aiFile *interface)
{
    return g_bytes_get_size(((open_file *)interface)->bytes);
}

static size_t file_tell(struct aiFile *interface)
{
    return ((open_file *)interface)->position;
}

static size_t file_read(struct aiFile *interface, char *buffer, size_t size, size_t count)
{
    open_file *file = (open_file *)interface;
    count = size ? MIN(count, (file_size(interface) - file->position) / size) : 0;
    if (count)
        memcpy(buffer, g_bytes_get_region(file->bytes, size, file->position, count), size * count);
    file->position += size * count;
    return count;
}

static enum aiReturn file_seek(struct aiFile *interface, size_t offset, enum aiOrigin origin)
{
    size_t from = origin == aiOrigin_SET   ? 0
                  : origin == aiOrigin_CUR ? file_tell(interface)
                                           : file_size(interface);
    if (from + offset > file_size(interface)) return aiReturn_FAILURE;
    ((open_file *)interface)->position = from + offset;
    return aiReturn_SUCCESS;
}

static GBytes *read_tidied(gbx_reading *reading, const char *path, gbx_report *report,
                           GError **error)
{
    const bool is_mtl = gbx_has_extension(path, "mtl");
    if (!is_mtl && !gbx_has_extension(path, "obj")) return gbx_file_read(path, error);
    g_autofree char *text = gbx_read_obj_text(path, report, error);
    if (!text) return NULL;
    if (is_mtl) return gbx_add_material_file(reading, text, report);
    gbx_note_used_materials(reading, text);
    const gsize size = strlen(text);
    return g_bytes_new_take(g_steal_pointer(&text), size);
}

static GBytes *read_for_assimp(gbx_reading *reading, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(gbx_report) own = gbx_report_new();
    GBytes *bytes = read_tidied(reading, path, own, &error);
    if (!bytes && !reading->report->problem_count) gbx_report_error(own, NULL, error);
    g_autofree char *name = g_path_get_basename(path);
    gbx_report_merge(reading->report, g_str_equal(path, reading->path) ? NULL : name, own);
    return bytes;
}

/* assimp leaves a glTF buffer's URI escaped. */
static char *find_for_assimp(const gbx_reading *reading, const char *wanted)
{
    char *path = gbx_file_find(reading->folder, wanted);
    if (path) return path;
    /* The model's own folder may have a percent sign in its name. */
    if (g_str_has_prefix(wanted, reading->folder) && wanted[strlen(reading->folder)] == '/')
        wanted += strlen(reading->folder) + 1;
    return gbx_find_referenced_file(reading, wanted);
}

static struct aiFile *file_open(struct aiFileIO *system, const char *wanted, const char *mode)
{
    gbx_reading *reading = (gbx_reading *)(void *)system->UserData;
    if (mode[0] != 'r') return NULL;
    g_autofree char *path = find_for_assimp(reading, wanted);
    g_autofree char *expected = g_canonicalize_filename(wanted, reading->folder);
    gbx_model_add_source(reading->model, path ? path : expected);
    GBytes *bytes = path ? read_for_assimp(reading, path) : NULL;
    if (!bytes) return NULL;
    if (!g_str_equal(path, reading->path)) gbx_allow_for(g_bytes_get_size(bytes));
    open_file *file = g_new0(open_file, 1);
    file->interface = (struct aiFile){.ReadProc = file_read,
                                      .TellProc = file_tell,
                                      .FileSizeProc = file_size,
                                      .SeekProc = file_seek};
    file->bytes = bytes;
    return &file->interface;
}

static void file_close(struct aiFileIO *system, struct aiFile *interface)
{
    (void)system;
    g_bytes_unref(((open_file *)interface)->bytes);
    g_free(interface);
}

static void warn_of_undefined_materials(gbx_reading *reading, const struct aiScene *scene)
{
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        struct aiString name = {0};
        aiGetMaterialString(scene->mMaterials[scene->mMeshes[i]->mMaterialIndex], AI_MATKEY_NAME,
                            &name);
        g_autofree char *heading = g_strconcat("newmtl ", name.data, "\n", NULL);
        if (!g_str_equal(name.data, AI_DEFAULT_MATERIAL_NAME) &&
            !strstr(reading->mtl_text->str, heading))
            gbx_report_add(reading->report, GBX_WARNING,
                           "its material \"%s\" is not in its material file, so it is grey; export "
                           "both again",
                           name.data);
    }
}

/* assimp goes on in silence without an OBJ's materials. */
static void warn_of_missing_materials(gbx_reading *reading, const struct aiScene *scene)
{
    g_auto(GStrv) sources = gbx_model_sources(reading->model);
    const char *missing = NULL;
    for (char **source = sources; *source; source++) {
        if (!gbx_has_extension(*source, "mtl")) continue;
        if (g_file_test(*source, G_FILE_TEST_EXISTS)) {
            warn_of_undefined_materials(reading, scene);
            return;
        }
        if (!missing) missing = *source;
    }
    if (!missing) return;
    g_autofree char *name = g_path_get_basename(missing);
    gbx_report_add(reading->report, GBX_WARNING,
                   "its material file \"%s\" is missing, so it has no colours or textures; put "
                   "that file beside it",
                   name);
}

const struct aiScene *gbx_load_with_assimp(gbx_reading *reading, GError **error)
{
    /* glTF says that a mesh with no normals is flat. */
    unsigned steps =
        aiProcess_Triangulate | aiProcess_GlobalScale |
        (reading->format == GBX_FORMAT_GLTF ? aiProcess_GenNormals : aiProcess_GenSmoothNormals);
    struct aiFileIO system = {file_open, file_close, (aiUserData)reading};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyFloat(settings, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, CREASE_DEGREES);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *scene =
        aiImportFileExWithProperties(reading->path, steps, &system, settings);
    aiReleasePropertyStore(settings);
    if (!scene && reading->report->problem_count) return NULL;
    if (!scene || !scene->mRootNode) {
        gbx_set_error(error, "cannot be read as a model (%s); export it again",
                      scene ? "it has no scene" : aiGetErrorString());
        return NULL;
    }
    warn_of_missing_materials(reading, scene);
    return scene;
}
