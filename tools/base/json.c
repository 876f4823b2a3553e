#include "tools/base/json.h"

#include <string.h>

#include "tools/base/text.h"

enum { DEEPEST = 200 };

typedef struct {
    const char *text, *at;
    const char *counted_to, *line_start; /* `line` is right up to `counted_to` */
    int line;
    GError **error;
} parser;

static int current_line(parser *p)
{
    for (; p->counted_to < p->at; p->counted_to++) {
        if (p->counted_to[0] != '\n' && (p->counted_to[0] != '\r' || p->counted_to[1] == '\n'))
            continue;
        p->line++;
        p->line_start = p->counted_to + 1;
    }
    return p->line;
}

static bool fail(parser *p, const char *message)
{
    int line = current_line(p);
    const char *hint = "";
    if (!*p->at) hint = ", but the file ends here";
    if (*p->at == '\'' || g_str_has_prefix(p->at, "“") || g_str_has_prefix(p->at, "”"))
        hint = "; JSON needs plain double quotes";
    return gbx_set_error(p->error, "%d:%ld: %s%s", line,
                         g_utf8_pointer_to_offset(p->line_start, p->at) + 1, message, hint);
}

static bool skip_blanks(parser *p)
{
    for (;;) {
        if (g_unichar_isspace(g_utf8_get_char(p->at))) {
            p->at = g_utf8_next_char(p->at);
        } else if (p->at[0] == '/' && p->at[1] == '/') {
            p->at += strcspn(p->at, "\r\n");
        } else if (p->at[0] == '/' && p->at[1] == '*') {
            const char *end = strstr(p->at + 2, "*/");
            if (!end) return fail(p, "this comment is never closed");
            p->at = end + 2;
        } else {
            return true;
        }
    }
}

static bool read_code_unit(parser *p, gunichar *unit)
{
    *unit = 0;
    if (p->at[0] != '\\' || p->at[1] != 'u') return false;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(p->at[i])) return false;
        *unit = *unit << 4 | (gunichar)g_ascii_xdigit_value(p->at[i]);
    }
    p->at += 6;
    return true;
}

static bool read_escape(parser *p, GString *string)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = p->at[1] ? strchr(letters, p->at[1]) : NULL;
    if (letter) {
        g_string_append_c(string, meanings[letter - letters]);
        p->at += 2;
        return true;
    }
    gunichar character, low;
    if (!read_code_unit(p, &character))
        return fail(p, "this backslash starts no escape; in a path, write / or \\\\");
    if (character >> 10 == 0xD800 >> 10 && read_code_unit(p, &low) && low >> 10 == 0xDC00 >> 10)
        character = 0x10000 + ((character & 0x3FF) << 10 | (low & 0x3FF));
    if (character == 0 || !g_unichar_validate(character))
        return fail(p, "the escape before this is no character");
    g_string_append_unichar(string, character);
    return true;
}

static char *read_string(parser *p)
{
    g_autoptr(GString) string = g_string_new(NULL);
    for (p->at++; *p->at != '"';) {
        if (!*p->at || *p->at == '\n' || *p->at == '\r') {
            fail(p, "expected the \" that closes the text");
            return NULL;
        }
        if (*p->at != '\\')
            g_string_append_c(string, *p->at++);
        else if (!read_escape(p, string))
            return NULL;
    }
    p->at++;
    return g_string_free(g_steal_pointer(&string), FALSE);
}

static bool read_word(parser *p, gbx_json *json)
{
    size_t length = 0;
    while (g_ascii_isalnum(p->at[length]) || (p->at[length] && strchr("+-.", p->at[length])))
        length++;
    g_autofree char *word = g_strndup(p->at, length);
    if (gbx_same_name(word, "true") || gbx_same_name(word, "false")) {
        json->type = GBX_JSON_BOOLEAN;
        json->number = gbx_same_name(word, "true");
    } else if (gbx_parse_number(word, &json->number)) {
        json->type = GBX_JSON_NUMBER;
    } else if (!gbx_same_name(word, "null")) {
        return fail(p, "expected a value: a number, text in quotes, true, false, [...] or {...}");
    }
    p->at += length;
    return true;
}

static gbx_json *read_value(parser *p, int depth);

static char *read_key(parser *p)
{
    if (*p->at != '"') {
        fail(p, "expected a key in double quotes");
        return NULL;
    }
    g_autofree char *key = read_string(p);
    if (!key || !skip_blanks(p) || (*p->at != ':' && !fail(p, "expected a colon after the key")))
        return NULL;
    p->at++;
    return g_steal_pointer(&key);
}

static bool read_children(parser *p, gbx_json *json, int depth)
{
    bool is_object = *p->at == '{';
    char closer = is_object ? '}' : ']';
    if (depth == DEEPEST) return fail(p, "values are nested too deeply");
    json->type = is_object ? GBX_JSON_OBJECT : GBX_JSON_ARRAY;
    json->children = g_ptr_array_new_with_free_func((GDestroyNotify)gbx_json_free);
    for (p->at++;;) {
        if (!skip_blanks(p)) return false;
        if (*p->at == closer) break;
        const gsize from = (gsize)(p->at - p->text);
        g_autofree char *key = is_object ? read_key(p) : NULL;
        gbx_json *child = is_object && !key ? NULL : read_value(p, depth + 1);
        if (!child) return false;
        child->from = from;
        child->key = g_steal_pointer(&key);
        g_ptr_array_add(json->children, child);
        if (!skip_blanks(p)) return false;
        if (*p->at == closer) break;
        if (*p->at != ',')
            return fail(p, is_object ? "expected a comma or }" : "expected a comma or ]");
        p->at++;
    }
    p->at++;
    return true;
}

static gbx_json *read_value(parser *p, int depth)
{
    if (!skip_blanks(p)) return NULL;
    g_autoptr(gbx_json) json = g_new0(gbx_json, 1);
    json->line = current_line(p);
    json->from = json->start = (gsize)(p->at - p->text);
    if (*p->at == '"') {
        char *text = read_string(p);
        if (!text) return NULL;
        gbx_json_take_string(json, text);
    } else if (!(*p->at == '{' || *p->at == '[' ? read_children(p, json, depth)
                                                : read_word(p, json))) {
        return NULL;
    }
    json->end = (gsize)(p->at - p->text);
    return g_steal_pointer(&json);
}

gbx_json *gbx_json_parse(const char *text, GError **error)
{
    parser p = {text, text, text, text, 1, error};
    g_autoptr(gbx_json) json = read_value(&p, 0);
    if (!json || !skip_blanks(&p) ||
        (*p.at && !fail(&p, "expected nothing more; is there a } or ] too many?")))
        return NULL;
    return g_steal_pointer(&json);
}

gbx_json *gbx_json_parse_at(const char *text, gsize at)
{
    return read_value(&(parser){text, text + at, text + at, text + at, 1, NULL}, 0);
}

gsize gbx_json_skip_blanks(const char *text, gsize at)
{
    parser p = {text, text + at, text + at, text + at, 1, NULL};
    skip_blanks(&p);
    return (gsize)(p.at - text);
}

void gbx_json_free(gbx_json *json)
{
    g_free(json->key);
    g_free(json->string);
    if (json->children) g_ptr_array_unref(json->children);
    g_free(json);
}

guint gbx_json_length(const gbx_json *json)
{
    return json && json->children ? json->children->len : 0;
}

const gbx_json *gbx_json_at(const gbx_json *json, guint index)
{
    return index < gbx_json_length(json) ? json->children->pdata[index] : NULL;
}

const gbx_json *gbx_json_member(const gbx_json *object, const char *key)
{
    for (guint i = 0; i < gbx_json_length(object); i++) {
        const gbx_json *member = gbx_json_at(object, i);
        if (member->key && gbx_same_name(member->key, key)) return member;
    }
    return NULL;
}

void gbx_json_take_string(gbx_json *json, char *text)
{
    json->type = GBX_JSON_STRING;
    json->string = text;
    if (!gbx_parse_number(text, &json->number))
        json->number = g_ascii_strcasecmp(text, "true") == 0;
}

bool gbx_json_number(const gbx_json *json, double *number)
{
    *number = json->number;
    return json->type == GBX_JSON_NUMBER ||
           (json->string && gbx_parse_number(json->string, number));
}
