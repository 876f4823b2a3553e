#include "tools/base/json_edit.h"

#include <string.h>

#include "tools/base/json_writer.h"

static bool is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

static const char *line_end_of(const char *text)
{
    const char *end = text + strcspn(text, "\r\n");
    return *end != '\r' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
}

static gsize before_spaces(const char *text, gsize at)
{
    while (at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t')) at--;
    return at;
}

static gsize after_spaces(const char *text, gsize at)
{
    return at + strspn(text + at, " \t");
}

static bool starts_line(const char *text, gsize at)
{
    at = before_spaces(text, at);
    return at > 0 && is_line_end(text[at - 1]);
}

static char *indentation_at(const char *text, gsize at)
{
    while (at > 0 && !is_line_end(text[at - 1])) at--;
    return g_strndup(text + at, after_spaces(text, at) - at);
}

/* What starts a line that is indented like the one at `at`. */
static char *line_break_like(const char *text, gsize at)
{
    g_autofree char *indentation = indentation_at(text, at);
    return g_strconcat(line_end_of(text), indentation, NULL);
}

static void put(GString *text, gsize at, const char *lines, const char *line_break)
{
    g_autoptr(GString) broken = g_string_new(lines);
    g_string_replace(broken, "\n", line_break, 0);
    g_string_insert(text, (gssize)at, broken->str);
}

static void erase(GString *text, gsize start, gsize end)
{
    g_string_erase(text, (gssize)start, (gssize)(end - start));
}

static void replace(GString *text, const gbx_json *old, const char *source, const gbx_json *wanted)
{
    if (old->type == wanted->type && old->type == GBX_JSON_ARRAY &&
        gbx_json_length(old) == gbx_json_length(wanted)) {
        for (guint i = gbx_json_length(old); i-- > 0;)
            replace(text, gbx_json_at(old, i), source, gbx_json_at(wanted, i));
        return;
    }
    if (old->type == wanted->type && !old->children && old->number == wanted->number &&
        g_strcmp0(old->string, wanted->string) == 0)
        return;
    g_autofree char *line_break = line_break_like(text->str, old->start),
                    *value = g_strndup(source + wanted->start, wanted->end - wanted->start);
    erase(text, old->start, old->end);
    put(text, old->start, value, line_break);
}

void gbx_json_edit_replace(GString *text, const gbx_json *json, const char *value)
{
    g_autoptr(gbx_json) parsed = gbx_json_parse(value, NULL);
    g_return_if_fail(parsed);
    replace(text, json, value, parsed);
}

/* Each of these returns where the item starts. */

static gsize insert_alone(GString *text, const gbx_json *container, const char *item)
{
    const gsize inside = container->start + 1;
    g_autofree char *outer = line_break_like(text->str, container->start);
    g_autofree char *inner = g_strconcat(outer, strchr(outer, '\t') ? "\t" : "  ", NULL);
    const bool has_lines = strcspn(text->str + inside, "\r\n") < container->end - inside,
               own_line = has_lines || strchr(item, '\n');
    const char *padding = container->type == GBX_JSON_OBJECT ? " " : "";
    if (own_line ? !has_lines : text->str[inside] != ' ')
        g_string_insert(text, (gssize)inside, own_line ? outer : padding);
    put(text, inside, item, inner);
    g_string_insert(text, (gssize)inside, own_line ? inner : padding);
    return inside + strlen(own_line ? inner : padding);
}

static gsize insert_before(GString *text, const gbx_json *next, const char *item)
{
    g_autofree char *line_break = line_break_like(text->str, next->from);
    g_autofree char *lines =
        g_strconcat(item, starts_line(text->str, next->from) ? ",\n" : ", ", NULL);
    put(text, next->from, lines, line_break);
    return next->from;
}

/* A comment at the end of a line stays with what it is about. */
static gsize past_remark(const char *text, gsize at)
{
    gsize next = after_spaces(text, at);
    return g_str_has_prefix(text + next, "//") ? next + strcspn(text + next, "\r\n") : at;
}

static gsize insert_after(GString *text, const gbx_json *previous, const char *item)
{
    gsize comma = gbx_json_skip_blanks(text->str, previous->end);
    const bool had_comma = text->str[comma] == ',';
    if (!had_comma) g_string_insert_c(text, (gssize)(comma = previous->end), ',');
    const gsize past = past_remark(text->str, comma + 1);
    const bool own_line = starts_line(text->str, previous->from) &&
                          (!had_comma || is_line_end(text->str[after_spaces(text->str, past)]));
    const gsize at = own_line ? past : comma + 1;
    g_autofree char *line_break = line_break_like(text->str, previous->from);
    g_autofree char *lines = g_strconcat(own_line ? "\n" : " ", item, had_comma ? "," : "", NULL);
    put(text, at, lines, line_break);
    return at + (own_line ? strlen(line_break) : 1);
}

gsize gbx_json_edit_insert(GString *text, const gbx_json *container, guint index, const char *key,
                           const char *value)
{
    g_autofree char *quoted = key ? gbx_json_quote(key) : NULL;
    g_autofree char *item = key ? g_strconcat(quoted, ": ", value, NULL) : g_strdup(value);
    const guint count = gbx_json_length(container);
    gsize start = count == 0 ? insert_alone(text, container, item)
                  : index == 0
                      ? insert_before(text, gbx_json_at(container, 0), item)
                      : insert_after(text, gbx_json_at(container, MIN(index, count) - 1), item);
    return start + strlen(item) - strlen(value);
}

/* Not over a line that may end in a comment, which would swallow what follows. */
static gsize before_blanks(const char *text, gsize at, gsize limit)
{
    return limit + strspn(text + limit, " \t\r\n") >= at ? limit : before_spaces(text, at);
}

void gbx_json_edit_remove(GString *text, const gbx_json *container, const gbx_json *child)
{
    guint index = 0;
    g_ptr_array_find(container->children, child, &index);
    const gsize comma = gbx_json_skip_blanks(text->str, child->end),
                opener =
                    index ? gbx_json_skip_blanks(text->str, gbx_json_at(container, index - 1)->end)
                          : container->start;
    const bool has_comma = text->str[comma] == ',';
    if (has_comma) erase(text, comma, comma + 1);
    const gsize after = after_spaces(text->str, child->end);
    const bool ends_line = is_line_end(text->str[after]);
    if (ends_line && starts_line(text->str, child->from))
        erase(text, before_spaces(text->str, child->from),
              after + strlen(line_end_of(text->str + after)));
    else if (has_comma && !ends_line)
        erase(text, child->from, after);
    else
        erase(text, before_blanks(text->str, child->from, opener + 1), child->end);
    if (!has_comma && index) erase(text, opener, opener + 1);
}

static char *nested(const char *const *path, const char *value)
{
    if (!*path) return g_strdup(value);
    g_autofree char *key = gbx_json_quote(*path), *inner = nested(path + 1, value);
    return g_strdup_printf("{ %s: %s }", key, inner);
}

static guint place_for(const gbx_json *object, const char *key, const char *const *order)
{
    if (!order || !g_strv_contains(order, key)) return gbx_json_length(object);
    guint place = 0, index;
    for (; !g_str_equal(*order, key); order++)
        if (g_ptr_array_find(object->children, gbx_json_member(object, *order), &index))
            place = MAX(place, index + 1);
    return place;
}

void gbx_json_edit_set(GString *text, gsize at, const char *const *path, const char *value,
                       const char *const *order)
{
    g_autoptr(gbx_json) top = gbx_json_parse_at(text->str, at);
    g_return_if_fail(top);
    const gbx_json *json = top, *container = NULL;
    for (; *path && gbx_json_member(json, *path); path++) {
        container = json;
        json = gbx_json_member(json, *path);
    }
    if (!value) {
        if (!*path && container) gbx_json_edit_remove(text, container, json);
        return;
    }
    const bool adds = *path && json->type == GBX_JSON_OBJECT;
    g_autofree char *rest = nested(path + adds, value);
    if (adds)
        gbx_json_edit_insert(text, json, place_for(json, *path, order), *path, rest);
    else
        gbx_json_edit_replace(text, json, rest);
}

char *gbx_json_edit_copy(const char *text, const gbx_json *json)
{
    GString *copy = g_string_new_len(text + json->start, (gssize)(json->end - json->start));
    g_autofree char *indentation = indentation_at(text, json->start);
    g_autofree char *indented = g_strconcat("\n", indentation, NULL);
    g_string_replace(copy, "\r\n", "\n", 0);
    g_string_replace(copy, "\r", "\n", 0);
    g_string_replace(copy, indented, "\n", 0);
    return g_string_free(copy, FALSE);
}

const gbx_json *gbx_json_find(const gbx_json *json, const char *const *path)
{
    for (; *path; path++) json = gbx_json_member(json, *path);
    return json;
}
