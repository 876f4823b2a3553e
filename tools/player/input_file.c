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
    if (value) g_strchug(value);
    g_strchomp(word);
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

/* Commas and quotes count as spaces, but for a comma within a number, and none parts `lx = 3`. */
static GStrv split_words(const char *line)
{
    g_autofree char *text = g_strndup(line, strcspn(line, "#"));
    if (strstr(text, "//")) *strstr(text, "//") = '\0';
    for (char *at = text; *at; at++)
        if (*at == '"' || (*at == ',' && !g_ascii_isdigit(at[1]))) *at = ' ';
    return g_regex_split_simple("(?<![\\s=])\\s++(?!=)", g_strstrip(text), 0, 0);
}

static bool check_given_once(GStrv words, GError **error)
{
    for (; *words; words++) {
        const gsize length = strcspn(*words, "= \t");
        for (char **later = words + 1; strchr(*words, '=') && *later; later++)
            if (strcspn(*later, "= \t") == length && !g_ascii_strncasecmp(*words, *later, length))
                return gbx_set_error(error, "%.*s is given twice; remove one", (int)length, *words);
    }
    return true;
}

static bool read_line(const char *line, guint number, GArray *changes, GError **error)
{
    g_auto(GStrv) words = split_words(line);
    if (!*words || !**words) return true;
    if (!check_given_once(words, error)) return false;
    guint64 frame;
    if (!g_ascii_string_to_unsigned(words[0], 10, 0, G_MAXINT32, &frame, NULL))
        return gbx_set_error(
            error, "a line starts with a frame number, as in \"30 p1 up cross\", not with \"%s\"",
            words[0]);
    int port = words[1] ? gbx_find_name((const char *[]){"p1", "p2", NULL}, words[1]) : -1;
    if (port < 0) return gbx_set_error(error, "after the frame comes the port, p1 or p2");
    gbx_input_change change = {(guint)frame, (guint)port, GBX_NOTHING_HELD, false, number};
    for (char **word = words + 2; *word; word++)
        if (!read_word(*word, &change, error)) return false;
    g_array_append_val(changes, change);
    return true;
}

static int by_frame(gconstpointer a, gconstpointer b)
{
    return (int)((const gbx_input_change *)a)->frame - (int)((const gbx_input_change *)b)->frame;
}

static void warn_of_replaced_lines(const char *path, const GArray *changes, gbx_report *report)
{
    const gbx_input_change *last[GBX_PORT_COUNT] = {0};
    for (guint i = 0; i < changes->len; i++) {
        const gbx_input_change *change = &g_array_index(changes, gbx_input_change, i),
                               *earlier = last[change->port];
        if (earlier && earlier->frame == change->frame &&
            earlier->held.buttons & ~change->held.buttons)
            gbx_report_add(report, GBX_WARNING,
                           "%s:%u: this lets go of line %u's buttons in the same frame; to hold "
                           "both, write them on one line",
                           path, change->line, earlier->line);
        last[change->port] = change;
    }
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
        if (read_line(lines[i], i + 1, changes, &error)) continue;
        gbx_report_add(report, GBX_PROBLEM, "%s:%u: %s", path, i + 1, error->message);
        g_clear_error(&error);
    }
    g_array_sort(changes, by_frame);
    warn_of_replaced_lines(path, changes, report);
    return report->problem_count == problems ? g_steal_pointer(&changes) : NULL;
}
