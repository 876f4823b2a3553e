/* The cross compiler's output: 32-bit little-endian ELF files, and archives of them. */
#pragma once

#include "tools/base/error.h"

typedef struct {
    char *name;
    GBytes *bytes;
    GPtrArray *defined, *undefined; /* the names of its global symbols */
} gbx_object_file;

gbx_object_file *gbx_object_file_parse(const char *name, GBytes *bytes, GError **error);
void gbx_object_file_free(gbx_object_file *object);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_object_file, gbx_object_file_free)

/** Adds an archive's members to `objects`. */
bool gbx_archive_read(const char *path, GPtrArray *objects, GError **error);

/** Whether one of these gbx_object_file uses the symbol and does not define it. */
bool gbx_any_object_needs(const GPtrArray *objects, const char *symbol);

/** A section's contents, or NULL. */
GBytes *gbx_object_file_section(const gbx_object_file *object, const char *name);

/** Where a linked program has that section; zero if it has none. */
guint32 gbx_object_file_address(const gbx_object_file *program, const char *section);

/** Whether its data holds that text, with a zero after it and no letter or digit before. */
bool gbx_object_file_has_string(const gbx_object_file *object, const char *text);

/** What a linked program puts in memory. */
typedef struct {
    guint32 entry, start;
    guint32 end; /* with the memory that starts as zero, which `bytes` leaves out */
    GByteArray *bytes;
} gbx_program_image;

gbx_program_image gbx_object_file_image(const gbx_object_file *program);
