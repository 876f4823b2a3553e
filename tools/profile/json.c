/* What `greybox profile --json` prints. */
#include <string.h>

#include "tools/base/json_writer.h"
#include "tools/profile/profile.h"

static void put_spread(GString *json, const char *key, const gbx_spread *spread)
{
    gbx_json_open_object(json, key);
    gbx_json_put_number(json, "mean", spread->mean, 0);
    gbx_json_put_integer(json, "median", spread->median);
    gbx_json_put_integer(json, "p90", spread->p90);
    gbx_json_put_integer(json, "p99", spread->p99);
    gbx_json_put_integer(json, "worst", spread->worst);
    gbx_json_close_object(json);
}

static void put_frames(GString *json, const char *key, const gbx_profile *profile,
                       const GArray *frames)
{
    gbx_json_open_array(json, key);
    for (guint i = 0; i < frames->len; i++) {
        const gbx_profile_frame *frame = &g_array_index(frames, gbx_profile_frame, i);
        gbx_json_open_object(json, NULL);
        gbx_json_put_integer(json, "frame", frame->video_frame);
        gbx_json_put_integer(json, "tick", frame->tick);
        gbx_json_put_integer(json, "vblanks", frame->vblanks);
        gbx_json_put_integer(json, "cpu_cycles", frame->cpu_cycles);
        gbx_json_put_integer(json, "gpu_cycles", frame->gpu_cycles);
        gbx_json_open_object(json, "subsystems");
        for (guint j = 0; j < profile->subsystems->len; j++) {
            const gbx_profiled_subsystem *subsystem =
                &g_array_index(profile->subsystems, gbx_profiled_subsystem, j);
            gbx_json_put_integer(json, subsystem->name, gbx_subsystem_cycles(subsystem, frame));
        }
        gbx_json_close_object(json);
        gbx_json_close_object(json);
    }
    gbx_json_close_array(json);
}

static void put_distribution(GString *json, const GArray *frames_by_vblanks)
{
    gbx_json_open_array(json, "distribution");
    for (guint vblanks = 0; vblanks < frames_by_vblanks->len; vblanks++) {
        if (!g_array_index(frames_by_vblanks, guint, vblanks)) continue;
        gbx_json_open_object(json, NULL);
        gbx_json_put_integer(json, "vblanks", vblanks);
        gbx_json_put_integer(json, "frames", g_array_index(frames_by_vblanks, guint, vblanks));
        gbx_json_close_object(json);
    }
    gbx_json_close_array(json);
}

static void put_subsystems(GString *json, const GArray *subsystems)
{
    gbx_json_open_array(json, "subsystems");
    for (guint i = 0; i < subsystems->len; i++) {
        const gbx_profiled_subsystem *subsystem =
            &g_array_index(subsystems, gbx_profiled_subsystem, i);
        gbx_json_open_object(json, NULL);
        gbx_json_put_string(json, "name", subsystem->name);
        gbx_json_put_number(json, "mean_cycles", subsystem->mean_cycles, 0);
        gbx_json_put_integer(json, "worst_cycles", subsystem->worst_cycles);
        gbx_json_close_object(json);
    }
    gbx_json_close_array(json);
}

static void put_functions(GString *json, const gbx_profile *profile)
{
    gbx_json_put_integer(json, "samples", profile->samples);
    gbx_json_open_array(json, "functions");
    for (guint i = 0; i < profile->functions->len; i++) {
        const gbx_profiled_function *function =
            &g_array_index(profile->functions, gbx_profiled_function, i);
        gbx_json_open_object(json, NULL);
        gbx_json_put_string(json, "name", function->name);
        gbx_json_put_string(json, "file", function->file);
        gbx_json_put_integer(json, "samples", function->samples);
        gbx_json_put_number(json, "share", (double)function->samples / profile->samples, 4);
        gbx_json_close_object(json);
    }
    gbx_json_close_array(json);
}

char *gbx_profile_to_json(const gbx_profile *profile)
{
    /* The run's object, opened again. */
    GString *json = g_string_new_len(profile->run, (gssize)strlen(profile->run) - 1);
    gbx_json_put_integer(json, "video_frame_cycles", profile->video_cycles);
    put_distribution(json, profile->frames_by_vblanks);
    put_spread(json, "cpu_cycles", &profile->cpu);
    put_spread(json, "gpu_cycles", &profile->gpu);
    put_frames(json, "worst_frames", profile, profile->worst_frames);
    put_frames(json, "scene_changes", profile, profile->scene_changes);
    put_subsystems(json, profile->subsystems);
    put_functions(json, profile);
    gbx_json_close_object(json);
    return g_string_free(json, FALSE);
}
