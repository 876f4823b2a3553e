/* Gets an executable or a disc, and the ROM, ready for the core. */
#pragma once

#include "tools/base/error.h"

typedef struct {
    char *path;       /* to give the core */
    bool has_probe;   /* it was made with Greybox */
    char *debug_path; /* the ELF file beside it, or NULL */
} gbx_content;

void gbx_content_clear(gbx_content *content);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gbx_content, gbx_content_clear)

/** Checks the file, because the core ends the whole process over a bad one. It may write to
 *  `system_folder`. */
bool gbx_content_prepare(gbx_content *content, const char *path, const char *system_folder,
                         GError **error);

/** Copies a ROM, or Greybox's own if `path` is NULL, to the names that the core looks for. */
bool gbx_install_rom(const char *path, const char *system_folder, GError **error);
