#include "tools/import/midi.h"

#include <string.h>

#include "tools/base/containers.h"
#include "tools/base/files.h"

enum { SYSTEM_EXCLUSIVE = 0xF0, ESCAPE = 0xF7, META = 0xFF, LOOP_START_CONTROL = 111 };
enum { META_TEXT = 0x01, META_MARKER = 0x06, META_END = 0x2F, META_TEMPO = 0x51 };

typedef enum { MESSAGE, TEMPO, LOOP_START, LOOP_END, TRACK_END } meaning;

typedef struct {
    guint64 tick;
    meaning meaning;
    guint32 microseconds_a_beat;
    gbx_midi_message message;
} event;

/* Reading past the end gives zeros, and is remembered. */
typedef struct {
    const guint8 *at, *end;
    bool overran;
} cursor;

static guint32 take(cursor *from, guint bytes)
{
    guint32 value = 0;
    for (guint i = 0; i < bytes; i++) {
        from->overran |= from->at == from->end;
        value = value << 8 | (from->overran ? 0U : *from->at++);
    }
    return value;
}

static guint32 take_variable(cursor *from)
{
    guint32 value = 0, byte = 0x80;
    for (int i = 0; i < 4 && byte & 0x80; i++) {
        byte = take(from, 1);
        value = value << 7 | (byte & 0x7F);
    }
    return value;
}

static cursor take_span(cursor *from, gsize size)
{
    const guint8 *start = from->at;
    from->overran |= size > (gsize)(from->end - start);
    from->at = from->overran ? from->end : start + size;
    return (cursor){start, from->at};
}

/* Sequencers write "loopStart", "LOOP_START" and "loop start". */
static bool says(cursor text, const char *letters)
{
    for (; text.at != text.end; text.at++)
        if (g_ascii_isalnum(*text.at) && g_ascii_tolower((char)*text.at) != *letters++)
            return false;
    return !*letters;
}

static bool read_meta(cursor *track, event *found)
{
    const guint32 type = take(track, 1);
    cursor data = take_span(track, take_variable(track));
    const bool is_text = type == META_TEXT || type == META_MARKER;
    found->microseconds_a_beat = type == META_TEMPO ? take(&data, 3) : 0;
    found->meaning = found->microseconds_a_beat           ? TEMPO
                     : type == META_END                   ? TRACK_END
                     : is_text && says(data, "loopstart") ? LOOP_START
                     : is_text && says(data, "loopend")   ? LOOP_END
                                                          : MESSAGE;
    return found->meaning != MESSAGE;
}

static void read_message(cursor *track, guint32 status, event *found)
{
    gbx_midi_message *message = &found->message;
    message->kind = status & 0xF0;
    message->channel = status & 0x0F;
    message->first = take(track, 1) & 0x7F;
    if (message->kind != GBX_MIDI_PROGRAM && message->kind != GBX_MIDI_PRESSURE)
        message->second = take(track, 1) & 0x7F;
    if (message->kind == GBX_MIDI_NOTE_ON && !message->second) message->kind = GBX_MIDI_NOTE_OFF;
    if (message->kind == GBX_MIDI_CONTROL && message->first == LOOP_START_CONTROL)
        found->meaning = LOOP_START;
}

/* Running status outlasts meta events and system messages here, as some files rely on that. */
static bool read_track(cursor track, guint number, GArray *events, GError **error)
{
    guint32 running = 0;
    for (guint64 tick = 0; track.at != track.end;) {
        tick += take_variable(&track);
        event found = {tick};
        const guint32 status =
            track.at != track.end && *track.at < 0x80 ? running : take(&track, 1);
        bool matters = status < SYSTEM_EXCLUSIVE;
        if (status == META) matters = read_meta(&track, &found);
        if (status == SYSTEM_EXCLUSIVE || status == ESCAPE)
            take_span(&track, take_variable(&track));
        if (status && status < SYSTEM_EXCLUSIVE) read_message(&track, running = status, &found);
        if (track.overran || !status)
            return gbx_set_error(error, "track %u %s; export it again", number,
                                 track.overran ? "ends in the middle of an event"
                                               : "has data that belongs to no event");
        if (matters) g_array_append_val(events, found);
        if (found.meaning == TRACK_END) break;
    }
    return true;
}

static int by_tick(gconstpointer first, gconstpointer second)
{
    const event *a = first, *b = second;
    return GBX_COMPARE(a->tick, b->tick);
}

static double first_tick_seconds(guint32 division)
{
    if (!(division & 0x8000)) return 0.5 / division;
    const guint32 frames = 256 - (division >> 8);
    return 1 / ((frames == 29 ? 29.97 : frames) * (division & 0xFF));
}

static void set_times(gbx_midi *midi, GArray *events, guint32 division)
{
    double tick_seconds = first_tick_seconds(division), tempo_seconds = 0;
    guint64 tempo_tick = 0;
    g_array_sort(events, by_tick);
    for (guint i = 0; i < events->len; i++) {
        event *each = &g_array_index(events, event, i);
        midi->seconds = tempo_seconds + (double)(each->tick - tempo_tick) * tick_seconds;
        each->message.seconds = midi->seconds;
        if (each->meaning == MESSAGE) g_array_append_val(midi->messages, each->message);
        if (each->meaning == LOOP_START) midi->loop_start = midi->seconds;
        if (each->meaning == LOOP_END) midi->loop_end = midi->seconds;
        midi->tempo_events += each->meaning == TEMPO;
        if (each->meaning != TEMPO || !midi->ticks_per_beat) continue;
        tempo_seconds = midi->seconds;
        tempo_tick = each->tick;
        tick_seconds = each->microseconds_a_beat / 1e6 / division;
    }
    if (midi->loop_end == 0) midi->loop_end = midi->seconds;
}

static bool read_chunks(cursor file, gbx_midi *midi, GError **error)
{
    enum { HEADER = 0x4D546864, TRACK = 0x4D54726B };
    if (file.at == file.end) return gbx_set_error(error, "the file is empty; export it again");
    if (take(&file, 4) != HEADER)
        return gbx_set_error(error, "it is not a Standard MIDI File; export it as one");
    cursor header = take_span(&file, take(&file, 4));
    midi->format = take(&header, 2);
    midi->tracks = take(&header, 2);
    const guint32 division = take(&header, 2);
    midi->ticks_per_beat = division & 0x8000 ? 0 : division;
    if (!midi->ticks_per_beat && !(division & 0xFF))
        return gbx_set_error(error, "its header is damaged; export it again");
    if (midi->format > 1)
        return gbx_set_error(error, "it has format %u; export it as format 0 or 1", midi->format);
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(event));
    for (guint read = 0; read < midi->tracks;) {
        const guint32 type = take(&file, 4);
        const cursor chunk = take_span(&file, take(&file, 4));
        if (file.overran)
            return gbx_set_error(error, "it is cut off in track %u of %u; export it again",
                                 read + 1, midi->tracks);
        if (type == TRACK && !read_track(chunk, ++read, events, error)) return false;
    }
    set_times(midi, events, division);
    return true;
}

gbx_midi *gbx_midi_parse(GBytes *bytes, GError **error)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    g_autoptr(gbx_midi) midi = g_new0(gbx_midi, 1);
    midi->messages = g_array_new(FALSE, FALSE, sizeof(gbx_midi_message));
    return read_chunks((cursor){data, size ? data + size : data}, midi, error)
               ? g_steal_pointer(&midi)
               : NULL;
}

gbx_midi *gbx_midi_read(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = gbx_file_read(path, error);
    return bytes ? gbx_midi_parse(bytes, error) : NULL;
}

bool gbx_is_midi_file(const char *path)
{
    return gbx_has_extension(path, "mid") || gbx_has_extension(path, "midi");
}

void gbx_midi_free(gbx_midi *midi)
{
    g_array_unref(midi->messages);
    g_free(midi);
}
