/* Where a game's frames go: measured in the emulator, and written out three ways. */
#pragma once

#include "formats/profile.h"
#include "tools/player/session.h"

typedef struct {
    char *name;
    guint64 accounts; /* a bit for each of the game's that has this name */
    double mean_cycles;
    guint worst_cycles;
} gbx_profiled_subsystem;

typedef struct {
    char *name, *file;
    guint samples;
} gbx_profiled_function;

typedef struct {
    guint median, p90, p99, worst;
    double mean;
} gbx_spread;

typedef struct {
    char *name;
    guint video_cycles;
    double video_rate;
    GArray *frames;        /* gbx_profile_frame, without those that changed the scene */
    GArray *scene_changes; /* those */
    GArray *worst_frames;  /* a few, the worst first */
    GArray *subsystems;    /* gbx_profiled_subsystem, the costliest first */
    GArray *functions;     /* gbx_profiled_function, likewise */
    guint samples;
    GArray *frames_by_vblanks; /* guint: how many took that many */
    double fps;
    gbx_spread cpu, gpu;
    char *run; /* what `greybox run --json` would print */
} gbx_profile;

/** Plays a game that was built with the profiler, twice: to time its frames undisturbed, and then
 *  to sample it. NULL after reporting why not. */
gbx_profile *gbx_profile_game(const char *path, const gbx_play_options *options,
                              gbx_report *report);
void gbx_profile_free(gbx_profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_profile, gbx_profile_free)

/** Works out the members that follow from `frames`. */
void gbx_profile_summarise(gbx_profile *profile);

guint gbx_subsystem_cycles(const gbx_profiled_subsystem *subsystem, const gbx_profile_frame *frame);

/** The subsystem that took the most of a frame. */
const gbx_profiled_subsystem *gbx_costliest_in(const gbx_profile *profile,
                                               const gbx_profile_frame *frame);

static inline double gbx_milliseconds(double cycles)
{
    return cycles / 33868.8;
}

/** The report as rows of text, which the table and the page share. A table's first row is its
 *  heading, and its first column is a name. */
typedef struct {
    const char *title;
    GPtrArray *rows; /* GStrv */
} gbx_profile_table;

/** Of gbx_profile_table. */
GArray *gbx_profile_tables(const gbx_profile *profile, guint most_functions);
char *gbx_profile_headline(const gbx_profile *profile);

char *gbx_profile_to_text(const gbx_profile *profile);
char *gbx_profile_to_json(const gbx_profile *profile);
char *gbx_profile_to_html(const gbx_profile *profile);
