#include "tools/project/sprite_clips.h"

#include <math.h>
#include <string.h>

#include "formats/settings.h"
#include "formats/sprite_clips.h"
#include "tools/base/fixed.h"

enum { MOST_STEPS = 1024 };

static guint32 add_bytes(GByteArray *entry, const void *data, gsize size)
{
    guint32 offset = entry->len;
    g_byte_array_append(entry, data, (guint)size);
    while (entry->len % 4) g_byte_array_append(entry, (const guint8 *)"", 1);
    return offset;
}

static guint32 add_name(GByteArray *entry, const char *typed)
{
    g_autofree char *name = g_utf8_normalize(typed, -1, G_NORMALIZE_NFC);
    return add_bytes(entry, name, strlen(name) + 1);
}

/* One value stands for a list of it. */
static const gbx_json *item_of(const gbx_json *json, guint index)
{
    return json && json->type == GBX_JSON_ARRAY ? gbx_json_at(json, index) : json;
}

static gbx_reader about_items(const gbx_reader *reader, const gbx_json *json, const char *owner)
{
    gbx_reader items = *reader;
    if (json && json->type == GBX_JSON_ARRAY) items.owner = owner;
    return items;
}

static void read_times(const gbx_reader *reader, const gbx_json *clip, gbx_sprite_step *steps,
                       guint count)
{
    const gbx_json *fps = gbx_json_member(clip, "fps"), *times = gbx_json_member(clip, "seconds");
    double rate = 10;
    gbx_read_number(reader, fps, 0.01, 240, &rate);
    if (fps && times)
        gbx_reader_fail(reader, times, "%s has both \"fps\" and \"seconds\"; remove one",
                        reader->owner);
    if (times && times->type == GBX_JSON_ARRAY && gbx_json_length(times) != count) {
        gbx_reader_expected(reader, times, "one number, or one for each of the frames");
        return;
    }
    g_autofree char *owner = g_strconcat("each of ", reader->owner, ".seconds", NULL);
    const gbx_reader each = about_items(reader, times, owner);
    for (guint i = 0; i < count; i++) {
        double seconds = 1 / rate;
        gbx_read_number(&each, item_of(times, i), 0.004, 1000, &seconds);
        steps[i].counts = gbx_to_fixed(seconds * GBX_COUNTS_A_SECOND);
    }
}

static void read_markers(const gbx_reader *reader, const gbx_json *markers, GByteArray *entry,
                         gbx_sprite_step *steps, guint count)
{
    if (!gbx_read_object(reader, markers, NULL)) return;
    for (guint i = 0; i < gbx_json_length(markers); i++) {
        const gbx_json *places = gbx_json_at(markers, i);
        g_autofree char *owner =
            g_strdup_printf("each place of the marker \"%s\" in %s", places->key, reader->owner);
        const gbx_reader each = about_items(reader, places, owner);
        guint32 name_at = add_name(entry, places->key);
        for (guint j = 0; j < (places->type == GBX_JSON_ARRAY ? gbx_json_length(places) : 1); j++) {
            gint32 place;
            if (!gbx_read_integer(&each, item_of(places, j), 0, (gint32)count - 1, &place))
                continue;
            if (steps[place].marker_at)
                gbx_reader_fail(reader, places, "%s has two markers at place %d; keep one",
                                reader->owner, place);
            steps[place].marker_at = name_at;
        }
    }
}

static gbx_sprite_clip_record read_clip(const gbx_reader *outer, const gbx_json *json,
                                        GByteArray *entry)
{
    g_autofree char *label = gbx_reader_label(outer, json);
    const gbx_reader reader = {outer->report, outer->file, outer->place, label};
    const gbx_json *frames = gbx_json_member(json, "frames");
    guint count = frames && frames->type == GBX_JSON_ARRAY ? gbx_json_length(frames) : 0;
    if (!gbx_read_object(outer, json, GBX_NAMES("frames", "fps", "seconds", "loop", "markers")))
        return (gbx_sprite_clip_record){0};
    if (count == 0 || count > MOST_STEPS) {
        gbx_reader_fail(&reader, json, "%s needs a list of 1 to %d \"frames\", such as [0, 1, 2]",
                        label, MOST_STEPS);
        return (gbx_sprite_clip_record){0};
    }
    g_autofree gbx_sprite_step *steps = g_new0(gbx_sprite_step, count);
    g_autofree char *owner = g_strconcat("each of ", label, ".frames", NULL);
    const gbx_reader each = about_items(&reader, frames, owner);
    for (guint i = 0; i < count; i++) {
        gint32 frame = 0;
        gbx_read_integer(&each, gbx_json_at(frames, i), 0, G_MAXUINT16, &frame);
        steps[i].frame = (guint32)frame;
    }
    bool loops = true;
    gbx_read_boolean(&reader, gbx_json_member(json, "loop"), &loops);
    read_times(&reader, json, steps, count);
    read_markers(&reader, gbx_json_member(json, "markers"), entry, steps, count);
    guint32 name_at = add_name(entry, json->key);
    return (gbx_sprite_clip_record){name_at, add_bytes(entry, steps, count * sizeof *steps),
                                    (uint16_t)count, loops};
}

GBytes *gbx_read_sprite_clips(const gbx_reader *outer, const gbx_json *json)
{
    guint problems = outer->report->problem_count;
    const gbx_sprite_clips_header header = {gbx_json_length(json)};
    if (!gbx_read_object(outer, json, NULL) || header.clip_count == 0) return NULL;
    g_autofree char *label = gbx_reader_label(outer, json);
    const gbx_reader reader = {outer->report, outer->file, outer->place, label};
    g_autoptr(GByteArray) entry = g_byte_array_new();
    add_bytes(entry, &header, sizeof header);
    g_byte_array_set_size(entry,
                          entry->len + header.clip_count * (guint)sizeof(gbx_sprite_clip_record));
    for (guint i = 0; i < header.clip_count; i++) {
        gbx_sprite_clip_record clip = read_clip(&reader, gbx_json_at(json, i), entry);
        memcpy(entry->data + sizeof header + i * sizeof clip, &clip, sizeof clip);
    }
    return outer->report->problem_count == problems ? g_bytes_new(entry->data, entry->len) : NULL;
}
