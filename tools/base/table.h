/* Rows of text, to be printed in columns. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/** Of GStrv. The first is the heading. */
GPtrArray *gbx_table_new(void);

/** Tabs in `format` part the cells; one in an argument stays in its cell. */
G_GNUC_PRINTF(2, 3) void gbx_table_add(GPtrArray *rows, const char *format, ...);

/** Whether a column holds figures, which are set to the right. */
bool gbx_table_has_figures(const GPtrArray *rows, guint column);

void gbx_table_print(GString *out, const GPtrArray *rows, int indent);
