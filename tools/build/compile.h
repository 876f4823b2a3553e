/* The cross compiler. */
#pragma once

#include "tools/base/object_file.h"
#include "tools/project/project.h"

/** The compiler with the console's flags and the engine's headers, for more arguments to follow. */
GStrvBuilder *gbx_compiler_command(GError **error);

/** Compiles every .c file under scripts/ that has changed, and adds all their objects. */
void gbx_compile_scripts(const gbx_project *project, GPtrArray *objects, gbx_report *report);

/** A compile_commands.json for the scripts. The mark tells it from one that a user wrote. */
GBytes *gbx_compile_commands(const gbx_project *project);
#define GBX_COMPILE_COMMANDS_MARK "-DGBX_FOR_CLANGD"
