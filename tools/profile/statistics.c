#include "tools/base/containers.h"
#include "tools/profile/profile.h"

enum { WORST_FRAMES = 5 };

guint gbx_subsystem_cycles(const gbx_profiled_subsystem *subsystem, const gbx_profile_frame *frame)
{
    guint cycles = 0;
    for (guint account = 0; account < GBX_PROFILE_ACCOUNTS; account++)
        if (subsystem->accounts >> account & 1) cycles += frame->cycles[account];
    return cycles;
}

const gbx_profiled_subsystem *gbx_costliest_in(const gbx_profile *profile,
                                               const gbx_profile_frame *frame)
{
    const gbx_profiled_subsystem *all =
                                     &g_array_index(profile->subsystems, gbx_profiled_subsystem, 0),
                                 *costliest = all;
    for (guint i = 1; i < profile->subsystems->len; i++)
        if (gbx_subsystem_cycles(&all[i], frame) > gbx_subsystem_cycles(costliest, frame))
            costliest = &all[i];
    return costliest;
}

static int compare(double a, double b)
{
    return GBX_COMPARE(a, b);
}

static int ascending(gconstpointer a, gconstpointer b)
{
    return compare(*(const guint *)a, *(const guint *)b);
}

static gbx_spread spread_of(const GArray *frames, gsize field_offset)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(guint));
    double sum = 0;
    for (guint i = 0; i < frames->len; i++) {
        const guint value =
            G_STRUCT_MEMBER(guint32, &g_array_index(frames, gbx_profile_frame, i), field_offset);
        g_array_append_val(values, value);
        sum += value;
    }
    g_array_sort(values, ascending);
    const guint *sorted = &g_array_index(values, guint, 0), last = values->len - 1;
    return (gbx_spread){sorted[last / 2], sorted[last - last / 10], sorted[last - last / 100],
                        sorted[last], sum / values->len};
}

static int slowest_first(gconstpointer first, gconstpointer second)
{
    const gbx_profile_frame *a = first, *b = second;
    return a->vblanks != b->vblanks
               ? compare(b->vblanks, a->vblanks)
               : compare(MAX(b->cpu_cycles, b->gpu_cycles), MAX(a->cpu_cycles, a->gpu_cycles));
}

static int costliest_first(gconstpointer a, gconstpointer b)
{
    return compare(((const gbx_profiled_subsystem *)b)->mean_cycles,
                   ((const gbx_profiled_subsystem *)a)->mean_cycles);
}

static void summarise_subsystems(gbx_profile *profile)
{
    for (guint i = profile->subsystems->len; i-- > 0;) {
        gbx_profiled_subsystem *subsystem =
            &g_array_index(profile->subsystems, gbx_profiled_subsystem, i);
        for (guint j = 0; j < profile->frames->len; j++) {
            const guint cycles = gbx_subsystem_cycles(
                subsystem, &g_array_index(profile->frames, gbx_profile_frame, j));
            subsystem->mean_cycles += (double)cycles / profile->frames->len;
            subsystem->worst_cycles = MAX(subsystem->worst_cycles, cycles);
        }
        if (subsystem->worst_cycles == 0) g_array_remove_index(profile->subsystems, i);
    }
    g_array_sort(profile->subsystems, costliest_first);
}

void gbx_profile_summarise(gbx_profile *profile)
{
    const GArray *frames = profile->frames;
    profile->cpu = spread_of(frames, offsetof(gbx_profile_frame, cpu_cycles));
    profile->gpu = spread_of(frames, offsetof(gbx_profile_frame, gpu_cycles));
    const gbx_spread vblanks = spread_of(frames, offsetof(gbx_profile_frame, vblanks));
    profile->fps = profile->video_rate / vblanks.mean;
    g_array_set_size(profile->frames_by_vblanks, vblanks.worst + 1);
    for (guint i = 0; i < frames->len; i++)
        g_array_index(profile->frames_by_vblanks, guint,
                      g_array_index(frames, gbx_profile_frame, i).vblanks)++;
    g_array_append_vals(profile->worst_frames, frames->data, frames->len);
    g_array_sort(profile->worst_frames, slowest_first);
    g_array_set_size(profile->worst_frames, MIN(frames->len, WORST_FRAMES));
    summarise_subsystems(profile);
}
