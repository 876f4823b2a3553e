/* An entry that shows a value, and offers what was typed as it is left. Esc drops that. */
#pragma once

#include "tools/editor/panels/widgets.h"

/** By the time that `take` is called, it shows the old value again. */
GtkWidget *gbx_value_entry_new(void (*take)(gpointer context, GtkWidget *entry, const char *typed),
                               gpointer context);

/** What is being typed stays, unless the value itself has changed. */
void gbx_value_entry_show(GtkWidget *entry, const char *text);

/** NULL until it has been given one. */
const char *gbx_value_entry_shown(GtkWidget *entry);
