/* An open project: its documents, their history, and the scene that is shown. A command changes the
 * documents' text and commits; the scene is then read again by the code that a build uses, so the
 * editor shows what would be built. Nothing here knows of widgets. */
#pragma once

#include "tools/base/drafts.h"
#include "tools/editor/document/catalog.h"
#include "tools/editor/document/history.h"
#include "tools/editor/document/outline.h"

typedef struct {
    char *folder;
    GPtrArray *documents;
    gbx_document *settings, *shown; /* `shown` is a scene or a prefab, or NULL */
    gbx_history history;
    gbx_catalog *catalog; /* the last one that was whole, if any was */
    GPtrArray *selection; /* keys; the last is the active one */

    /* Made anew with each revision. */
    guint revision;
    gbx_drafts *drafts;
    gbx_project *project; /* the last that could be read */
    gbx_scene *scene;     /* or NULL */
    gbx_outline outline;
    gbx_report *report;
} gbx_workspace;

/** Shows the first scene. NULL after reporting why not. */
gbx_workspace *gbx_workspace_open(const char *folder, gbx_report *report);
void gbx_workspace_free(gbx_workspace *work);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_workspace, gbx_workspace_free)

/** Opens it, unless it is open. */
gbx_document *gbx_workspace_document(gbx_workspace *work, const char *path, GError **error);

/** The scene that was shown keeps its unsaved edits. */
bool gbx_workspace_show(gbx_workspace *work, const char *path, GError **error);

/** One that is not whole does not replace one that is. */
void gbx_workspace_set_catalog(gbx_workspace *work, gbx_catalog *catalog);

/** Reads the scene again, which ends every pointer into it or the outline. */
void gbx_workspace_reload(gbx_workspace *work);

/** Makes what has changed in the documents one step to undo, and selects `keys` unless that is
 *  NULL. See gbx_history_record for `gesture`. */
void gbx_workspace_commit(gbx_workspace *work, const char *label, guint gesture,
                          const GPtrArray *keys);
void gbx_workspace_undo(gbx_workspace *work);
void gbx_workspace_redo(gbx_workspace *work);

/** Undoes a gesture that is under way, and leaves nothing to redo. */
void gbx_workspace_cancel(gbx_workspace *work, guint gesture);

/** `keys` may be NULL for none. */
void gbx_workspace_select(gbx_workspace *work, const GPtrArray *keys);

/** `item` may be NULL. With `toggles`, the others stay selected. */
void gbx_workspace_select_item(gbx_workspace *work, const gbx_item *item, bool toggles);
gbx_item *gbx_workspace_active(const gbx_workspace *work);

/** The selected gbx_item that lie below no other selected one, in the scene's order. */
GPtrArray *gbx_workspace_selected_tops(const gbx_workspace *work);

/** Whether a file holds one actor, and no scene. */
bool gbx_is_prefab_file(const char *file);

/* safekeeping.c */

bool gbx_workspace_is_modified(const gbx_workspace *work);

/** A document that cannot be saved does not cost the others. */
bool gbx_workspace_save(gbx_workspace *work, gbx_report *report);

/** Takes in what was changed outside, as a step that can be undone, but not over unsaved edits. */
void gbx_workspace_check_files(gbx_workspace *work);

/** The first document with a conflict, or NULL. */
gbx_document *gbx_workspace_conflict(const gbx_workspace *work);
void gbx_workspace_resolve(gbx_workspace *work, gbx_document *document, bool takes_file);

/** Keeps the unsaved edits in the user's state folder, against a crash. */
bool gbx_workspace_keep_edits(const gbx_workspace *work, GError **error);
void gbx_workspace_forget_edits(const gbx_workspace *work);

/** Brings kept edits back as one step, and returns whether there were any. */
bool gbx_workspace_recover_edits(gbx_workspace *work);
