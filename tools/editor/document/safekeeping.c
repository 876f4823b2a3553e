/* Saving, changes from outside, and edits that outlive a crash. */
#include <glib/gstdio.h>

#include "tools/base/files.h"
#include "tools/editor/document/workspace.h"

/* The scene that was shown; then each document's path, the text that it was edited from, and its
 * own. */
#define KEPT_EDITS_TYPE "(aya(ayss))"

bool gbx_workspace_is_modified(const gbx_workspace *work)
{
    for (guint i = 0; i < work->documents->len; i++)
        if (gbx_document_is_modified(work->documents->pdata[i])) return true;
    return false;
}

bool gbx_workspace_save(gbx_workspace *work, gbx_report *report)
{
    bool saved = true;
    for (guint i = 0; i < work->documents->len; i++) {
        g_autoptr(GError) error = NULL;
        if (!gbx_document_save(work->documents->pdata[i], &error))
            saved = gbx_report_error(report, NULL, error);
    }
    if (saved) gbx_workspace_forget_edits(work);
    return saved;
}

void gbx_workspace_check_files(gbx_workspace *work)
{
    for (guint i = 0; i < work->documents->len; i++) {
        gbx_document *document = work->documents->pdata[i];
        if (gbx_document_check_file(document) && !document->has_conflict)
            g_string_assign(document->text, document->saved);
    }
    gbx_workspace_commit(work, "Reload", 0, NULL);
}

gbx_document *gbx_workspace_conflict(const gbx_workspace *work)
{
    for (guint i = 0; i < work->documents->len; i++)
        if (((gbx_document *)work->documents->pdata[i])->has_conflict)
            return work->documents->pdata[i];
    return NULL;
}

void gbx_workspace_resolve(gbx_workspace *work, gbx_document *document, bool takes_file)
{
    document->has_conflict = false;
    if (takes_file) g_string_assign(document->text, document->saved);
    gbx_workspace_commit(work, "Reload", 0, NULL);
}

static char *kept_edits_path(const gbx_workspace *work)
{
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, work->folder, -1);
    return g_build_filename(g_get_user_state_dir(), "greybox", "unsaved", name, NULL);
}

void gbx_workspace_forget_edits(const gbx_workspace *work)
{
    g_autofree char *path = kept_edits_path(work);
    g_remove(path);
}

bool gbx_workspace_keep_edits(const gbx_workspace *work, GError **error)
{
    if (!gbx_workspace_is_modified(work)) {
        gbx_workspace_forget_edits(work);
        return true;
    }
    GVariantBuilder edits;
    g_variant_builder_init(&edits, G_VARIANT_TYPE("a(ayss)"));
    for (guint i = 0; i < work->documents->len; i++) {
        const gbx_document *document = work->documents->pdata[i];
        if (gbx_document_is_modified(document))
            g_variant_builder_add(&edits, "(^ayss)", document->path,
                                  document->has_conflict ? "" : document->saved,
                                  document->text->str);
    }
    g_autoptr(GVariant) kept = g_variant_ref_sink(
        g_variant_new("(^aya(ayss))", work->shown ? work->shown->path : "", &edits));
    g_autofree char *path = kept_edits_path(work);
    if (gbx_file_write(path, g_variant_get_data(kept), g_variant_get_size(kept), error))
        return true;
    g_prefix_error(error, "unsaved edits would not outlive a crash: %s ", path);
    return false;
}

bool gbx_workspace_recover_edits(gbx_workspace *work)
{
    g_autofree char *file = kept_edits_path(work);
    g_autoptr(GBytes) bytes = gbx_file_read_saved(file, NULL);
    if (!bytes) return false;
    g_autoptr(GVariant) kept =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(KEPT_EDITS_TYPE), bytes, FALSE));
    g_autoptr(GVariantIter) edits = NULL;
    const char *shown, *path, *base, *text;
    g_variant_get(kept, "(^&aya(ayss))", &shown, &edits);
    if (*shown) gbx_workspace_show(work, shown, NULL);
    while (g_variant_iter_next(edits, "(^&ay&s&s)", &path, &base, &text)) {
        g_autofree char *target = g_canonicalize_filename(path, work->folder);
        if (*text && !gbx_file_stamp(target)) gbx_file_write(target, base, strlen(base), NULL);
        gbx_document *document = *text ? gbx_workspace_document(work, path, NULL) : NULL;
        if (!document) continue;
        g_string_assign(document->text, text);
        document->has_conflict =
            !g_str_equal(base, document->saved) && gbx_document_is_modified(document);
    }
    gbx_workspace_commit(work, "Recover", 0, NULL);
    return gbx_workspace_is_modified(work);
}
