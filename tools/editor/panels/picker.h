/* A list that pops up to choose from. Typing narrows it, and Enter takes the first that is left. */
#pragma once

#include "tools/editor/panels/widgets.h"

typedef struct gbx_picker gbx_picker;

/** `take` gets the value of what was chosen. `forget`, unless NULL, ends the context. */
gbx_picker *gbx_picker_new(void (*take)(gpointer context, const char *value), gpointer context,
                           GDestroyNotify forget);

/** `hint` may be NULL. */
void gbx_picker_add(gbx_picker *picker, const char *label, const char *hint, const char *value);

/** Below a part of a widget, or with NULL below all of it. It frees itself as it closes. */
void gbx_picker_show(gbx_picker *picker, GtkWidget *beside, const GdkRectangle *part);
