#include "tools/base/json_writer.h"

#include <string.h>

static void put_quoted(GString *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_c(out, '"');
    for (const char *at = valid; *at; at++) {
        if (*at == '"' || *at == '\\') g_string_append_c(out, '\\');
        if ((guchar)*at < ' ')
            g_string_append_printf(out, "\\u%04x", *at);
        else
            g_string_append_c(out, *at);
    }
    g_string_append_c(out, '"');
}

static GString *start_value(GString *out, const char *key)
{
    if (out->len && !strchr("{[", out->str[out->len - 1])) g_string_append(out, ", ");
    if (!key) return out;
    put_quoted(out, key);
    return g_string_append(out, ": ");
}

void gbx_json_open_object(GString *out, const char *key)
{
    g_string_append(start_value(out, key), "{");
}

void gbx_json_close_object(GString *out)
{
    g_string_append(out, "}");
}

void gbx_json_open_array(GString *out, const char *key)
{
    g_string_append(start_value(out, key), "[");
}

void gbx_json_close_array(GString *out)
{
    g_string_append(out, "]");
}

void gbx_json_put_string(GString *out, const char *key, const char *text)
{
    put_quoted(start_value(out, key), text);
}

void gbx_json_put_boolean(GString *out, const char *key, bool value)
{
    g_string_append(start_value(out, key), value ? "true" : "false");
}

void gbx_json_put_null(GString *out, const char *key)
{
    g_string_append(start_value(out, key), "null");
}

void gbx_json_put_integer(GString *out, const char *key, gint64 value)
{
    g_string_append_printf(start_value(out, key), "%" G_GINT64_FORMAT, value);
}

void gbx_json_put_number(GString *out, const char *key, double value, int decimals)
{
    char format[8], text[G_ASCII_DTOSTR_BUF_SIZE + 32];
    g_snprintf(format, sizeof format, "%%.%df", MAX(decimals, 1));
    size_t length = strlen(g_ascii_formatd(text, sizeof text, format, value));
    while (text[length - 1] == '0') length--;
    text[text[length - 1] == '.' ? length - 1 : length] = '\0';
    g_string_append(start_value(out, key), g_str_equal(text, "-0") ? "0" : text);
}

void gbx_json_put_numbers(GString *out, const char *key, const double *parts, guint count,
                          int decimals)
{
    gbx_json_open_array(out, key);
    for (guint i = 0; i < count; i++) gbx_json_put_number(out, NULL, parts[i], decimals);
    gbx_json_close_array(out);
}

void gbx_json_put_vector(GString *out, const char *key, const double parts[3], int decimals)
{
    gbx_json_put_numbers(out, key, parts, 3, decimals);
}

char *gbx_json_quote(const char *text)
{
    GString *out = g_string_new(NULL);
    put_quoted(out, text);
    return g_string_free(out, FALSE);
}
