/* The profile in words and columns. */
#include "tools/base/table.h"
#include "tools/profile/profile.h"

enum { FUNCTIONS_IN_A_TERMINAL = 15 };

static GPtrArray *list_rates(const gbx_profile *profile)
{
    GPtrArray *rows = gbx_table_new();
    gbx_table_add(rows, "Rate\tFrames\tShare");
    for (guint vblanks = 1; vblanks < profile->frames_by_vblanks->len; vblanks++) {
        const guint count = g_array_index(profile->frames_by_vblanks, guint, vblanks);
        if (count)
            gbx_table_add(rows, "%.0f a second\t%u\t%.1f%%", profile->video_rate / vblanks, count,
                          100.0 * count / profile->frames->len);
    }
    return rows;
}

static void add_spread(GPtrArray *rows, const char *name, const gbx_spread *spread)
{
    gbx_table_add(rows, "%s\t%.2f\t%.2f\t%.2f\t%.2f\t%.2f", name, gbx_milliseconds(spread->mean),
                  gbx_milliseconds(spread->median), gbx_milliseconds(spread->p90),
                  gbx_milliseconds(spread->p99), gbx_milliseconds(spread->worst));
}

static GPtrArray *list_spreads(const gbx_profile *profile)
{
    GPtrArray *rows = gbx_table_new();
    gbx_table_add(rows, "Milliseconds\tMean\tMedian\t90%%\t99%%\tWorst");
    add_spread(rows, "CPU", &profile->cpu);
    add_spread(rows, "GPU", &profile->gpu);
    return rows;
}

static GPtrArray *list_frames(const gbx_profile *profile, const GArray *frames)
{
    GPtrArray *rows = gbx_table_new();
    gbx_table_add(rows, "Frame\tTick\tVBlanks\tCPU ms\tGPU ms\tMost of the CPU");
    for (guint i = 0; i < frames->len; i++) {
        const gbx_profile_frame *frame = &g_array_index(frames, gbx_profile_frame, i);
        const gbx_profiled_subsystem *costliest = gbx_costliest_in(profile, frame);
        gbx_table_add(rows, "%u\t%u\t%u\t%.2f\t%.2f\t%s, %.2f ms", frame->video_frame, frame->tick,
                      frame->vblanks, gbx_milliseconds(frame->cpu_cycles),
                      gbx_milliseconds(frame->gpu_cycles), costliest->name,
                      gbx_milliseconds(gbx_subsystem_cycles(costliest, frame)));
    }
    return rows;
}

static GPtrArray *list_subsystems(const gbx_profile *profile)
{
    GPtrArray *rows = gbx_table_new();
    gbx_table_add(rows, "Subsystem\tMean ms\tWorst ms\tOf a video frame");
    for (guint i = 0; i < profile->subsystems->len; i++) {
        const gbx_profiled_subsystem *subsystem =
            &g_array_index(profile->subsystems, gbx_profiled_subsystem, i);
        gbx_table_add(rows, "%s\t%.2f\t%.2f\t%.1f%%", subsystem->name,
                      gbx_milliseconds(subsystem->mean_cycles),
                      gbx_milliseconds(subsystem->worst_cycles),
                      100 * subsystem->mean_cycles / profile->video_cycles);
    }
    return rows;
}

/* The user's own come after the hottest, however little they took. */
static GPtrArray *list_functions(const gbx_profile *profile, guint most)
{
    GPtrArray *rows = gbx_table_new();
    gbx_table_add(rows, "Function\tSamples\tShare\tFile");
    guint scripts = 0;
    for (guint i = 0; i < profile->functions->len; i++) {
        const gbx_profiled_function *function =
            &g_array_index(profile->functions, gbx_profiled_function, i);
        const bool is_script = g_str_has_prefix(function->file, "scripts/");
        scripts += is_script;
        if (i < most || (is_script && scripts <= most / 3))
            gbx_table_add(rows, "%s\t%u\t%.1f%%\t%s", function->name, function->samples,
                          100.0 * function->samples / profile->samples, function->file);
    }
    return rows;
}

static void clear_table(gpointer table)
{
    g_ptr_array_unref(((gbx_profile_table *)table)->rows);
}

GArray *gbx_profile_tables(const gbx_profile *profile, guint most_functions)
{
    const gbx_profile_table all[] = {
        {"Frame rate", list_rates(profile)},
        {"Time a frame", list_spreads(profile)},
        {"Worst frames", list_frames(profile, profile->worst_frames)},
        {"CPU time by subsystem", list_subsystems(profile)},
        {"Hottest functions", list_functions(profile, most_functions)},
    };
    GArray *tables = g_array_new(FALSE, FALSE, sizeof(gbx_profile_table));
    g_array_set_clear_func(tables, clear_table);
    return g_array_append_vals(tables, all, G_N_ELEMENTS(all));
}

char *gbx_profile_headline(const gbx_profile *profile)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u frames at %.1f a second, emulated. A video frame is %.2f ms.",
                    profile->frames->len, profile->fps, gbx_milliseconds(profile->video_cycles));
    guint longest = 0;
    for (guint i = 0; i < profile->scene_changes->len; i++)
        longest = MAX(longest, g_array_index(profile->scene_changes, gbx_profile_frame, i).vblanks);
    if (longest)
        g_string_append_printf(text, " Scene changes are left out: %u, of up to %.2f s.",
                               profile->scene_changes->len, longest / profile->video_rate);
    return g_string_free(text, FALSE);
}

char *gbx_profile_to_text(const gbx_profile *profile)
{
    g_autofree char *headline = gbx_profile_headline(profile);
    GString *text = g_string_append_c(g_string_new(headline), '\n');
    g_autoptr(GArray) tables = gbx_profile_tables(profile, FUNCTIONS_IN_A_TERMINAL);
    for (guint i = 0; i < tables->len; i++) {
        const gbx_profile_table *table = &g_array_index(tables, gbx_profile_table, i);
        g_string_append_printf(text, "\n%s\n", table->title);
        gbx_table_print(text, table->rows, 2);
    }
    return g_string_free(text, FALSE);
}
