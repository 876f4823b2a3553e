#include "tools/player/input_file.h"

#include <string.h>

#include "tools/base/text.h"

#define QUOTED(name) #name,
static const char *const button_names[] = {GBX_PAD_BUTTONS(QUOTED) NULL};
static const char *const stick_names[] = {"lx", "ly", "rx", "ry", NULL};
static const char *const model_names[] = {[GBX_MODEL_DUALSHOCK] = "dualshock",
                                          [GBX_MODEL_DIGITAL] = "digital",
                                          [GBX_MODEL_ANALOG] = "analog",
                                          NULL};

static bool read_model(const char *name, gbx_input_change *change, GError **error)
{
    int model = gbx_find_name(model_names, name);
    g_autofree char *advice = gbx_advice(name, model_names);
    if (model < 0) return gbx_set_error(error, "there is no pad \"%s\"; %s", name, advice);
    change->held.model = (gbx_pad_model)model;
    change->swaps_pad = true;
    return true;
}

static bool read_word(char *word, gbx_input_change *change, GError **error)
{
    gbx_held_pad *held = &change->held;
    char *value = strchr(word, '=');
    if (value) *value++ = '\0';
    if (value && gbx_same_name(word, "pad")) return read_model(value, change, error);
    const char *const *names = value ? stick_names : button_names;
    int index = gbx_find_name(names, word);
    guint64 position;
    if (index < 0) {
        g_autofree char *advice = gbx_advice(word, names);
        return gbx_set_error(error, "there is no %s \"%s\"; %s", value ? "stick axis" : "button",
                             word, advice);
    }
    if (!value)
        held->buttons |= (guint16)(1 << index);
    else if (g_ascii_string_to_unsigned(value, 10, 0, 255, &position, NULL))
        held->sticks[index] = (guint8)position;
    else
        return gbx_set_error(error, "%s must be a whole number from 0 to 255, not \"%s\"", word,
                             value);
    return true;
}

static bool read_line(const char *line, GArray *changes, GError **error)
{
    g_autofree char *text = g_strstrip(g_strndup(line, strcspn(line, "#")));
    if (!*text) return true;
    g_auto(GStrv) words = g_regex_split_simple("\\s+", text, 0, 0);
    guint64 frame;
    if (!g_ascii_string_to_unsigned(words[0], 10, 0, G_MAXINT32, &frame, NULL))
        return gbx_set_error(
            error, "a line starts with a frame number, as in \"30 p1 up cross\", not with \"%s\"",
            words[0]);
    int port = words[1] ? gbx_find_name((const char *[]){"p1", "p2", NULL}, words[1]) : -1;
    if (port < 0) return gbx_set_error(error, "after the frame comes the port, p1 or p2");
    gbx_input_change change = {(guint)frame, (guint)port, GBX_NOTHING_HELD, false};
    for (char **word = words + 2; *word; word++)
        if (!read_word(*word, &change, error)) return false;
    g_array_append_val(changes, change);
    return true;
}

static int by_frame(gconstpointer a, gconstpointer b)
{
    return (int)((const gbx_input_change *)a)->frame - (int)((const gbx_input_change *)b)->frame;
}

GArray *gbx_input_file_read(const char *path, gbx_report *report)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = gbx_text_read(path, &error);
    if (!text) {
        gbx_report_error(report, path, error);
        return NULL;
    }
    guint problems = report->problem_count;
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(gbx_input_change));
    g_auto(GStrv) lines = g_regex_split_simple("\\R", text, 0, 0);
    for (guint i = 0; lines[i]; i++) {
        if (read_line(lines[i], changes, &error)) continue;
        gbx_report_add(report, GBX_PROBLEM, "%s:%u: %s", path, i + 1, error->message);
        g_clear_error(&error);
    }
    g_array_sort(changes, by_frame);
    return report->problem_count == problems ? g_steal_pointer(&changes) : NULL;
}
