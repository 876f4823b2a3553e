/* Where Greybox's own files and the programs that it runs are. */
#pragma once

#include "tools/base/error.h"

/** Call first, with the program's argv[0]. */
void gbx_installation_start(const char *program);

/** A path in the folder that holds the runtime, the boot ROM and the templates. */
char *gbx_data_path(const char *relative);

/** The program that reads asset files for the others. */
char *gbx_importer_path(void);

/** One of Greybox's programs, which lie side by side. */
char *gbx_program_path(const char *name);

/** Changes whenever Greybox is rebuilt, so that nothing that an earlier build cached is used. */
const char *gbx_installation_identity(void);

/** Something that Greybox needs from the system. */
typedef struct {
    const char *name;
    const char *package; /* Debian's */
    char *(*find)(void); /* its path, or NULL */
} gbx_requirement;

extern const gbx_requirement gbx_cross_compiler, gbx_emulator_core, gbx_default_font,
    gbx_default_soundfont;

/** Its path, or an error with the command that installs it. */
char *gbx_require(const gbx_requirement *requirement, GError **error);

/** One of the cross compiler's companions, such as "addr2line", or NULL. */
char *gbx_cross_tool(const char *name);
