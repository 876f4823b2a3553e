#include "tools/project/material.h"

#include <greybox/blend.h>
#include <math.h>
#include <string.h>

#include "tools/base/text.h"
#include "tools/import/import.h"

enum { COLOR, TEXTURE, DOUBLE_SIDED, CUTOUT, BLEND, SORT_BIAS, SCROLL, TILING, NORMALS };
static const char *const keys[] = {"color",     "texture", "double_sided", "cutout",  "blend",
                                   "sort_bias", "scroll",  "tiling",       "normals", NULL};

enum { HALF_ALPHA = 128 };

static void free_change(gpointer data)
{
    g_free(((gbx_material_change *)data)->texture);
    g_free(data);
}

GPtrArray *gbx_material_changes_new(void)
{
    return g_ptr_array_new_with_free_func(free_change);
}

static bool read_texture(const gbx_reader *reader, const gbx_project *project, const gbx_json *json,
                         char **asset)
{
    const char *typed;
    if (json->type == GBX_JSON_NULL) return true;
    if (!gbx_read_string(reader, json, &typed)) return false;
    g_autofree char *advice = NULL;
    *asset = gbx_project_find_file(project, typed, &advice);
    if (!*asset)
        return gbx_reader_fail(reader, json, "the texture \"%s\" does not exist; %s", typed,
                               advice);
    return gbx_file_kind_of(*asset) == GBX_FILE_IMAGE ||
           gbx_reader_expected(reader, json, "an image, such as a PNG");
}

static bool read_pair(const gbx_reader *reader, const gbx_json *json, double most, float pair[2])
{
    if (json->type != GBX_JSON_ARRAY || gbx_json_length(json) != 2)
        return gbx_reader_expected(reader, json, "two numbers, for u and v, such as [1, 0.5]");
    g_autofree char *label = gbx_reader_label(reader, json);
    const gbx_reader each = {reader->report, reader->file, reader->place, label};
    for (guint i = 0; i < 2; i++) {
        double value;
        if (!gbx_read_number(&each, gbx_json_at(json, i), -most, most, &value)) return false;
        pair[i] = (float)value;
    }
    return true;
}

static bool read_cutout(const gbx_reader *reader, const gbx_json *json, guint32 *alpha_cutoff)
{
    g_autoptr(gbx_report) ignored = gbx_report_new();
    const gbx_reader quiet = {ignored, ""};
    double least_alpha;
    bool cut;
    if (!gbx_read_number(&quiet, json, 0, 1, &least_alpha)) {
        if (!gbx_read_boolean(&quiet, json, &cut))
            return gbx_reader_expected(reader, json, "true, false, or an alpha from 0 to 1");
        least_alpha = cut ? 0.5 : 0;
    }
    *alpha_cutoff = (guint32)ceil(least_alpha * 255);
    return true;
}

static bool read_value(const gbx_reader *reader, const gbx_project *project, int key,
                       const gbx_json *json, gbx_material_change *change)
{
    enum { FARTHEST_BIAS = 16, FASTEST_SCROLL = 7, MOST_TILES = 1024 };
    g_auto(GStrv) blends = g_strsplit(GBX_BLEND_CHOICES, ",", -1);
    gbx_model_material *values = &change->values;
    gbx_color color = {0};
    double number = 0;
    int choice = 0;
    bool flag = false, valid = false;
    switch (key) {
    case COLOR:
        valid = gbx_read_color(reader, json, &color);
        values->color[0] = (float)color.r / 255;
        values->color[1] = (float)color.g / 255;
        values->color[2] = (float)color.b / 255;
        break;
    case DOUBLE_SIDED:
        valid = gbx_read_boolean(reader, json, &flag);
        values->double_sided = flag;
        break;
    case BLEND:
        valid = gbx_read_choice(reader, json, (const char *const *)blends, &choice);
        values->blend = (guint32)choice;
        break;
    case SORT_BIAS:
        valid = gbx_read_number(reader, json, -FARTHEST_BIAS, FARTHEST_BIAS, &number);
        values->sort_bias = (float)number;
        break;
    case NORMALS:
        valid = gbx_read_choice(reader, json, GBX_NAMES("vertex", "face"), &choice);
        values->face_normals = (guint32)choice;
        break;
    case TEXTURE: return read_texture(reader, project, json, &change->texture);
    case CUTOUT: return read_cutout(reader, json, &values->alpha_cutoff);
    case SCROLL: return read_pair(reader, json, FASTEST_SCROLL, values->scroll);
    default: return read_pair(reader, json, MOST_TILES, values->tiling);
    }
    return valid;
}

void gbx_read_material_changes(const gbx_reader *reader, const gbx_project *project,
                               const gbx_json *json, GPtrArray *changes)
{
    if (!gbx_read_object(reader, json, NULL)) return;
    for (guint i = 0; i < gbx_json_length(json); i++) {
        const gbx_json *member = gbx_json_at(json, i);
        if (!gbx_read_object(reader, member, keys)) continue;
        gbx_material_change *change = g_new0(gbx_material_change, 1);
        change->json = member;
        change->file = g_intern_string(reader->file);
        for (int key = 0; keys[key]; key++) {
            const gbx_json *value = gbx_json_member(member, keys[key]);
            if (value && read_value(reader, project, key, value, change))
                change->given |= 1U << key;
        }
        g_ptr_array_add(changes, change);
    }
}

bool gbx_material_change_fits(const gbx_material_change *change, const gbx_source_model *model,
                              const gbx_model_material *material)
{
    return g_str_equal(change->json->key, "*") ||
           gbx_same_name(change->json->key, gbx_model_string(model, material->name));
}

static gint32 find_or_add_image(const gbx_project *project, gbx_source_model *model,
                                const char *asset, gbx_report *report)
{
    /* The model's own images are named without their folders. */
    for (guint i = 0; i < model->images->len && strchr(asset, '/'); i++)
        if (g_str_equal(
                gbx_model_string(model, g_array_index(model->images, gbx_model_image, i).name),
                asset))
            return (gint32)i;
    g_autofree char *path = g_canonicalize_filename(asset, project->folder);
    return gbx_import_image_into(model, path, asset, report);
}

static bool has(const gbx_material_change *change, int key)
{
    return change->given >> key & 1;
}

gbx_model_material gbx_changed_material(const gbx_project *project, gbx_source_model *model,
                                        gbx_model_material material,
                                        const gbx_material_change *change, gbx_report *report)
{
    const gbx_model_material *values = &change->values;
    if (has(change, TEXTURE)) {
        material.image =
            change->texture ? find_or_add_image(project, model, change->texture, report) : -1;
        material.alpha_cutoff = HALF_ALPHA;
        /* In Blender too, a texture takes the place of the colour. */
        for (int i = 0; i < 3 && change->texture; i++) material.color[i] = 1;
    }
    if (has(change, COLOR)) memcpy(material.color, values->color, sizeof material.color);
    if (has(change, SCROLL)) memcpy(material.scroll, values->scroll, sizeof material.scroll);
    if (has(change, TILING)) memcpy(material.tiling, values->tiling, sizeof material.tiling);
    if (has(change, DOUBLE_SIDED)) material.double_sided = values->double_sided;
    if (has(change, CUTOUT)) material.alpha_cutoff = values->alpha_cutoff;
    if (has(change, BLEND)) material.blend = values->blend;
    if (has(change, SORT_BIAS)) material.sort_bias = values->sort_bias;
    if (has(change, NORMALS)) material.face_normals = values->face_normals;
    return material;
}

void gbx_material_change_describe(const gbx_material_change *change, GString *key)
{
    g_autofree char *values =
        g_base64_encode((const guchar *)&change->values, sizeof change->values);
    g_string_append_printf(key, " \"%s\" %x %s \"%s\"", change->json->key, change->given, values,
                           change->texture ? change->texture : "");
}
