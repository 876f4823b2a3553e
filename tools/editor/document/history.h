/* Undo and redo. A step holds only the bytes that it changed, in any number of documents. */
#pragma once

#include "tools/editor/document/document.h"

typedef struct {
    char *label;
    guint gesture;
    gbx_document *scene; /* that was shown */
    GStrv selected_before, selected_after;
    GPtrArray *splices;
} gbx_step;

typedef struct {
    GPtrArray *steps;
    guint done;
} gbx_history;

gbx_history gbx_history_new(void);
void gbx_history_clear(gbx_history *history);

/** Records how the documents differ from their settled texts. Edits in a row with the same
 *  `gesture`, unless that is zero, make one step. Returns the step, whose `scene` and selections
 *  are the caller's to fill in; NULL if nothing changed. */
gbx_step *gbx_history_record(gbx_history *history, GPtrArray *documents, const char *label,
                             guint gesture);

/** The step that would be undone or redone, or NULL. */
const gbx_step *gbx_history_previous(const gbx_history *history);
const gbx_step *gbx_history_next(const gbx_history *history);

/** Each returns the step, or NULL. */
const gbx_step *gbx_history_undo(gbx_history *history);
const gbx_step *gbx_history_redo(gbx_history *history);

void gbx_history_forget_undone(gbx_history *history);

/** A number that no gesture has had. */
guint gbx_new_gesture(void);
