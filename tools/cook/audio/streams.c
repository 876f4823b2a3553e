#include "tools/cook/audio/streams.h"

#include <string.h>

#include "formats/iso9660.h"
#include "tools/base/cache.h"
#include "tools/cook/audio/xa.h"

/* The sectors, the rate and the channels. */
#define CACHED_TYPE "(ayuu)"

enum {
    /* The file is rows of this many sectors. A track runs down every `stride`th column. */
    COLUMNS = 16,
    /* The drive is stopped a little after a track's end, and should meet no data before then. */
    SPARE_ROWS = 2,
    MOST_SECTORS = 330000, /* what a 74-minute disc has beside the executable */
    SEEK_ALLOWANCE = GBX_SPU_RATE / 2,
    XA_SUBMODE = GBX_SUBMODE_AUDIO | GBX_SUBMODE_FORM_2 | GBX_SUBMODE_REAL_TIME,
    CODING_STEREO = 1 << 0,
    CODING_HALF_RATE = 1 << 2,
    PADDING_CHANNEL = 31,
};

typedef struct {
    gbx_xa_track track;
    gbx_stream_clip clip;
    guint16 id;
} stream;

static gbx_xa_track cook_or_find(const gbx_project *project, const char *asset,
                                 const gbx_sound_settings *settings, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(asset, project->folder);
    g_autofree char *cache = gbx_project_cache_folder(project);
    g_autofree char *key = g_strdup_printf("stream %s %d %d", path, settings->rate, settings->mono);
    g_autoptr(GVariant) cached = gbx_cache_find(cache, key, CACHED_TYPE);
    gbx_xa_track track = {0};
    if (cached) {
        g_autoptr(GVariant) sectors = NULL;
        g_variant_get(cached, "(@ayuu)", &sectors, &track.rate, &track.channels);
        track.sectors = g_variant_get_data_as_bytes(sectors);
        return track;
    }
    g_autofree gbx_source_sound *sound = gbx_import_sound(path, error);
    if (!sound) return track;
    track = gbx_encode_xa(sound, settings);
    gbx_cache_store(
        cache, key, (const char *[]){path, NULL},
        g_variant_new("(@ayuu)", gbx_bytes_to_variant(track.sectors), track.rate, track.channels));
    return track;
}

guint16 gbx_bank_add_stream(gbx_bank *bank, const char *asset, const gbx_sound_settings *settings,
                            GError **error)
{
    stream added = {cook_or_find(bank->project, asset, settings, error)};
    if (!added.track.sectors) return 0;
    if (!bank->streams) bank->streams = g_array_new(FALSE, FALSE, sizeof(stream));
    /* No two tracks are labelled alike, so a drive that runs past one plays no other. */
    const guint number = bank->streams->len;
    const guint64 frames =
        (guint64)gbx_xa_sector_count(&added.track) * GBX_XA_SECTOR_SAMPLES / added.track.channels;
    added.clip = (gbx_stream_clip){
        {.kind = GBX_CLIP_STREAM,
         .role = gbx_role_or(settings, GBX_ROLE_MUSIC),
         .length = (uint32_t)(frames * GBX_SPU_RATE / added.track.rate) + SEEK_ALLOWANCE},
        .file = (uint8_t)(1 + number / COLUMNS),
        .channel = number % COLUMNS};
    g_autoptr(GBytes) bytes = g_bytes_new(&added.clip, sizeof added.clip);
    added.id = gbx_bank_add(bank, GBX_ENTRY_SOUND, asset, bytes);
    g_array_append_val(bank->streams, added);
    return added.id;
}

static guint span_of(const stream *item)
{
    return gbx_xa_sector_count(&item->track) * gbx_xa_stride(&item->track);
}

/* The widest come first, so that the narrow fill what they leave; and of those the longest. */
static int in_packing_order(gconstpointer a, gconstpointer b)
{
    const stream *first = a, *second = b;
    const int width = (int)gbx_xa_stride(&first->track) - (int)gbx_xa_stride(&second->track);
    return width ? width : (int)span_of(second) - (int)span_of(first);
}

/* Puts the track wherever it can start soonest. `heights` counts each column's rows. */
static void place(stream *item, guint heights[COLUMNS])
{
    const guint stride = gbx_xa_stride(&item->track);
    guint first = G_MAXUINT;
    for (guint offset = 0; offset < stride; offset++) {
        guint row = 0;
        for (guint column = offset; column < COLUMNS; column += stride)
            row = MAX(row, heights[column]);
        first = MIN(first, row * COLUMNS + offset);
    }
    for (guint column = first % COLUMNS; column < COLUMNS; column += stride)
        heights[column] = first / COLUMNS + (span_of(item) + COLUMNS - 1) / COLUMNS;
    item->clip.first_sector = first;
    item->clip.end_sector = first + span_of(item);
}

static guint8 *label(guint8 *file, gsize number, const guint8 subheader[4])
{
    guint8 *sector = file + number * GBX_FORM_2_BYTES;
    memcpy(sector, subheader, 4);
    memcpy(sector + 4, subheader, 4);
    return sector + 8;
}

static void write_track(guint8 *file, const stream *item)
{
    const gbx_xa_track *track = &item->track;
    const guint8 *data = g_bytes_get_data(track->sectors, NULL);
    const guint8 subheader[] = {item->clip.file, item->clip.channel, XA_SUBMODE,
                                (track->channels == 2 ? CODING_STEREO : 0) |
                                    (track->rate == GBX_XA_HALF_RATE ? CODING_HALF_RATE : 0)};
    for (gsize i = 0; i < gbx_xa_sector_count(track); i++)
        memcpy(label(file, item->clip.first_sector + i * gbx_xa_stride(track), subheader),
               data + i * GBX_XA_SECTOR_BYTES, GBX_XA_SECTOR_BYTES);
}

void gbx_bank_interleave_streams(gbx_bank *bank, gbx_report *report)
{
    if (!bank->streams) return;
    g_array_sort(bank->streams, in_packing_order);
    stream *streams = &g_array_index(bank->streams, stream, 0);
    guint heights[COLUMNS] = {0}, rows = 0;
    for (guint i = 0; i < bank->streams->len; i++) place(&streams[i], heights);
    for (guint column = 0; column < COLUMNS; column++) rows = MAX(rows, heights[column]);
    const gsize sectors = (gsize)(rows + SPARE_ROWS) * COLUMNS;
    if (sectors > MOST_SECTORS) {
        gbx_report_add(report, GBX_PROBLEM,
                       "the streams need %zu sectors, and a disc has %d; shorten them, or under "
                       "\"assets\" set \"mono\": true or \"rate\": 18900",
                       sectors, MOST_SECTORS);
        return;
    }
    guint8 *file = g_malloc0(sectors * GBX_FORM_2_BYTES);
    /* Audio that nobody asks for raises no interrupt, as a data sector would. */
    for (gsize i = 0; i < sectors; i++)
        label(file, i, (guint8[]){1, PADDING_CHANNEL, XA_SUBMODE, 0});
    for (const stream *item = streams; item != streams + bank->streams->len; item++) {
        write_track(file, item);
        gbx_cooked_entry *entry = bank->entries->pdata[item->id];
        g_bytes_unref(entry->bytes);
        entry->bytes = g_bytes_new(&item->clip, sizeof item->clip);
    }
    bank->xa_file = g_bytes_new_take(file, sectors * GBX_FORM_2_BYTES);
}

void gbx_bank_free_streams(gbx_bank *bank)
{
    for (guint i = 0; bank->streams && i < bank->streams->len; i++)
        g_bytes_unref(g_array_index(bank->streams, stream, i).track.sectors);
    g_clear_pointer(&bank->streams, g_array_unref);
    g_clear_pointer(&bank->xa_file, g_bytes_unref);
}
