/* assimp loses how glTF's curves are interpolated, so they come from the file's own buffers. */
#include <math.h>
#include <string.h>

#include "tools/base/files.h"
#include "tools/import/child/tracks.h"

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };
enum { MOST_ITEMS = 1 << 24 };

static const char *const paths[GBX_CURVES] = {"translation", "rotation", "scale"};

typedef struct {
    gbx_reading *reading;
    const gbx_json *gltf;
    GHashTable *buffers; /* GBytes, by their JSON */
} gltf_file;

static gsize whole_number(const gbx_json *owner, const char *key, gsize otherwise)
{
    const gbx_json *json = gbx_json_member(owner, key);
    bool valid = json && json->type == GBX_JSON_NUMBER && json->number >= 0;
    return valid && json->number <= G_MAXINT ? (gsize)json->number : otherwise;
}

static const char *text_of(const gbx_json *owner, const char *key)
{
    const gbx_json *json = gbx_json_member(owner, key);
    return json && json->string ? json->string : "";
}

/* The item of a list that `owner` names by its `key`. */
static const gbx_json *follow(const gbx_json *list, const gbx_json *owner, const char *key)
{
    return gbx_json_at(list, (guint)whole_number(owner, key, G_MAXINT));
}

/* In a GLB file, the binary chunk follows the JSON. */
static GBytes *binary_chunk(GBytes *file)
{
    enum { TEXT_SIZE_AT = 12, TEXT_AT = 20, CHUNK_HEADER = 8 };
    guint32 text_size = 0;
    if (g_bytes_get_size(file) < TEXT_AT) return NULL;
    memcpy(&text_size, g_bytes_get_region(file, 4, TEXT_SIZE_AT, 1), 4);
    gsize start = (gsize)TEXT_AT + text_size + CHUNK_HEADER, size = g_bytes_get_size(file);
    return start <= size ? g_bytes_new_from_bytes(file, start, size - start) : NULL;
}

static GBytes *read_buffer(const gltf_file *file, const char *uri)
{
    if (!*uri) return binary_chunk(file->reading->bytes);
    if (g_str_has_prefix(uri, "data:") && strchr(uri, ',')) {
        gsize size;
        guchar *data = g_base64_decode(strchr(uri, ',') + 1, &size);
        return g_bytes_new_take(data, size);
    }
    g_autofree char *path = gbx_find_referenced_file(file->reading, uri);
    return path ? gbx_file_read(path, NULL) : NULL;
}

static GBytes *buffer_of(const gltf_file *file, const gbx_json *view)
{
    const gbx_json *buffer = follow(gbx_json_member(file->gltf, "buffers"), view, "buffer");
    if (buffer && !g_hash_table_contains(file->buffers, buffer))
        g_hash_table_insert(file->buffers, (gpointer)buffer,
                            read_buffer(file, text_of(buffer, "uri")));
    return g_hash_table_lookup(file->buffers, buffer);
}

static float number_at(const void *data, gsize type, gsize size, bool normalized)
{
    union {
        float as_float;
        guint32 as_unsigned;
        gint16 as_short;
        gint8 as_byte;
    } value = {0};
    memcpy(&value, data, size);
    if (type == FLOAT) return value.as_float;
    bool is_signed = type == BYTE || type == SHORT;
    float number = type == BYTE    ? (float)value.as_byte
                   : type == SHORT ? (float)value.as_short
                                   : (float)value.as_unsigned;
    return normalized ? number / (exp2f((float)(8 * size - is_signed)) - 1) : number;
}

/* `place` names a buffer view and an offset into it, and `format` the type of its numbers. */
static bool read_numbers(const gltf_file *file, const gbx_json *place, const gbx_json *format,
                         gsize count, gsize width, float *numbers)
{
    const gbx_json *view = follow(gbx_json_member(file->gltf, "bufferViews"), place, "bufferView"),
                   *normalized = gbx_json_member(format, "normalized");
    GBytes *buffer = buffer_of(file, view);
    gsize type = whole_number(format, "componentType", FLOAT),
          size = type <= UNSIGNED_BYTE    ? 1
                 : type <= UNSIGNED_SHORT ? 2
                                          : 4,
          stride = whole_number(view, "byteStride", width * size),
          start = whole_number(view, "byteOffset", 0) + whole_number(place, "byteOffset", 0);
    for (gsize i = 0; i < count * width; i++) {
        gsize offset = start + i / width * stride + i % width * size;
        const void *data = buffer ? g_bytes_get_region(buffer, size, offset, 1) : NULL;
        if (!data) return false;
        numbers[i] = number_at(data, type, size, normalized && normalized->number);
    }
    return true;
}

/* NULL if it lies outside its buffer. */
static float *read_accessor(const gltf_file *file, const gbx_json *accessor, gsize count,
                            gsize width)
{
    const gbx_json *sparse = gbx_json_member(accessor, "sparse"),
                   *indices = gbx_json_member(sparse, "indices");
    gsize changes = whole_number(sparse, "count", 0);
    if (count > MOST_ITEMS || changes > count || whole_number(accessor, "count", 0) < count)
        return NULL;
    g_autofree float *numbers = g_malloc0_n(count, width * sizeof(float)),
                     *places = g_new(float, changes),
                     *changed = g_malloc_n(changes, width * sizeof(float));
    if ((gbx_json_member(accessor, "bufferView") &&
         !read_numbers(file, accessor, accessor, count, width, numbers)) ||
        !read_numbers(file, indices, indices, changes, 1, places) ||
        !read_numbers(file, gbx_json_member(sparse, "values"), accessor, changes, width, changed))
        return NULL;
    for (gsize i = 0; i < changes; i++)
        if (places[i] >= 0 && places[i] < (float)count)
            memcpy(numbers + (gsize)places[i] * width, changed + i * width, width * sizeof(float));
    return g_steal_pointer(&numbers);
}

static bool read_curve(const gltf_file *file, const gbx_json *sampler, guint width,
                       gbx_curve *curve)
{
    const gbx_json *accessors = gbx_json_member(file->gltf, "accessors"),
                   *input = follow(accessors, sampler, "input");
    const char *kind = text_of(sampler, "interpolation");
    gsize count = whole_number(input, "count", 0);
    curve->kind = g_str_equal(kind, "STEP")          ? GBX_CURVE_STEP
                  : g_str_equal(kind, "CUBICSPLINE") ? GBX_CURVE_CUBIC
                                                     : GBX_CURVE_LINEAR;
    curve->seconds = read_accessor(file, input, count, 1);
    curve->values = read_accessor(file, follow(accessors, sampler, "output"),
                                  curve->kind == GBX_CURVE_CUBIC ? 3 * count : count, width);
    curve->count = curve->seconds && curve->values ? (guint)count : 0;
    return curve->count > 0;
}

static void read_clip(const gltf_file *file, const gbx_json *animation, const gint32 *numbers,
                      gbx_model_clip *clip)
{
    const gbx_json *channels = gbx_json_member(animation, "channels");
    gbx_node_curves *nodes = g_new0(gbx_node_curves, file->reading->model->nodes->len);
    for (guint i = 0; i < gbx_json_length(channels) * GBX_CURVES; i++) {
        const gbx_json *channel = gbx_json_at(channels, i / GBX_CURVES),
                       *target = gbx_json_member(channel, "target");
        gbx_curve_role role = i % GBX_CURVES;
        if (!follow(gbx_json_member(file->gltf, "nodes"), target, "node") ||
            !g_str_equal(text_of(target, "path"), paths[role]))
            continue;
        gint32 node = numbers[whole_number(target, "node", 0)];
        if (node < 0 || nodes[node].curves[role].seconds || nodes[node].curves[role].values)
            continue;
        gbx_curve *curve = &nodes[node].curves[role];
        if (read_curve(file, follow(gbx_json_member(animation, "samplers"), channel, "sampler"),
                       gbx_curve_width(role), curve))
            clip->seconds = fmaxf(clip->seconds, curve->seconds[curve->count - 1]);
        else
            gbx_report_add(file->reading->report, GBX_WARNING,
                           "clip \"%s\" has a damaged curve, which is skipped; export it again",
                           text_of(animation, "name"));
    }
    gbx_sample_clip(file->reading, clip, nodes);
}

/* Taking a node's matrix apart would lose its rotation at a scale of zero, and a scale's signs. */
static void read_rest(const gbx_json *json, gbx_model_key *rest)
{
    if (gbx_json_member(json, "matrix")) return;
    *rest = (gbx_model_key){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    float *parts[GBX_CURVES] = {rest->position, rest->rotation, rest->scale};
    for (gbx_curve_role role = 0; role < GBX_CURVES; role++) {
        const gbx_json *list = gbx_json_member(json, paths[role]);
        for (guint i = 0; i < MIN(gbx_json_length(list), gbx_curve_width(role)); i++)
            parts[role][i] = (float)gbx_json_at(list, i)->number;
    }
}

void gbx_read_gltf_tracks(gbx_reading *reading, const gint32 *numbers)
{
    const gbx_json *gltf = reading->gltf;
    gbx_source_model *model = reading->model;
    const gbx_json *nodes = gbx_json_member(gltf, "nodes"),
                   *animations = gbx_json_member(gltf, "animations");
    for (guint i = 0; i < gbx_json_length(nodes); i++)
        if (numbers[i] >= 0)
            read_rest(gbx_json_at(nodes, i),
                      &g_array_index(model->nodes, gbx_model_node, numbers[i]).rest);
    g_autoptr(GHashTable) buffers =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < model->clips->len; i++)
        read_clip(&(gltf_file){reading, gltf, buffers}, gbx_json_at(animations, i), numbers,
                  &g_array_index(model->clips, gbx_model_clip, i));
}
