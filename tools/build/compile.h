/* The cross compiler. */
#pragma once

#include "tools/base/object_file.h"
#include "tools/project/project.h"

/** The compiler with the console's flags and the engine's headers, for more arguments to follow. */
GStrvBuilder *gbx_compiler_command(GError **error);

/** Compiles every .c file under scripts/ that has changed, and adds all their objects. */
void gbx_compile_scripts(const gbx_project *project, GPtrArray *objects, gbx_report *report);
