/* A column of labelled fields. A panel lists them all again whenever anything has changed, and the
 * form keeps the widgets of those that are still there, so typing and dragging go on undisturbed.
 */
#pragma once

#include "tools/editor/app/editor.h"
#include "tools/editor/panels/picker.h"

/** `value` is JSON, or NULL to take the key away. An item of a list has its number as its key. */
typedef bool (*gbx_form_setter)(gbx_editor *editor, const char *const *path, const char *value,
                                guint gesture, GError **error);

typedef struct {
    gbx_editor *editor;
    gbx_form_setter set;
    GtkWidget *box;
    GPtrArray *rows;
    guint used;
} gbx_form;

gbx_form *gbx_form_new(gbx_editor *editor, gbx_form_setter set);

/** Drops the rows that have not been listed since the last call. */
void gbx_form_end(gbx_form *form);

/** With a `path`, either has a button that takes that key away. */
void gbx_form_heading(gbx_form *form, const char *title, const char *const *path);
void gbx_form_item(gbx_form *form, const char *title, const char *const *path);
void gbx_form_note(gbx_form *form, const char *text);
G_GNUC_PRINTF(3, 4) void gbx_form_fact(gbx_form *form, const char *label, const char *format, ...);

/** `run` gets the button. */
GtkWidget *gbx_form_button(gbx_form *form, const char *label,
                           void (*run)(gbx_editor *editor, GtkWidget *button));

/** `value` may be NULL for none. Returns its first control. A value of kind `end` is typed as JSON.
 */
GtkWidget *gbx_form_field(gbx_form *form, const char *const *path,
                          const gbx_schema_property *property, const gbx_json *value);

/** A key of a file, which has no schema. A dot in its `property.name` leads into an object. */
typedef struct {
    gbx_schema_property property;
    const char *fallback; /* JSON */
    const char *label;    /* or NULL for its key's */
} gbx_setting;

#define GBX_SETTING(type, key, fallback, label, ...)                         \
    {                                                                        \
        {.kind = GBX_KIND_##type, .name = key, __VA_ARGS__}, fallback, label \
    }
#define GBX_RANGE(least, most) .min = GBX_FX(least), .max = GBX_FX(most)

/** Up to one with no name. `object` is what `path` leads to, or NULL. */
void gbx_form_settings(gbx_form *form, const char *const *path, const gbx_setting *settings,
                       const gbx_json *object);

/* choices.c */

/** Adds all that a property could name, with JSON values. */
void gbx_offer_choices(const gbx_editor *editor, const gbx_schema_property *property,
                       gbx_picker *picker);

/** What to call the one that it does name. */
char *gbx_name_of_choice(const gbx_editor *editor, const gbx_schema_property *property,
                         const gbx_json *value);

/** `path` with one more key. */
GStrv gbx_path_with(const char *const *path, const char *key);
