/* For a program that reads the same files again and again: the importer's results, kept until a
 * file that they came from changes. Any thread may use it. */
#pragma once

#include "tools/import/model.h"

/** Nothing is kept until this is called. */
void gbx_import_memory_start(void);

/** NULL if nothing is kept, or it is out of date. */
GBytes *gbx_import_memory_find(const char *path);

/** `model` names the files. */
void gbx_import_memory_keep(const char *path, GBytes *result, const gbx_source_model *model);
