/* A JSON file that is being edited. Its text is the only truth: what the editor does not understand
 * is never taken apart, so it cannot be lost. */
#pragma once

#include "tools/base/error.h"

typedef struct {
    char *path; /* in the project */
    char *file; /* absolute */
    GString *text;
    char *settled;     /* the text when the last edit ended */
    char *saved;       /* the file's text when it was last read or written */
    GBytes *encoded;   /* and its bytes */
    bool has_conflict; /* the file changed while there were unsaved edits */
} gbx_document;

/** Errors name the file. */
gbx_document *gbx_document_open(const char *folder, const char *path, GError **error);
void gbx_document_free(gbx_document *document);

bool gbx_document_is_modified(const gbx_document *document);

/** Reads the file again, and returns whether its text has changed. Unsaved edits then have a
 *  conflict. A file that is gone counts as empty, and as no change. */
bool gbx_document_check_file(gbx_document *document);

/** Replaces the file whole, in its own encoding. It refuses while there is a conflict. */
bool gbx_document_save(gbx_document *document, GError **error);
