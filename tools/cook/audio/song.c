#include "tools/cook/audio/song.h"

#include <math.h>

#include "tools/base/files.h"
#include "tools/base/installation.h"
#include "tools/cook/audio/envelope.h"
#include "tools/cook/audio/score.h"
#include "tools/cook/audio/song_samples.h"
#include "tools/cook/blob.h"
#include "tools/project/sample_list.h"

enum { USUAL_VOICES = 16, MOST_LAYERS = 4 };

typedef struct {
    const gbx_zone *zone;
    guint key;
    gbx_song_sample *sample;
} tone;

typedef struct {
    gbx_cooked_entry *entry;
    gbx_asset_settings settings;
    gbx_instruments *instruments;
    GArray *tones, *events;
    guint32 loop_event, last_step;
} song;

static void clear_song(gpointer data)
{
    song *each = data;
    g_clear_pointer(&each->instruments, gbx_instruments_free);
    g_array_unref(each->tones);
    g_array_unref(each->events);
}

guint16 gbx_bank_reserve_song(gbx_bank *bank, const char *asset)
{
    const gbx_clip_header header = {.kind = GBX_CLIP_SONG, .length = bank->entries->len};
    g_autoptr(GBytes) unique = g_bytes_new(&header, sizeof header);
    return gbx_bank_add(bank, GBX_ENTRY_SOUND, asset, unique);
}

static gbx_instruments *read_instruments(const gbx_project *project, const song *job,
                                         const GArray *presets, gbx_report *report)
{
    const char *name = job->settings.sound.soundfont;
    if (!name) name = project->songs.soundfont;
    g_autoptr(GError) error = NULL;
    g_autofree char *path =
        name ? gbx_file_find(project->folder, name) : gbx_require(&gbx_default_soundfont, &error);
    g_autofree char *cache = gbx_project_cache_folder(project);
    gbx_instruments *instruments = NULL;
    if (!path && name)
        gbx_set_error(&error, "there is no such file, and %s has it as its \"soundfont\"",
                      job->entry->name);
    else if (path && gbx_has_extension(path, "json"))
        instruments = gbx_read_sample_list(path, name, presets, report);
    else if (path && gbx_has_extension(path, "sf2"))
        instruments = gbx_import_soundfont(path, presets, cache, &error);
    else if (path)
        gbx_set_error(&error, "a \"soundfont\" is an .sf2 file, or a .json list of samples");
    if (error) gbx_report_error(report, name, error);
    return instruments;
}

static double ratio_of(const tone *played)
{
    const gbx_zone *zone = played->zone;
    return exp2(((played->key - zone->root) * zone->cents_a_key + zone->cents) / 1200);
}

static guint tone_number(song *job, GPtrArray *samples, const gbx_zone *zone, guint key)
{
    gbx_song_sample *sample = NULL;
    for (guint i = 0; i < job->tones->len; i++) {
        const tone *known = &g_array_index(job->tones, tone, i);
        if (known->zone == zone && known->key == key) return i;
        if (known->zone == zone) sample = known->sample;
    }
    const tone added = {zone, key,
                        sample ? sample : gbx_song_sample_of(samples, job->instruments, zone)};
    return g_array_append_val(job->tones, added)->len - 1;
}

static void write_event(song *job, guint32 step, gbx_song_event event)
{
    for (; step - job->last_step > G_MAXUINT16; job->last_step += G_MAXUINT16)
        g_array_append_vals(job->events, &(gbx_song_event){G_MAXUINT16, GBX_SONG_WAIT}, 1);
    event.wait = (guint16)(step - job->last_step);
    job->last_step = step;
    g_array_append_val(job->events, event);
}

static bool write_note(song *job, GPtrArray *samples, const gbx_score_event *note, double bend)
{
    const double headroom = 0.5; /* voices add up */
    const guint key = note->event.key, velocity = note->event.second;
    guint layers = 0;
    for (guint i = 0; i < job->instruments->zones->len && layers < MOST_LAYERS; i++) {
        const gbx_zone *zone = &g_array_index(job->instruments->zones, gbx_zone, i);
        if (zone->preset != note->event.first || key < zone->keys[0] || key > zone->keys[1] ||
            velocity < zone->velocities[0] || velocity > zone->velocities[1])
            continue;
        gbx_song_event event = note->event;
        event.first = (guint16)tone_number(job, samples, zone, key);
        event.second = (guint16)lround(headroom * zone->gain * pow(velocity / 127.0, 2) *
                                       (1 << GBX_SONG_GAIN_BITS));
        write_event(job, note->step, event);
        const tone *played = &g_array_index(job->tones, tone, event.first);
        played->sample->highest_ratio = MAX(played->sample->highest_ratio, ratio_of(played) * bend);
        layers++;
    }
    return layers;
}

static void write_events(song *job, const gbx_score *score, GPtrArray *samples, gbx_report *report)
{
    guint silent = 0;
    gbx_song_event example = {0};
    for (guint i = 0; i < score->events->len; i++) {
        const gbx_score_event *each = &g_array_index(score->events, gbx_score_event, i);
        if (i == score->loop_event) job->loop_event = job->events->len;
        if (each->event.kind != GBX_SONG_NOTE_ON)
            write_event(job, each->step, each->event);
        else if (!write_note(job, samples, each, score->highest_bend) && !silent++)
            example = each->event;
    }
    if (silent)
        gbx_report_add(report, GBX_WARNING,
                       "%s: its soundfont has no sample for %u of its notes, which are left out; "
                       "the first is key %u of %s %u",
                       job->entry->name, silent, example.key,
                       example.first / 128 == GBX_DRUM_BANK ? "drum kit" : "program",
                       example.first % 128U);
}

static bool read_song(const gbx_project *project, song *job, GPtrArray *samples, gbx_report *report)
{
    g_autofree char *path = g_canonicalize_filename(job->entry->name, project->folder);
    g_autoptr(GError) error = NULL;
    g_autoptr(gbx_midi) midi = gbx_midi_read(path, &error);
    g_autoptr(gbx_score) score = midi ? gbx_score_of(midi, &error) : NULL;
    if (!score) return gbx_report_error(report, job->entry->name, error);
    job->instruments = read_instruments(project, job, score->presets, report);
    if (job->instruments) write_events(job, score, samples, report);
    return job->instruments;
}

static guint16 in_16_bits(double value)
{
    return (guint16)lround(MIN(value, G_MAXUINT16));
}

static gbx_song_tone cook_tone(const tone *played)
{
    const gbx_zone *zone = played->zone;
    const gbx_song_sample *sample = played->sample;
    return (gbx_song_tone){
        sample->address,
        sample->repeat_address,
        gbx_fit_envelope(zone, played->key),
        in_16_bits(sample->stored_rate * ratio_of(played) * GBX_SPU_PITCH_ONE / GBX_SPU_RATE),
        gbx_vibrato_share(zone->vibrato_cents),
        in_16_bits(zone->vibrato_hertz * 0x10000 / GBX_SONG_STEPS_A_SECOND),
        in_16_bits(zone->vibrato_delay * GBX_SONG_STEPS_A_SECOND),
        (gint16)lround(zone->pan * GBX_SONG_PAN_SIDE)};
}

static void write_song(const song *job)
{
    const gbx_sound_settings *settings = &job->settings.sound;
    const gbx_song_clip clip = {
        {.kind = GBX_CLIP_SONG,
         .role = gbx_role_or(settings, GBX_ROLE_MUSIC),
         .length = (guint32)((guint64)job->last_step * GBX_SPU_RATE / GBX_SONG_STEPS_A_SECOND)},
        (guint16)(settings->voices ? settings->voices : USUAL_VOICES),
        (guint16)job->tones->len,
        job->loop_event};
    GByteArray *blob = g_byte_array_new();
    gbx_blob_add(blob, &clip, sizeof clip);
    for (guint i = 0; i < job->tones->len; i++) {
        const gbx_song_tone cooked = cook_tone(&g_array_index(job->tones, tone, i));
        gbx_blob_add(blob, &cooked, sizeof cooked);
    }
    gbx_blob_add_array(blob, job->events);
    g_bytes_unref(job->entry->bytes);
    job->entry->bytes = g_byte_array_free_to_bytes(blob);
}

void gbx_bank_finish_songs(gbx_bank *bank, gbx_report *report)
{
    g_autoptr(GPtrArray) samples = gbx_song_samples_new();
    g_autoptr(GArray) songs = g_array_new(FALSE, FALSE, sizeof(song));
    g_array_set_clear_func(songs, clear_song);
    bool read = true;
    for (guint id = 0; id < bank->entries->len; id++) {
        gbx_cooked_entry *entry = bank->entries->pdata[id];
        if (entry->kind != GBX_ENTRY_SOUND || !gbx_is_midi_file(entry->name)) continue;
        song job = {entry, gbx_project_asset_settings(bank->project, entry->name),
                    .tones = g_array_new(FALSE, FALSE, sizeof(tone)),
                    .events = g_array_new(FALSE, FALSE, sizeof(gbx_song_event))};
        read &= read_song(bank->project, &job, samples, report);
        g_array_append_val(songs, job);
    }
    if (!songs->len || !read || !gbx_store_song_samples(samples, bank, report)) return;
    for (guint i = 0; i < songs->len; i++) write_song(&g_array_index(songs, song, i));
}
