#include "tools/editor/document/document.h"

#include "tools/base/files.h"
#include "tools/base/text.h"

gbx_document *gbx_document_open(const char *folder, const char *path, GError **error)
{
    g_autofree char *file = g_canonicalize_filename(path, folder);
    g_autoptr(GBytes) bytes = gbx_file_read_saved(file, error);
    char *text = bytes ? gbx_text_decode(bytes, error) : NULL;
    if (!text) {
        gbx_blame_file(error, path);
        return NULL;
    }
    gbx_document *document = g_new(gbx_document, 1);
    *document =
        (gbx_document){g_strdup(path), g_steal_pointer(&file), g_string_new(text), g_strdup(text),
                       text,           g_steal_pointer(&bytes)};
    return document;
}

void gbx_document_free(gbx_document *document)
{
    g_free(document->path);
    g_free(document->file);
    g_string_free(document->text, TRUE);
    g_free(document->settled);
    g_free(document->saved);
    g_bytes_unref(document->encoded);
    g_free(document);
}

bool gbx_document_is_modified(const gbx_document *document)
{
    return !g_str_equal(document->text->str, document->saved);
}

bool gbx_document_check_file(gbx_document *document)
{
    g_autoptr(GBytes) bytes = gbx_file_read_saved(document->file, NULL);
    g_autofree char *text = bytes ? gbx_text_decode(bytes, NULL) : NULL;
    if (!text) {
        *document->saved = '\0';
        return false;
    }
    const bool changed = !g_str_equal(text, document->saved);
    if (changed)
        document->has_conflict =
            gbx_document_is_modified(document) && !g_str_equal(text, document->text->str);
    g_free(document->saved);
    g_bytes_unref(document->encoded);
    document->saved = g_steal_pointer(&text);
    document->encoded = g_steal_pointer(&bytes);
    return changed;
}

bool gbx_document_save(gbx_document *document, GError **error)
{
    if (!gbx_document_is_modified(document)) return true;
    gbx_document_check_file(document);
    if (document->has_conflict)
        return gbx_set_error(error, "%s was changed outside the editor; choose which to keep",
                             document->path);
    g_autoptr(GBytes) bytes = gbx_text_encode(document->text->str, document->encoded);
    if (!gbx_file_save(document->file, bytes, error)) return gbx_blame_file(error, document->path);
    g_free(document->saved);
    document->saved = g_strdup(document->text->str);
    return true;
}
