#include "tools/build/inspect/song.h"

#include "tools/base/json_writer.h"
#include "tools/import/midi.h"

typedef struct {
    guint notes, drum_notes, pitch_bends, programs, keys_down, most_keys_down;
    double last_note_off;
    bool is_down[16][128], is_chosen[128];
} tally;

static void count_message(tally *counts, const gbx_midi_message *message)
{
    const bool on_drums = message->channel == GBX_MIDI_DRUM_CHANNEL;
    bool *is_down = &counts->is_down[message->channel][message->first];
    counts->pitch_bends += message->kind == GBX_MIDI_BEND;
    if (message->kind == GBX_MIDI_PROGRAM && !on_drums) {
        counts->programs += !counts->is_chosen[message->first];
        counts->is_chosen[message->first] = true;
    } else if (message->kind == GBX_MIDI_NOTE_ON) {
        counts->notes++;
        counts->drum_notes += on_drums;
        counts->keys_down += !*is_down;
        counts->most_keys_down = MAX(counts->most_keys_down, counts->keys_down);
        *is_down = true;
    } else if (message->kind == GBX_MIDI_NOTE_OFF) {
        counts->keys_down -= *is_down;
        counts->last_note_off = message->seconds;
        *is_down = false;
    }
}

char *gbx_inspect_song(const char *path, gbx_report *report)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(gbx_midi) midi = gbx_midi_read(path, &error);
    if (!midi) {
        gbx_report_error(report, path, error);
        return NULL;
    }
    tally counts = {0};
    for (guint i = 0; i < midi->messages->len; i++)
        count_message(&counts, &g_array_index(midi->messages, gbx_midi_message, i));
    GString *json = g_string_new(NULL);
    gbx_json_open_object(json, NULL);
    gbx_json_put_string(json, "kind", "midi");
    gbx_json_put_integer(json, "format", midi->format);
    gbx_json_put_integer(json, "tracks", midi->tracks);
    gbx_json_put_integer(json, "ticks_per_beat", midi->ticks_per_beat);
    gbx_json_put_integer(json, "notes", counts.notes);
    gbx_json_put_integer(json, "drum_notes", counts.drum_notes);
    gbx_json_put_number(json, "seconds", midi->seconds, 4);
    gbx_json_put_number(json, "last_note_off_seconds", counts.last_note_off, 4);
    gbx_json_put_number(json, "loop_start_seconds", midi->loop_start, 4);
    gbx_json_put_number(json, "loop_end_seconds", midi->loop_end, 4);
    gbx_json_put_integer(json, "tempo_events", midi->tempo_events);
    gbx_json_put_integer(json, "pitch_bends", counts.pitch_bends);
    gbx_json_put_integer(json, "programs", counts.programs);
    gbx_json_put_integer(json, "max_keys_down", counts.most_keys_down);
    gbx_json_close_object(json);
    return g_string_free(json, FALSE);
}
