/* .mesh files. They are JSON, and need no library, so they are read in this process. */
#include <math.h>

#include "tools/base/files.h"
#include "tools/base/text.h"
#include "tools/import/import.h"
#include "tools/import/polymesh.h"

enum { NEWEST_FORMAT = 1, MOST_CORNERS = 256, HALF_ALPHA = 128 };

static bool expected(GError **error, const gbx_json *json, const char *what)
{
    return gbx_set_error(error, "%s (line %d)", what, json->line);
}

static bool has_only(const gbx_json *json, const char *const *keys, GError **error)
{
    if (json->type != GBX_JSON_OBJECT) return expected(error, json, "expected an object, in { }");
    for (guint i = 0; i < gbx_json_length(json); i++) {
        const gbx_json *member = gbx_json_at(json, i);
        if (gbx_json_member(json, member->key) != member)
            return gbx_set_error(error, "\"%s\" is given twice; remove one (line %d)", member->key,
                                 member->line);
        const char *nearest = gbx_nearest_name(member->key, keys);
        if (nearest && gbx_same_name(nearest, member->key)) continue;
        g_autofree char *advice = gbx_advice(member->key, keys);
        return gbx_set_error(error, "there is no key \"%s\"; %s (line %d)", member->key, advice,
                             member->line);
    }
    return true;
}

/* Not a number for anything else. */
static double number_in(const gbx_json *json)
{
    double number;
    return gbx_json_number(json, &number) ? number : NAN;
}

static bool is_within(const gbx_json *json, double least, double most)
{
    return number_in(json) >= least && number_in(json) <= most;
}

static bool read_triple(const gbx_json *json, double least, double most, float parts[3])
{
    if (json->type != GBX_JSON_ARRAY || gbx_json_length(json) != 3) return false;
    for (guint i = 0; i < 3; i++) {
        if (!is_within(gbx_json_at(json, i), least, most)) return false;
        parts[i] = (float)number_in(gbx_json_at(json, i));
    }
    return true;
}

static const char *name_in(const gbx_json *object, const char *key)
{
    const gbx_json *json = gbx_json_member(object, key);
    return json ? g_intern_string(json->string) : NULL;
}

static bool read_face(gbx_polymesh *mesh, const gbx_json *json, GError **error)
{
    if (!has_only(json, (const char *[]){"corners", "material", "group", "smooth", NULL}, error))
        return false;
    const gbx_json *list = gbx_json_member(json, "corners"),
                   *smooth = gbx_json_member(json, "smooth");
    const guint count = gbx_json_length(list);
    guint32 corners[MOST_CORNERS];
    if (count < 3 || count > MOST_CORNERS)
        return expected(error, json, "a face needs a list of 3 to 256 \"corners\"");
    for (guint i = 0; i < count; i++) {
        if (!is_within(gbx_json_at(list, i), 0, mesh->vertices->len - 1.0))
            return expected(error, list, "a corner must be the number of a vertex, from 0");
        corners[i] = (guint32)number_in(gbx_json_at(list, i));
    }
    gbx_polymesh_add_face(mesh,
                          (gbx_polymesh_face){NULL, name_in(json, "material"),
                                              name_in(json, "group"), smooth && smooth->number},
                          corners, count);
    return true;
}

static bool read_mesh(gbx_polymesh *mesh, const gbx_json *json, GError **error)
{
    const gbx_json *format = gbx_json_member(json, "format"), *tile = gbx_json_member(json, "tile"),
                   *vertices = gbx_json_member(json, "vertices"),
                   *faces = gbx_json_member(json, "faces");
    if (format && !is_within(format, 1, NEWEST_FORMAT))
        return expected(error, format, "this \"format\" needs a newer Greybox");
    if (!has_only(json, (const char *[]){"format", "tile", "materials", "vertices", "faces", NULL},
                  error))
        return false;
    if (tile && !is_within(tile, 0.01, 1000))
        return expected(error, tile, "\"tile\" must be from 0.01 to 1000 metres");
    if (tile) mesh->tile = (float)number_in(tile);
    for (guint i = 0; i < gbx_json_length(vertices); i++) {
        float at[3];
        if (!read_triple(gbx_json_at(vertices, i), -32768, 32768, at))
            return expected(error, gbx_json_at(vertices, i), "a vertex must be three numbers");
        gbx_polymesh_add_vertex(mesh, at);
    }
    for (guint i = 0; i < gbx_json_length(faces); i++)
        if (!read_face(mesh, gbx_json_at(faces, i), error)) return false;
    return (mesh->faces->len && faces->type == GBX_JSON_ARRAY && vertices->type == faces->type) ||
           expected(error, json, "a mesh needs lists of \"vertices\" and \"faces\"");
}

gbx_polymesh *gbx_polymesh_read(const gbx_json *json, GError **error)
{
    g_autoptr(gbx_polymesh) mesh = gbx_polymesh_new();
    return read_mesh(mesh, json, error) ? g_steal_pointer(&mesh) : NULL;
}

static bool read_material(gbx_source_model *model, gbx_model_material *material,
                          const gbx_json *json, const char *folder, gbx_report *report,
                          GError **error)
{
    if (!has_only(json, (const char *[]){"color", "texture", NULL}, error)) return false;
    const gbx_json *color = gbx_json_member(json, "color");
    if (color && !read_triple(color, 0, 255, material->color))
        return expected(error, color, "a \"color\" must be [r, g, b], from 0 to 255");
    for (int i = 0; color && i < 3; i++) material->color[i] /= 255;
    const char *texture = name_in(json, "texture");
    if (!texture) return true;
    g_autofree char *path = gbx_file_find(folder, texture);
    if (!path || gbx_file_kind_of(path) != GBX_FILE_IMAGE)
        return gbx_set_error(error,
                             "there is no image \"%s\"; paths start at the mesh's folder (line %d)",
                             texture, json->line);
    material->image = gbx_import_image_into(model, path, texture, report);
    material->alpha_cutoff = HALF_ALPHA;
    return material->image >= 0;
}

static gbx_source_model *import(const char *path, gbx_report *report, GError **error)
{
    g_autofree char *text = gbx_text_read(path, error);
    g_autoptr(gbx_json) json = text ? gbx_json_parse(text, error) : NULL;
    g_autoptr(gbx_polymesh) mesh = json ? gbx_polymesh_read(json, error) : NULL;
    if (!mesh) return NULL;
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autoptr(gbx_source_model) model = gbx_polymesh_model(mesh, name);
    gbx_model_add_source(model, path);
    for (guint i = 0; i < model->materials->len; i++) {
        gbx_model_material *material = &g_array_index(model->materials, gbx_model_material, i);
        const gbx_json *given = gbx_json_member(gbx_json_member(json, "materials"),
                                                gbx_model_string(model, material->name));
        if (given && !read_material(model, material, given, folder, report, error)) return NULL;
    }
    return g_steal_pointer(&model);
}

gbx_source_model *gbx_import_polymesh(const char *path, gbx_report *report)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    gbx_source_model *model = import(absolute, report, &error);
    if (error) gbx_report_error(report, NULL, error);
    return model;
}
