#include "tools/player/replay_file.h"

#include "formats/hash.h"
#include "tools/base/files.h"

gbx_replay_file *gbx_replay_file_new(void)
{
    gbx_replay_file *file = g_new(gbx_replay_file, 1);
    *file = (gbx_replay_file){GBX_SIMULATION_VERSION, 0,
                              g_array_new(FALSE, FALSE, sizeof(gbx_input_run)),
                              g_array_new(FALSE, FALSE, sizeof(guint32)),
                              g_array_new(FALSE, FALSE, sizeof(gbx_replay_event))};
    return file;
}

void gbx_replay_file_free(gbx_replay_file *file)
{
    g_array_unref(file->runs);
    g_array_unref(file->hashes);
    g_array_unref(file->events);
    g_free(file);
}

void gbx_replay_file_add_tick(gbx_replay_file *file, const gbx_pad_state pads[GBX_PORT_COUNT],
                              guint32 state_hash)
{
    GArray *runs = file->runs;
    g_array_append_val(file->hashes, state_hash);
    if (!runs->len ||
        !gbx_input_run_extend(&g_array_index(runs, gbx_input_run, runs->len - 1), pads))
        g_array_append_vals(runs, &(gbx_input_run){1, {pads[0], pads[1]}}, 1);
}

void gbx_replay_file_add_arrivals(gbx_replay_file *file, gbx_arrivals arrivals)
{
    const gbx_replay_event event = {file->hashes->len - 1, arrivals};
    if (memcmp(&arrivals, &(gbx_arrivals){0}, sizeof arrivals) != 0)
        g_array_append_val(file->events, event);
}

static guint32 checksum_of(const guint8 *file, gsize size)
{
    guint32 hash = GBX_HASH_START;
    for (gsize at = sizeof(gbx_replay_header); at < size; at++)
        hash = gbx_hash_word(hash, file[at]);
    return hash;
}

static bool runs_match_hashes(const gbx_replay_file *file)
{
    guint64 ticks = 0;
    for (guint i = 0; i < file->runs->len; i++) {
        guint length = g_array_index(file->runs, gbx_input_run, i).ticks;
        if (length == 0) return false;
        ticks += length;
    }
    return ticks == file->hashes->len;
}

static bool parse(gbx_replay_file *file, GBytes *bytes, GError **error)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    const gbx_replay_header *header = g_bytes_get_region(bytes, sizeof *header, 0, 1);
    if (!header || header->magic != GBX_REPLAY_MAGIC)
        return gbx_set_error(error, "this is not a replay; make one with --record, or give a list "
                                    "of buttons to --input");
    if (header->version > GBX_REPLAY_VERSION)
        return gbx_set_error(error,
                             "this replay has format %u, and this Greybox reads up to %d; "
                             "use a newer Greybox",
                             header->version, GBX_REPLAY_VERSION);
    guint64 events_at = sizeof *header + (guint64)header->tick_count * sizeof(guint32);
    guint64 runs_at = events_at + (guint64)header->event_count * sizeof(gbx_replay_event);
    if (size == runs_at + (guint64)header->run_count * sizeof(gbx_input_run) &&
        header->checksum == checksum_of(data, size)) {
        file->simulation_version = header->simulation_version;
        file->seed = header->seed;
        g_array_append_vals(file->hashes, data + sizeof *header, header->tick_count);
        g_array_append_vals(file->events, data + events_at, header->event_count);
        g_array_append_vals(file->runs, data + runs_at, header->run_count);
        if (runs_match_hashes(file)) return true;
    }
    return gbx_set_error(error,
                         "this replay is cut short or damaged; restore it or record it again");
}

gbx_replay_file *gbx_replay_file_read(const char *path, GError **error)
{
    g_autoptr(gbx_replay_file) file = gbx_replay_file_new();
    g_autoptr(GBytes) bytes = gbx_file_read(path, error);
    if (bytes && parse(file, bytes, error)) return g_steal_pointer(&file);
    gbx_blame_file(error, path);
    return NULL;
}

bool gbx_replay_file_write(const gbx_replay_file *file, const char *path, GError **error)
{
    const gbx_replay_header header = {.magic = GBX_REPLAY_MAGIC,
                                      .version = GBX_REPLAY_VERSION,
                                      .simulation_version = file->simulation_version,
                                      .seed = file->seed,
                                      .tick_count = file->hashes->len,
                                      .event_count = file->events->len,
                                      .run_count = file->runs->len};
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const void *)&header, sizeof header);
    g_byte_array_append(bytes, (void *)file->hashes->data, header.tick_count * sizeof(guint32));
    g_byte_array_append(bytes, (void *)file->events->data,
                        header.event_count * sizeof(gbx_replay_event));
    g_byte_array_append(bytes, (void *)file->runs->data, header.run_count * sizeof(gbx_input_run));
    ((gbx_replay_header *)(void *)bytes->data)->checksum = checksum_of(bytes->data, bytes->len);
    return gbx_file_write(path, bytes->data, bytes->len, error) || gbx_blame_file(error, path);
}
