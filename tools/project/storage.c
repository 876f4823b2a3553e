#include "tools/project/storage.h"

#include <greybox/types.h>
#include <string.h>

#include "formats/color.h"

static void read_scene_keys(const gbx_reader *outer, const gbx_json *json,
                            const char *const *streaming_keys, gbx_scene_storage *storage)
{
    const gbx_reader reader = {outer->report, outer->file, NULL, "streaming"};
    const gbx_json *streaming = gbx_json_member(json, "streaming");
    int load = (int)storage->load;
    gbx_read_choice(outer, gbx_json_member(json, "load"), GBX_NAMES("auto", "linked", "disc"),
                    &load);
    storage->load = (gbx_load)load;
    gbx_read_object(outer, streaming, streaming_keys);
    gbx_read_boolean(&reader, gbx_json_member(streaming, "geometry"), &storage->streamed);
    gbx_read_boolean(&reader, gbx_json_member(streaming, "visibility"), &storage->masked);
}

void gbx_read_scene_storage(const gbx_reader *reader, const gbx_json *json,
                            gbx_scene_storage *storage)
{
    read_scene_keys(reader, json, GBX_NAMES("geometry", "visibility"), storage);
}

static void read_packed_color(const gbx_reader *reader, const gbx_json *json, guint32 *packed)
{
    gbx_color color;
    if (gbx_read_color(reader, json, &color)) *packed = gbx_color_word(color);
}

static gbx_loading_screen read_loading_screen(const gbx_reader *outer, const gbx_json *json)
{
    const gbx_reader reader = {outer->report, outer->file, NULL, "loading_screen"};
    gbx_loading_screen screen = {.color = 0xE0E0E0};
    const char *text = "Loading";
    gbx_read_object(outer, json, GBX_NAMES("text", "color", "background"));
    gbx_read_string(&reader, gbx_json_member(json, "text"), &text);
    if (g_strlcpy(screen.text, text, sizeof screen.text) >= sizeof screen.text ||
        !g_str_is_ascii(text))
        gbx_reader_expected(&reader, gbx_json_member(json, "text"), "up to 31 ASCII characters");
    read_packed_color(&reader, gbx_json_member(json, "color"), &screen.color);
    read_packed_color(&reader, gbx_json_member(json, "background"), &screen.background);
    return screen;
}

gbx_storage_settings gbx_read_storage(const gbx_reader *outer, const gbx_json *json)
{
    const gbx_reader reader = {outer->report, outer->file, NULL, "streaming"};
    const gbx_json *streaming = gbx_json_member(json, "streaming");
    gbx_storage_settings settings = {
        .loading_screen = read_loading_screen(outer, gbx_json_member(json, "loading_screen")),
        .read_ahead = GBX_FX(16)};
    bool reads_ahead = false;
    read_scene_keys(
        outer, json,
        GBX_NAMES("geometry", "read_ahead", "visibility", "read_ahead_metres", "pool_kib"),
        &settings.scenes);
    gbx_read_boolean(&reader, gbx_json_member(streaming, "read_ahead"), &reads_ahead);
    gbx_read_fixed(&reader, gbx_json_member(streaming, "read_ahead_metres"), GBX_ONE, GBX_FX(1000),
                   &settings.read_ahead);
    gbx_read_integer(&reader, gbx_json_member(streaming, "pool_kib"), 24, 1800, &settings.pool_kib);
    if (!reads_ahead) settings.read_ahead = 0;
    return settings;
}
