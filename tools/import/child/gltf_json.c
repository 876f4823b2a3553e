/* What must be read from a glTF file itself, because assimp loses or misreads it. */
#include <string.h>

#include "tools/base/files.h"
#include "tools/base/json.h"
#include "tools/base/text.h"
#include "tools/import/child/reading.h"

/* In a GLB file, the JSON is the first chunk. */
static char *text_of(GBytes *file)
{
    struct {
        char magic[4];
        guint32 version, size, chunk_size, chunk_type;
    } header = {0};
    memcpy(&header, g_bytes_get_data(file, NULL), MIN(sizeof header, g_bytes_get_size(file)));
    bool binary = memcmp(header.magic, "glTF", 4) == 0 &&
                  g_bytes_get_region(file, 1, sizeof header, header.chunk_size);
    g_autoptr(GBytes) chunk =
        binary ? g_bytes_new_from_bytes(file, sizeof header, header.chunk_size) : g_bytes_ref(file);
    return gbx_text_decode(chunk, NULL);
}

bool gbx_parse_gltf(gbx_reading *reading, GError **error)
{
    static const char *const unread[] = {"KHR_mesh_quantization", "EXT_meshopt_compression",
                                         "KHR_texture_basisu", "EXT_texture_webp", NULL};
    g_autoptr(GError) fault = NULL;
    reading->gltf_text = text_of(reading->bytes);
    if (reading->gltf_text) reading->gltf = gbx_json_parse(reading->gltf_text, &fault);
    if (fault && gbx_has_extension(reading->path, "gltf"))
        return gbx_set_error(error, "its JSON is damaged (%s); export it again", fault->message);
    const gbx_json *required = gbx_json_member(reading->gltf, "extensionsRequired");
    for (guint i = 0; i < gbx_json_length(required); i++) {
        const char *name = gbx_json_at(required, i)->string;
        if (name && g_strv_contains(unread, name))
            return gbx_set_error(
                error, "it needs %s, which Greybox does not read; export it without compression",
                name);
    }
    return true;
}

static double last_key_time(const gbx_json *gltf, const gbx_json *sampler)
{
    const gbx_json *input = gbx_json_member(sampler, "input");
    if (!input || input->number < 0 || input->number > G_MAXINT) return 0;
    const gbx_json *accessor =
        gbx_json_at(gbx_json_member(gltf, "accessors"), (guint)input->number);
    const gbx_json *last = gbx_json_at(gbx_json_member(accessor, "max"), 0);
    return last ? last->number : 0;
}

void gbx_read_gltf_clips(gbx_reading *reading)
{
    const gbx_json *gltf = reading->gltf;
    const gbx_json *animations = gbx_json_member(gltf, "animations");
    for (guint i = 0; i < gbx_json_length(animations); i++) {
        const gbx_json *name = gbx_json_member(gbx_json_at(animations, i), "name");
        const gbx_json *samplers = gbx_json_member(gbx_json_at(animations, i), "samplers");
        gbx_model_clip clip = {
            .name = gbx_model_add_string(reading->model, name && name->string ? name->string : "")};
        for (guint j = 0; j < gbx_json_length(samplers); j++)
            clip.seconds = MAX(clip.seconds, (float)last_key_time(gltf, gbx_json_at(samplers, j)));
        g_array_append_val(reading->model->clips, clip);
    }
}
