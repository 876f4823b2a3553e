/* The tools' one error domain. The message is what matters: it names the cause and the remedy. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define GBX_ERROR (g_quark_from_static_string("greybox"))

/** Sets the error and returns false. */
G_GNUC_PRINTF(2, 3) bool gbx_set_error(GError **error, const char *format, ...);

/** Starts an error's message with the file that it is about, and returns false. */
bool gbx_blame_file(GError **error, const char *path);
