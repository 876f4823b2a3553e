/* An override's `materials`. */
#include <string.h>

#include "tools/base/text.h"
#include "tools/import/import.h"
#include "tools/project/source_node.h"

enum { KEEP = -2, NO_IMAGE = -1, HALF_ALPHA = 128 };

typedef struct {
    bool has_color, has_sides, double_sided;
    gbx_color color;
    gint32 image;
} change;

static gint32 add_image(gbx_source_model *model, const char *asset, const gbx_source_model *file)
{
    gbx_model_image image = g_array_index(file->images, gbx_model_image, 0);
    image.name = gbx_model_add_string(model, asset);
    image.first_byte = model->pixels->len;
    g_array_append_vals(model->pixels, file->pixels->data, file->pixels->len);
    g_array_append_val(model->images, image);
    return (gint32)model->images->len - 1;
}

static gint32 read_texture(const gbx_source *source, const gbx_reader *reader, const gbx_json *json)
{
    const char *typed;
    if (json && json->type == GBX_JSON_NULL) return NO_IMAGE;
    if (!gbx_read_string(reader, json, &typed)) return KEEP;
    g_autofree char *advice = NULL;
    g_autofree char *asset = gbx_project_find_file(source->project, typed, &advice);
    if (!asset) {
        gbx_reader_fail(reader, json, "the texture \"%s\" does not exist; %s", typed, advice);
        return KEEP;
    }
    if (gbx_file_kind_of(asset) != GBX_FILE_IMAGE) {
        gbx_reader_expected(reader, json, "an image, such as a PNG");
        return KEEP;
    }
    g_autofree char *path = g_canonicalize_filename(asset, source->project->folder);
    g_autoptr(gbx_report) own = gbx_report_new();
    g_autoptr(gbx_source_model) file = gbx_import(path, own);
    gbx_report_merge(reader->report, asset, own);
    if (!file) return KEEP;
    gbx_model_add_source(source->level->model, path);
    return add_image(source->level->model, asset, file);
}

static change read_change(const gbx_source *source, const gbx_reader *reader, const gbx_json *json)
{
    change wanted = {0};
    gbx_read_object(reader, json, GBX_NAMES("color", "texture", "double_sided"));
    wanted.has_color = gbx_read_color(reader, gbx_json_member(json, "color"), &wanted.color);
    wanted.has_sides =
        gbx_read_boolean(reader, gbx_json_member(json, "double_sided"), &wanted.double_sided);
    wanted.image = read_texture(source, reader, gbx_json_member(json, "texture"));
    return wanted;
}

static gbx_model_material changed(gbx_model_material material, const change *wanted)
{
    const guint8 color[3] = {wanted->color.r, wanted->color.g, wanted->color.b};
    /* In Blender too, a texture takes the place of the colour. */
    for (int i = 0; i < 3 && (wanted->has_color || wanted->image >= 0); i++)
        material.color[i] = wanted->has_color ? (float)color[i] / 255 : 1;
    if (wanted->has_sides) material.double_sided = wanted->double_sided;
    if (wanted->image != KEEP) {
        material.image = wanted->image;
        material.alpha_cutoff = HALF_ALPHA;
    }
    return material;
}

/* Returns whether the node has a material of that name. `made` maps old materials to new ones, so
 * that nodes which shared a mesh still do. */
static bool change_node(gbx_source_model *model, const gbx_source_node *node, const char *name,
                        const change *wanted, GHashTable *made)
{
    bool found = false;
    for (guint i = 0; i < node->parts->len; i++) {
        guint32 *number = &g_array_index(node->parts, gbx_model_part, i).material;
        gbx_model_material material = g_array_index(model->materials, gbx_model_material, *number);
        if (!g_str_equal(name, "*") && !gbx_same_name(name, gbx_model_string(model, material.name)))
            continue;
        found = true;
        if (!g_hash_table_contains(made, GUINT_TO_POINTER(*number))) {
            g_hash_table_insert(made, GUINT_TO_POINTER(*number),
                                GUINT_TO_POINTER(model->materials->len));
            material = changed(material, wanted);
            g_array_append_val(model->materials, material);
        }
        *number = GPOINTER_TO_UINT(g_hash_table_lookup(made, GUINT_TO_POINTER(*number)));
    }
    return found;
}

static char *advise(const gbx_source_model *model, const GPtrArray *nodes, const char *typed)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < nodes->len; i++) {
        const GArray *parts = ((const gbx_source_node *)nodes->pdata[i])->parts;
        for (guint j = 0; j < parts->len; j++) {
            guint32 material = g_array_index(parts, gbx_model_part, j).material;
            const char *name = gbx_model_string(
                model, g_array_index(model->materials, gbx_model_material, material).name);
            if (!*name) name = "*";
            if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
                g_ptr_array_add(names, (gpointer)name);
        }
    }
    g_ptr_array_add(names, NULL);
    return gbx_advice(typed, (const char *const *)names->pdata);
}

void gbx_source_override_materials(const gbx_source *source, const gbx_reader *reader,
                                   const GPtrArray *nodes, const gbx_json *materials)
{
    gbx_source_model *model = source->level->model;
    if (!gbx_read_object(reader, materials, NULL)) return;
    for (guint i = 0; i < gbx_json_length(materials); i++) {
        const gbx_json *json = gbx_json_at(materials, i);
        change wanted = read_change(source, reader, json);
        g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
        bool found = false;
        for (guint j = 0; j < nodes->len; j++)
            found |= change_node(model, nodes->pdata[j], json->key, &wanted, made);
        if (found) continue;
        g_autofree char *advice = advise(model, nodes, json->key);
        gbx_report_add(reader->report, GBX_WARNING,
                       "%s: %s: there is no material \"%s\" to override; %s (line %d)",
                       reader->file, reader->place, json->key, advice, json->line);
    }
}
