#include "tools/editor/document/history.h"

#include <string.h>

typedef struct {
    gbx_document *document;
    gsize at;
    char *removed, *inserted;
} splice;

static void free_splice(gpointer data)
{
    splice *change = data;
    g_free(change->removed);
    g_free(change->inserted);
    g_free(change);
}

static void free_step(gpointer data)
{
    gbx_step *step = data;
    g_free(step->label);
    g_strfreev(step->selected_before);
    g_strfreev(step->selected_after);
    g_ptr_array_unref(step->splices);
    g_free(step);
}

gbx_history gbx_history_new(void)
{
    return (gbx_history){g_ptr_array_new_with_free_func(free_step), 0};
}

void gbx_history_clear(gbx_history *history)
{
    g_ptr_array_unref(history->steps);
}

static void settle(gbx_document *document)
{
    g_free(document->settled);
    document->settled = g_strdup(document->text->str);
}

static splice *difference(gbx_document *document)
{
    const char *old = document->settled, *new = document->text->str;
    gsize start = 0, old_end = strlen(old), new_end = document->text->len;
    while (old[start] && old[start] == new[start]) start++;
    while (old_end > start && new_end > start && old[old_end - 1] == new[new_end - 1])
        old_end--, new_end--;
    splice *change = g_new(splice, 1);
    *change = (splice){document, start, g_strndup(old + start, old_end - start),
                       g_strndup(new + start, new_end - start)};
    return change;
}

static gbx_step *step_for(gbx_history *history, const char *label, guint gesture)
{
    gbx_history_forget_undone(history);
    gbx_step *step = (gbx_step *)gbx_history_previous(history);
    if (step && gesture && step->gesture == gesture) return step;
    step = g_new(gbx_step, 1);
    *step = (gbx_step){g_strdup(label), gesture,
                       .splices = g_ptr_array_new_with_free_func(free_splice)};
    g_ptr_array_add(history->steps, step);
    history->done++;
    return step;
}

gbx_step *gbx_history_record(gbx_history *history, GPtrArray *documents, const char *label,
                             guint gesture)
{
    gbx_step *step = NULL;
    for (guint i = 0; i < documents->len; i++) {
        gbx_document *document = documents->pdata[i];
        if (g_str_equal(document->text->str, document->settled)) continue;
        if (!step) step = step_for(history, label, gesture);
        g_ptr_array_add(step->splices, difference(document));
        settle(document);
    }
    return step;
}

const gbx_step *gbx_history_previous(const gbx_history *history)
{
    return history->done ? history->steps->pdata[history->done - 1] : NULL;
}

const gbx_step *gbx_history_next(const gbx_history *history)
{
    return history->done < history->steps->len ? history->steps->pdata[history->done] : NULL;
}

static void play(const gbx_step *step, bool forwards)
{
    const guint count = step->splices->len;
    for (guint i = 0; i < count; i++) {
        const splice *change = step->splices->pdata[forwards ? i : count - 1 - i];
        GString *text = change->document->text;
        g_string_erase(text, (gssize)change->at,
                       (gssize)strlen(forwards ? change->removed : change->inserted));
        g_string_insert(text, (gssize)change->at, forwards ? change->inserted : change->removed);
        settle(change->document);
    }
}

const gbx_step *gbx_history_undo(gbx_history *history)
{
    const gbx_step *step = gbx_history_previous(history);
    if (step) play(step, false);
    history->done -= step != NULL;
    return step;
}

const gbx_step *gbx_history_redo(gbx_history *history)
{
    const gbx_step *step = gbx_history_next(history);
    if (step) play(step, true);
    history->done += step != NULL;
    return step;
}

void gbx_history_forget_undone(gbx_history *history)
{
    g_ptr_array_set_size(history->steps, (gint)history->done);
}

guint gbx_new_gesture(void)
{
    static guint last;
    return ++last;
}
