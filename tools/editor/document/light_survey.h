/* Bakes the shown scene, or finds how much of its bake still holds, from a snapshot of the
 * workspace, so that editing can go on meanwhile. */
#pragma once

#include "tools/cook/light/scene_bake.h"
#include "tools/editor/document/workspace.h"

/** A baked mesh in its actor's space. */
typedef struct {
    GArray *triangles; /* gbx_triangle, with the light in their colours */
    guint64 hash;      /* the same for the same triangles */
} gbx_lit_mesh;

typedef struct {
    /* Taken from the workspace. */
    char *folder, *path;
    guint revision;
    gbx_drafts *drafts;
    gbx_catalog *catalog;
    gbx_bake_records *known, *last;
    bool traces;
    gint permille, cancelled; /* atomic */

    /* Found. `records` stays NULL if it failed or was cancelled. */
    gbx_bake_records *records;
    GHashTable *lit_meshes; /* gbx_lit_mesh by the actor's key */
    gbx_bake_counts counts;
    guint color_bytes;
    gbx_report *report;
} gbx_light_survey;

/** A scene's baked light while it is being edited. */
typedef struct {
    gbx_bake_records *known; /* all that has been baked, so that undoing makes a bake good again */
    gbx_bake_records *last;  /* what to show and to save */
} gbx_light_store;

void gbx_light_store_clear(gbx_light_store *store);

/** Adds what `greybox bake` saved and what builds have baked. The workspace must have a scene. */
void gbx_light_store_read(gbx_light_store *store, const gbx_workspace *work);

/** What was traced becomes known, to the next build too. It is shown and saved only once a later
 *  survey finds that its inputs still hold. */
void gbx_light_store_take(gbx_light_store *store, const gbx_workspace *work,
                          const gbx_light_survey *survey);

/** Beside the scene at `path`. */
bool gbx_light_store_save(const gbx_light_store *store, const char *folder, const char *path,
                          GError **error);

/** The workspace must have a scene. */
gbx_light_survey *gbx_light_survey_new(const gbx_workspace *work, const gbx_light_store *store,
                                       bool traces);
void gbx_light_survey_free(gbx_light_survey *survey);

/** On any thread but the workspace's. */
void gbx_light_survey_run(gbx_light_survey *survey);

/** Whether it found something that would have to be traced. */
bool gbx_light_survey_is_stale(const gbx_light_survey *survey);
