/* Empties the game's rings while it plays. */
#include <string.h>

#include "tools/base/files.h"
#include "tools/player/source_place.h"
#include "tools/profile/profile.h"

typedef struct {
    gbx_profile_rings rings;
    GArray *frames;
    GHashTable *hits; /* by address */
    guint32 frames_read, samples_read;
} reading;

static void clear_reading(reading *taken)
{
    g_clear_pointer(&taken->frames, g_array_unref);
    g_clear_pointer(&taken->hits, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reading, clear_reading)

/* Each ring holds more than one video frame can fill. */
static void drain(reading *taken, const gbx_session *session)
{
    if (!session->probe.profile) return;
    const gbx_profile_rings *rings = &taken->rings;
    gbx_snapshot_read(&session->snapshot, session->probe.profile, &taken->rings, sizeof *rings);
    if (rings->frames_written - taken->frames_read > GBX_PROFILE_FRAMES ||
        rings->samples_written - taken->samples_read > GBX_PROFILE_SAMPLES)
        return;
    for (; taken->frames_read != rings->frames_written; taken->frames_read++)
        g_array_append_val(taken->frames, rings->frames[taken->frames_read % GBX_PROFILE_FRAMES]);
    for (; taken->samples_read != rings->samples_written; taken->samples_read++) {
        gpointer key = GUINT_TO_POINTER(rings->samples[taken->samples_read % GBX_PROFILE_SAMPLES]);
        g_hash_table_insert(
            taken->hits, key,
            GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(taken->hits, key)) + 1));
    }
}

/* NULL unless the game played to its end. */
static gbx_session *play(const char *path, const gbx_play_options *options, reading *taken,
                         gbx_report *report)
{
    *taken = (reading){.frames = g_array_new(FALSE, FALSE, sizeof(gbx_profile_frame)),
                       .hits = g_hash_table_new(NULL, NULL)};
    g_autoptr(gbx_session) session = gbx_session_start(path, options, report);
    if (!session) return NULL;
    while (gbx_session_is_running(session)) {
        gbx_session_step(session);
        drain(taken, session);
    }
    return gbx_session_finish(session, report) ? g_steal_pointer(&session) : NULL;
}

static void name_subsystems(gbx_profile *profile, const reading *taken, const gbx_session *session)
{
    for (guint account = 0; account < GBX_PROFILE_ACCOUNTS; account++) {
        if (!taken->rings.account_names[account]) continue;
        g_autofree char *name =
            gbx_snapshot_string(&session->snapshot, taken->rings.account_names[account]);
        GArray *known = profile->subsystems;
        guint place = 0;
        while (place < known->len &&
               !g_str_equal(g_array_index(known, gbx_profiled_subsystem, place).name, name))
            place++;
        if (place == known->len)
            g_array_append_vals(known, &(gbx_profiled_subsystem){g_steal_pointer(&name)}, 1);
        g_array_index(known, gbx_profiled_subsystem, place).accounts |= 1ULL << account;
    }
}

static bool time_frames(gbx_profile *profile, const char *path, const gbx_play_options *options,
                        gbx_report *report)
{
    g_auto(reading) taken = {0};
    g_autoptr(gbx_session) session = play(path, options, &taken, report);
    if (!session) return false;
    if (session->tape && session->tape->diverged) {
        g_autofree char *divergence = gbx_tape_describe_divergence(session->tape);
        gbx_report_add(report, GBX_WARNING, "%s: %s", options->replay, divergence);
    }
    for (guint i = 0; i < taken.frames->len; i++) {
        const gbx_profile_frame *frame = &g_array_index(taken.frames, gbx_profile_frame, i);
        g_array_append_vals(frame->changed_scene ? profile->scene_changes : profile->frames, frame,
                            1);
    }
    if (profile->frames->len == 0) {
        gbx_report_add(report, GBX_PROBLEM, "the game drew no whole frame; play it for longer");
        return false;
    }
    name_subsystems(profile, &taken, session);
    profile->video_cycles = taken.rings.video_cycles;
    profile->video_rate = 1 / gbx_session_frame_seconds(session);
    profile->run = gbx_session_to_json(session);
    return true;
}

static int hottest_first(gconstpointer first, gconstpointer second)
{
    const gbx_profiled_function *a = first, *b = second;
    return a->samples != b->samples ? (a->samples < b->samples ? 1 : -1) : strcmp(a->name, b->name);
}

static void name_functions(gbx_profile *profile, GHashTable *hits, const char *elf)
{
    guint count;
    g_autofree gpointer *keys = g_hash_table_get_keys_as_array(hits, &count);
    g_autofree gbx_address *addresses = g_new(gbx_address, count + 1);
    for (guint i = 0; i < count; i++) addresses[i] = GPOINTER_TO_UINT(keys[i]);
    g_autoptr(GArray) places = gbx_find_source_places(elf, addresses, count);
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < count; i++) {
        const gbx_source_place *place = &g_array_index(places, gbx_source_place, i);
        const char *name = place->file ? place->function : "(unknown)",
                   *file = place->file ? place->file : "";
        char *key = g_strconcat(file, ":", name, NULL);
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key));
        if (!number) {
            const gbx_profiled_function function = {g_strdup(name), g_strdup(file)};
            number = g_array_append_val(profile->functions, function)->len;
        }
        g_hash_table_insert(numbers, key, GUINT_TO_POINTER(number));
        const guint samples = GPOINTER_TO_UINT(g_hash_table_lookup(hits, keys[i]));
        g_array_index(profile->functions, gbx_profiled_function, number - 1).samples += samples;
        profile->samples += samples;
    }
    g_array_sort(profile->functions, hottest_first);
}

static bool sample(gbx_profile *profile, const char *path, const gbx_play_options *timed,
                   gbx_report *report)
{
    const gbx_play_options options = {.core = timed->core,
                                      .input = timed->input,
                                      .replay = timed->replay,
                                      .few_hashes = timed->few_hashes,
                                      .frames = timed->frames,
                                      .interrupted = timed->interrupted,
                                      .sample = true};
    g_auto(reading) taken = {0};
    g_autoptr(gbx_session) session = play(path, &options, &taken, report);
    if (session) name_functions(profile, taken.hits, session->content.debug_path);
    return session != NULL;
}

static void clear_subsystem(gpointer subsystem)
{
    g_free(((gbx_profiled_subsystem *)subsystem)->name);
}

static void clear_function(gpointer function)
{
    g_free(((gbx_profiled_function *)function)->name);
    g_free(((gbx_profiled_function *)function)->file);
}

gbx_profile *gbx_profile_game(const char *path, const gbx_play_options *options, gbx_report *report)
{
    g_autoptr(gbx_profile) profile = g_new(gbx_profile, 1);
    *profile = (gbx_profile){
        .name = gbx_path_stem(path),
        .frames = g_array_new(FALSE, FALSE, sizeof(gbx_profile_frame)),
        .scene_changes = g_array_new(FALSE, FALSE, sizeof(gbx_profile_frame)),
        .worst_frames = g_array_new(FALSE, FALSE, sizeof(gbx_profile_frame)),
        .subsystems = g_array_new(FALSE, FALSE, sizeof(gbx_profiled_subsystem)),
        .functions = g_array_new(FALSE, FALSE, sizeof(gbx_profiled_function)),
        .frames_by_vblanks = g_array_new(FALSE, TRUE, sizeof(guint)),
    };
    g_array_set_clear_func(profile->subsystems, clear_subsystem);
    g_array_set_clear_func(profile->functions, clear_function);
    if (!time_frames(profile, path, options, report) || !sample(profile, path, options, report))
        return NULL;
    gbx_profile_summarise(profile);
    return g_steal_pointer(&profile);
}

void gbx_profile_free(gbx_profile *profile)
{
    GArray *arrays[] = {profile->frames,     profile->scene_changes, profile->worst_frames,
                        profile->subsystems, profile->functions,     profile->frames_by_vblanks};
    for (guint i = 0; i < G_N_ELEMENTS(arrays); i++) g_array_unref(arrays[i]);
    g_free(profile->name);
    g_free(profile->run);
    g_free(profile);
}
