/* SF2 files, through libinstpatch, which adds up the zones of presets and of their instruments. */
#include <libinstpatch/libinstpatch.h>
#include <math.h>

#include "tools/base/cache.h"
#include "tools/import/instruments.h"

#define GENERATOR(voice, name) ((voice)->gen_array.values[IPATCH_SF2_GEN_##name].sword)
#define OFFSET(voice, name) \
    (GENERATOR(voice, SAMPLE_##name) + 32768LL * GENERATOR(voice, SAMPLE_COARSE_##name))

typedef struct {
    gbx_instruments *instruments;
    GPtrArray *sample_data; /* the library's objects, in the samples' order */
} reading;

static double from_cents(double cents)
{
    return exp2(cents / 1200);
}

static double from_centibels(double attenuation)
{
    return pow(10, -MAX(attenuation, 0) / 200);
}

static guint32 within(gint64 frame, guint32 low, guint32 high)
{
    return (guint32)CLAMP(frame, low, high);
}

static void read_span(const IpatchSF2Voice *voice, gbx_zone *zone)
{
    zone->start = within(OFFSET(voice, START), 0, voice->sample_size);
    zone->end = within(voice->sample_size + OFFSET(voice, END), zone->start, voice->sample_size);
    zone->loop_start =
        within(voice->loop_start + OFFSET(voice, LOOP_START), zone->start, zone->end);
    zone->loop_end = within(voice->loop_end + OFFSET(voice, LOOP_END), zone->start, zone->end);
    if (!(GENERATOR(voice, SAMPLE_MODES) & 1) || zone->loop_end <= zone->loop_start + 1)
        zone->loop_start = zone->loop_end = 0;
}

/* A voice has one oscillator for its pitch, so it takes the deeper of the bank's two. */
static void read_vibrato(const IpatchSF2Voice *voice, gbx_zone *zone)
{
    const double lowest_hertz = 8.176;
    const int own = abs(GENERATOR(voice, VIB_LFO_TO_PITCH)),
              shared = abs(GENERATOR(voice, MOD_LFO_TO_PITCH));
    zone->vibrato_cents = MAX(own, shared);
    zone->vibrato_hertz = lowest_hertz * from_cents(shared > own ? GENERATOR(voice, MOD_LFO_FREQ)
                                                                 : GENERATOR(voice, VIB_LFO_FREQ));
    zone->vibrato_delay = from_cents(shared > own ? GENERATOR(voice, MOD_LFO_DELAY)
                                                  : GENERATOR(voice, VIB_LFO_DELAY));
}

static gbx_zone zone_of(const IpatchSF2Voice *voice, const int *ranges)
{
    /* Banks are made for E-mu's hardware, which attenuates by this share of what they say. */
    const double attenuation_share = 0.4;
    const int root = GENERATOR(voice, ROOT_NOTE_OVERRIDE);
    const double cents_a_key = GENERATOR(voice, SCALE_TUNE),
                 cents = 100 * GENERATOR(voice, COARSE_TUNE) +
                         GENERATOR(voice, FINE_TUNE_OVERRIDE) + voice->fine_tune;
    gbx_zone zone = {
        .keys = {(guint8)ranges[0], (guint8)ranges[1]},
        .velocities = {(guint8)ranges[2], (guint8)ranges[3]},
        .rate = CLAMP(voice->rate, 400, 192000),
        .root = root >= 0 ? root : voice->root_note,
        .cents = cents,
        .cents_a_key = cents_a_key,
        .gain = from_centibels(attenuation_share * GENERATOR(voice, ATTENUATION)),
        .pan = CLAMP(GENERATOR(voice, PAN) / 500.0, -1, 1),
        .attack = from_cents(GENERATOR(voice, VOL_ENV_ATTACK)),
        .hold = from_cents(GENERATOR(voice, VOL_ENV_HOLD)),
        .decay = from_cents(GENERATOR(voice, VOL_ENV_DECAY)),
        .release = from_cents(GENERATOR(voice, VOL_ENV_RELEASE)),
        .sustain = from_centibels(GENERATOR(voice, VOL_ENV_SUSTAIN)),
        .decay_cents_a_key = GENERATOR(voice, NOTE_TO_VOL_ENV_DECAY),
    };
    read_span(voice, &zone);
    read_vibrato(voice, &zone);
    return zone;
}

static bool read_sample(const reading *job, const IpatchSF2Voice *voice, guint32 *index,
                        GError **error)
{
    if (g_ptr_array_find(job->sample_data, voice->sample_data, index)) return true;
    *index = job->sample_data->len;
    float *samples = g_new(float, voice->sample_size);
    g_ptr_array_add(job->sample_data, voice->sample_data);
    g_ptr_array_add(job->instruments->samples,
                    g_bytes_new_take(samples, voice->sample_size * sizeof *samples));
    return ipatch_sample_read_transform(
        IPATCH_SAMPLE(voice->sample_data), 0, voice->sample_size, samples,
        IPATCH_SAMPLE_FLOAT | IPATCH_SAMPLE_MONO | IPATCH_SAMPLE_ENDIAN_HOST,
        IPATCH_SAMPLE_MAP_CHANNEL(0, 0), error);
}

static bool read_preset(const reading *job, IpatchSF2 *font, gbx_preset number, GError **error)
{
    const int bank = number / 128, program = number % 128;
    IpatchSF2Preset *preset = ipatch_sf2_find_preset(font, NULL, bank, program, NULL);
    if (!preset)
        preset = bank == GBX_DRUM_BANK ? ipatch_sf2_find_preset(font, NULL, bank, 0, NULL)
                                       : ipatch_sf2_find_preset(font, NULL, 0, program, NULL);
    if (!preset) return true;
    IpatchSF2VoiceCache *cache = ipatch_sf2_voice_cache_new(NULL, 0);
    bool read = ipatch_convert_objects(G_OBJECT(preset), G_OBJECT(cache), error);
    for (guint i = 0; read && i < cache->voices->len; i++) {
        const IpatchSF2Voice *voice = IPATCH_SF2_VOICE_CACHE_GET_VOICE(cache, i);
        gbx_zone zone = zone_of(voice, &g_array_index(cache->ranges, int, voice->range_index));
        if (zone.end == zone.start) continue;
        zone.preset = number;
        read = read_sample(job, voice, &zone.sample, error);
        g_array_append_val(job->instruments->zones, zone);
    }
    g_object_unref(cache);
    g_object_unref(preset);
    return read;
}

static bool read_presets(const reading *job, const char *path, GBytes *request, GError **error)
{
    ipatch_init();
    IpatchFile *file = IPATCH_FILE(ipatch_sf2_file_new());
    ipatch_file_set_name(file, path);
    GObject *font = ipatch_convert_object_to_type(G_OBJECT(file), IPATCH_TYPE_SF2, error);
    gsize size;
    const gbx_preset *presets = g_bytes_get_data(request, &size);
    bool read = font;
    for (gsize i = 0; read && i < size / sizeof *presets; i++)
        read = read_preset(job, IPATCH_SF2(font), presets[i], error);
    g_clear_object(&font);
    g_object_unref(file);
    return read;
}

GVariant *gbx_read_soundfont(const char *path, GBytes *request)
{
    g_autoptr(gbx_instruments) instruments = gbx_instruments_new();
    g_autoptr(GPtrArray) sample_data = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    g_autofree char *complaint = NULL;
    if (!read_presets(&(reading){instruments, sample_data}, path, request, &error)) {
        g_autofree char *cause = g_utf8_make_valid(error ? error->message : "unknown cause", -1);
        complaint = g_strdup_printf("it cannot be read as an SF2 SoundFont (%s)", cause);
    }
    GVariantBuilder samples = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aay"));
    for (guint i = 0; i < instruments->samples->len; i++)
        g_variant_builder_add_value(&samples, gbx_bytes_to_variant(instruments->samples->pdata[i]));
    g_autoptr(GBytes) zones =
        g_bytes_new(instruments->zones->data, instruments->zones->len * sizeof(gbx_zone));
    return g_variant_ref_sink(g_variant_new("(s@ayaay)", complaint ? complaint : "",
                                            gbx_bytes_to_variant(zones), &samples));
}
