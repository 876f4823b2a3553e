#include "tools/editor/panels/form.h"

#include "tools/base/json_edit.h"
#include "tools/base/text.h"
#include "tools/editor/panels/field.h"
#include "tools/project/json_tree.h"

enum { LABEL_PIXELS = 112 };

gbx_form *gbx_form_new(gbx_editor *editor, gbx_form_setter set)
{
    const gbx_form form = {editor, set, GBX_COLUMN("form", NULL), g_ptr_array_new()};
    return g_memdup2(&form, sizeof form);
}

GStrv gbx_path_with(const char *const *path, const char *key)
{
    g_autoptr(GStrvBuilder) keys = g_strv_builder_new();
    g_strv_builder_addv(keys, (const char **)path);
    g_strv_builder_add(keys, key);
    return g_strv_builder_end(keys);
}

static void drop_unused(gbx_form *form)
{
    while (form->rows->len > form->used)
        gtk_box_remove(GTK_BOX(form->box), g_ptr_array_steal_index(form->rows, form->used));
}

void gbx_form_end(gbx_form *form)
{
    drop_unused(form);
    form->used = 0;
}

/* The next row, if it is the one that `key` describes. Otherwise add_row must follow. */
static GtkWidget *kept_row(gbx_form *form, const char *key)
{
    if (form->used < form->rows->len &&
        g_str_equal(g_object_get_data(form->rows->pdata[form->used], "key"), key))
        return form->rows->pdata[form->used++];
    drop_unused(form);
    return NULL;
}

static GtkWidget *add_row(gbx_form *form, const char *key, GtkWidget *row)
{
    g_object_set_data_full(G_OBJECT(row), "key", g_strdup(key), g_free);
    g_ptr_array_add(form->rows, row);
    form->used++;
    gtk_box_append(GTK_BOX(form->box), row);
    return row;
}

static void on_set(GtkWidget *button, gbx_form *form)
{
    GBX_COMMAND(form->editor, form->set, form->editor, g_object_get_data(G_OBJECT(button), "path"),
                g_object_get_data(G_OBJECT(button), "value"), 0);
}

static GtkWidget *set_button(gbx_form *form, const char *tip, const char *const *path,
                             const char *value)
{
    GtkWidget *button =
        gbx_icon_button(value ? "list-add-symbolic" : "window-close-symbolic", tip, NULL);
    gtk_widget_add_css_class(button, "flat");
    g_object_set_data_full(G_OBJECT(button), "path", g_strdupv((GStrv)path),
                           (GDestroyNotify)g_strfreev);
    g_object_set_data(G_OBJECT(button), "value", (gpointer)value);
    g_signal_connect(button, "clicked", G_CALLBACK(on_set), form);
    return button;
}

static void add_title(gbx_form *form, const char *style, const char *title, const char *const *path)
{
    g_autofree char *key = g_strdup_printf("%s %d %s", style, path != NULL, title),
                    *tip = g_strconcat("Remove ", title, NULL);
    if (kept_row(form, key)) return;
    add_row(form, key,
            GBX_ROW(style, gbx_widen(gbx_label(title, NULL)),
                    path ? set_button(form, tip, path, NULL) : NULL));
}

void gbx_form_heading(gbx_form *form, const char *title, const char *const *path)
{
    add_title(form, "section", title, path);
}

void gbx_form_item(gbx_form *form, const char *title, const char *const *path)
{
    add_title(form, "field", title, path);
}

void gbx_form_note(gbx_form *form, const char *text)
{
    GtkWidget *row = kept_row(form, "note");
    gbx_set_label(row ? row : add_row(form, "note", gbx_paragraph("", "note")), text);
}

static GtkWidget *row_label(const char *text)
{
    GtkWidget *label = gbx_label(text, "key");
    gtk_label_set_max_width_chars(GTK_LABEL(label), 1);
    gtk_widget_set_size_request(label, LABEL_PIXELS, -1);
    return label;
}

void gbx_form_fact(gbx_form *form, const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    GtkWidget *row = kept_row(form, label);
    if (!row)
        row = add_row(form, label,
                      GBX_ROW("field", row_label(label), gbx_named(gbx_label("", NULL), label)));
    gbx_set_label(gtk_widget_get_last_child(row), text);
}

GtkWidget *gbx_form_button(gbx_form *form, const char *label,
                           void (*run)(gbx_editor *editor, GtkWidget *button))
{
    GtkWidget *row = kept_row(form, label);
    return row ? row : add_row(form, label, gbx_button(label, G_CALLBACK(run), form->editor));
}

static char *title_of(const char *key)
{
    char *title = g_strdelimit(g_strdup(key), "_", ' ');
    *title = g_ascii_toupper(*title);
    return title;
}

static char *tip_for(const gbx_schema_property *property, const char *title)
{
    GString *tip = g_string_new(*property->tip ? property->tip : title);
    const double unit = property->kind == GBX_KIND_int ? 1 : GBX_ONE;
    const bool has_least = property->min > -INT32_MAX, has_most = property->max < INT32_MAX;
    if (property->min == property->max) return g_string_free(tip, FALSE);
    if (has_least)
        g_string_append_printf(tip, has_most ? "\nFrom %g" : "\nAt least %g",
                               round(1000 * (property->min / unit)) / 1000);
    if (has_most)
        g_string_append_printf(tip, has_least ? " to %g" : "\nAt most %g",
                               round(1000 * (property->max / unit)) / 1000);
    return g_string_free(tip, FALSE);
}

static GtkWidget *add_field(gbx_form *form, const char *const *path, const char *title,
                            const gbx_schema_property *property, const gbx_json *value)
{
    g_autofree char *joined = g_strjoinv(".", (GStrv)path), *tip = tip_for(property, title);
    g_autofree char *key =
        g_strdup_printf("%s %u %u %s %s %s", joined, property->kind, property->capacity,
                        property->choices, property->needs, tip);
    GtkWidget *row = kept_row(form, key);
    if (!row) {
        GtkWidget *label = row_label(title), *field = gbx_field_new(form, path, property, label);
        row = add_row(form, key,
                      GBX_ROW("field", label, field,
                              property->capacity ? set_button(form, "Remove", path, NULL) : NULL));
        gtk_widget_set_tooltip_text(row, tip);
    }
    return gbx_field_show(gtk_widget_get_next_sibling(gtk_widget_get_first_child(row)), value);
}

static const char *blank_item(const gbx_schema_property *property)
{
    const double least = CLAMP(0, property->min, property->max);
    g_autofree char *number =
        g_strdup_printf("%g", least / (property->kind == GBX_KIND_int ? 1 : GBX_ONE));
    g_autofree char *text =
        property->kind == GBX_KIND_vec2   ? g_strdup_printf("[%s, %s]", number, number)
        : property->kind == GBX_KIND_vec3 ? g_strdup_printf("[%s, %s, %s]", number, number, number)
        : property->kind == GBX_KIND_enum
            ? g_strdup_printf("\"%.*s\"", (int)strcspn(property->choices, ","), property->choices)
            : NULL;
    switch (property->kind) {
    case GBX_KIND_fixed:
    case GBX_KIND_int: return g_intern_string(number);
    case GBX_KIND_bool: return "false";
    case GBX_KIND_color: return "[255, 255, 255]";
    case GBX_KIND_region: return "[0, 0, 0, 0]";
    case GBX_KIND_string: return "\"\"";
    default: return text ? g_intern_string(text) : "null";
    }
}

static void add_list(gbx_form *form, const char *const *path, const char *title,
                     const gbx_schema_property *property, const gbx_json *list)
{
    const guint count = gbx_json_length(list);
    g_autofree char *key = g_strjoinv(".", (GStrv)path), *tip = g_strconcat("Add to ", title, NULL),
                    *tally = g_strdup_printf("%u of %u", count, property->capacity);
    GtkWidget *row = kept_row(form, key);
    if (!row) {
        g_auto(GStrv) end = gbx_path_with(path, "-1");
        row =
            add_row(form, key,
                    GBX_ROW("field", row_label(title), gbx_widen(gbx_label("", "dim")),
                            set_button(form, tip, (const char *const *)end, blank_item(property))));
    }
    GtkWidget *add = gtk_widget_get_last_child(row);
    gbx_set_label(gtk_widget_get_prev_sibling(add), tally);
    gtk_widget_set_sensitive(add, count < property->capacity);
    for (guint i = 0; i < count; i++) {
        g_autofree char *number = g_strdup_printf("%u", i), *label = g_strdup_printf("    %u", i);
        g_auto(GStrv) item = gbx_path_with(path, number);
        add_field(form, (const char *const *)item, label, property, gbx_json_at(list, i));
    }
}

GtkWidget *gbx_form_field(gbx_form *form, const char *const *path,
                          const gbx_schema_property *property, const gbx_json *value)
{
    g_autofree char *title = title_of(property->name);
    if (!property->capacity) return add_field(form, path, title, property, value);
    add_list(form, path, title, property, value);
    return NULL;
}

void gbx_form_settings(gbx_form *form, const char *const *path, const gbx_setting *settings,
                       const gbx_json *object)
{
    for (const gbx_setting *each = settings; *each->property.name; each++) {
        g_auto(GStrv) keys = g_strsplit(each->property.name, ".", -1);
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        g_strv_builder_addv(builder, (const char **)path);
        g_strv_builder_addv(builder, (const char **)keys);
        g_auto(GStrv) whole = g_strv_builder_end(builder);
        g_autoptr(gbx_json) fallback = gbx_json_from_text(each->fallback);
        const gbx_json *given = gbx_json_find(object, (const char *const *)keys);
        gbx_schema_property property = each->property;
        g_strlcpy(property.name, each->label ? each->label : keys[g_strv_length(keys) - 1],
                  sizeof property.name);
        gbx_form_field(form, (const char *const *)whole, &property, given ? given : fallback);
    }
}
