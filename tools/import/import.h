/* Reads asset files. The work is done by another process, `greybox-import`, so that a library that
 * crashes on a bad file gives a diagnostic. */
#pragma once

#include "tools/import/model.h"

typedef enum {
    GBX_FILE_UNKNOWN,
    GBX_FILE_MODEL,
    GBX_FILE_IMAGE,
    GBX_FILE_FONT,
    GBX_FILE_SOUND
} gbx_file_kind;

/** By its extension. */
gbx_file_kind gbx_file_kind_of(const char *path);

#define GBX_MODEL_FORMATS "glTF, GLB, OBJ or FBX"
#define GBX_IMAGE_FORMATS "PNG, JPEG, BMP, TGA, GIF or PSD"

/** A model, or an image as a model that holds nothing else. NULL after adding a problem to the
 *  report. No diagnostic names the file. */
gbx_source_model *gbx_import(const char *path, gbx_report *report);

/** Adds an image file to a model's images, and returns its number; -1 after reporting why not. */
gint32 gbx_import_image_into(gbx_source_model *model, const char *path, const char *name,
                             gbx_report *report);

/** What it writes for a file. Only a font or a SoundFont has a `request`. */
GBytes *gbx_run_importer(const char *path, GVariant *request, GError **error);

/* What the importer writes for a model: the diagnostics, then the model. */
#define GBX_IMPORT_RESULT_TYPE "(a(us)aay)"
