#include "tools/project/sample_list.h"

#include "tools/base/files.h"
#include "tools/import/sound.h"
#include "tools/project/reader.h"

enum { NEWEST_FORMAT = 1, ANY_PROGRAM = -1 };

static bool read_recording(const gbx_reader *reader, const gbx_json *entry, const char *folder,
                           gbx_instruments *instruments, gbx_zone *zone)
{
    const gbx_json *json = gbx_json_member(entry, "sample");
    const char *name;
    if (!json) return gbx_reader_fail(reader, entry, "an instrument needs a \"sample\"");
    if (!gbx_read_string(reader, json, &name)) return false;
    g_autofree char *path = gbx_file_find(folder, name);
    if (!path) return gbx_reader_fail(reader, json, "there is no %s beside this file", name);
    g_autoptr(GError) error = NULL;
    g_autofree gbx_source_sound *sound = gbx_import_sound(path, &error);
    if (!sound) return gbx_reader_fail(reader, json, "%s: %s", name, error->message);
    bool loop = sound->facts.loop_end;
    gbx_read_boolean(reader, gbx_json_member(entry, "loop"), &loop);
    zone->sample = instruments->samples->len;
    zone->rate = sound->facts.rate;
    zone->end = sound->facts.frames;
    zone->loop_start = loop ? sound->facts.loop_start : 0;
    zone->loop_end = !loop ? 0 : sound->facts.loop_end ? sound->facts.loop_end : zone->end;
    g_ptr_array_add(instruments->samples,
                    g_bytes_new_take(gbx_sound_to_mono(sound), zone->end * sizeof(float)));
    return true;
}

static void read_keys(const gbx_reader *reader, const gbx_json *entry, gint32 drum, gbx_zone *zone)
{
    gint32 lowest = MAX(drum, 0), highest = drum < 0 ? 127 : drum;
    gbx_read_integer(reader, gbx_json_member(entry, "lowest"), 0, 127, &lowest);
    gbx_read_integer(reader, gbx_json_member(entry, "highest"), lowest, 127, &highest);
    zone->keys[0] = (guint8)lowest;
    zone->keys[1] = (guint8)highest;
    zone->root = drum < 0 ? 60 : drum;
    gbx_read_number(reader, gbx_json_member(entry, "root"), 0, 127, &zone->root);
}

static void read_manner(const gbx_reader *reader, const gbx_json *entry, gbx_zone *zone)
{
    gbx_read_number(reader, gbx_json_member(entry, "volume"), 0, 1, &zone->gain);
    gbx_read_number(reader, gbx_json_member(entry, "pan"), -1, 1, &zone->pan);
    gbx_read_number(reader, gbx_json_member(entry, "attack"), 0, 100, &zone->attack);
    gbx_read_number(reader, gbx_json_member(entry, "decay"), 0, 100, &zone->decay);
    gbx_read_number(reader, gbx_json_member(entry, "sustain"), 0, 1, &zone->sustain);
    gbx_read_number(reader, gbx_json_member(entry, "release"), 0, 100, &zone->release);
    gbx_read_number(reader, gbx_json_member(entry, "vibrato"), 0, 200, &zone->vibrato_cents);
}

static void read_entry(const gbx_reader *reader, const gbx_json *entry, const char *folder,
                       const GArray *presets, gbx_instruments *instruments)
{
    if (!gbx_read_object(reader, entry,
                         GBX_NAMES("sample", "program", "drum", "root", "lowest", "highest", "loop",
                                   "volume", "pan", "attack", "decay", "sustain", "release",
                                   "vibrato")))
        return;
    gint32 program = ANY_PROGRAM, drum = -1;
    gbx_read_integer(reader, gbx_json_member(entry, "program"), 0, 127, &program);
    gbx_read_integer(reader, gbx_json_member(entry, "drum"), 0, 127, &drum);
    gbx_zone zone = {.velocities = {0, 127},
                     .cents_a_key = 100,
                     .gain = 1,
                     .decay = 4,
                     .sustain = 1,
                     .release = drum < 0 ? 0.2 : 20,
                     .vibrato_hertz = 6};
    read_keys(reader, entry, drum, &zone);
    read_manner(reader, entry, &zone);
    if (!read_recording(reader, entry, folder, instruments, &zone)) return;
    for (guint i = 0; i < presets->len; i++) {
        zone.preset = g_array_index(presets, gbx_preset, i);
        if ((zone.preset / 128 == GBX_DRUM_BANK) == (drum >= 0) &&
            (program == ANY_PROGRAM || program == zone.preset % 128))
            g_array_append_val(instruments->zones, zone);
    }
}

gbx_instruments *gbx_read_sample_list(const char *path, const char *name, const GArray *presets,
                                      gbx_report *report)
{
    g_autoptr(gbx_report) own = gbx_report_new();
    const gbx_reader reader = {own, name};
    g_autoptr(gbx_json) json = gbx_reader_open(&reader, path, NEWEST_FORMAT);
    g_autoptr(gbx_instruments) instruments = gbx_instruments_new();
    g_autofree char *folder = g_path_get_dirname(path);
    if (json && gbx_read_object(&reader, json, GBX_NAMES("format", "instruments"))) {
        const gbx_json *list = gbx_json_member(json, "instruments");
        const guint count = gbx_read_list(&reader, list) ? gbx_json_length(list) : 0;
        for (guint i = 0; i < count; i++)
            read_entry(&reader, gbx_json_at(list, i), folder, presets, instruments);
    }
    gbx_report_merge(report, NULL, own);
    return own->problem_count ? NULL : g_steal_pointer(&instruments);
}
