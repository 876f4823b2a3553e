/* The controls that show and change one value of any kind. */
#pragma once

#include "tools/editor/panels/form.h"

/** `label` can be dragged to change a number. They last as long as the widget. */
GtkWidget *gbx_field_new(gbx_form *form, const char *const *path,
                         const gbx_schema_property *property, GtkWidget *label);

/** Returns its first control. */
GtkWidget *gbx_field_show(GtkWidget *widget, const gbx_json *value);

/* The rest is for its own parts. */

enum { GBX_MOST_PARTS = 4 };

typedef struct {
    gbx_form *form;
    GStrv path;
    gbx_schema_property property;
    GtkWidget *controls[GBX_MOST_PARTS], *swatch;
    double numbers[GBX_MOST_PARTS], dragged_from;
    guint gesture;
    bool is_showing;
} gbx_field;

void gbx_field_set(const gbx_field *self, const char *value, guint gesture);

/* number_field.c */

/** Zero for a kind that is not made of numbers. */
int gbx_field_count_numbers(const gbx_field *self);
void gbx_field_add_numbers(gbx_field *self, GtkBox *box, GtkWidget *label);
void gbx_field_show_numbers(gbx_field *self, const gbx_json *value);
