#include "tools/project/reader.h"

#include <greybox/types.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/image.h"
#include "tools/base/text.h"

enum { LARGEST_MIB = 16 };

bool gbx_reader_fail(const gbx_reader *reader, const gbx_json *json, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = json->line ? g_strdup_printf(" (line %d)", json->line) : g_strdup("");
    gbx_report_add(reader->report, GBX_PROBLEM, "%s: %s%s%s%s", reader->file,
                   reader->place ? reader->place : "", reader->place ? ": " : "", message, line);
    return false;
}

static char *describe(const gbx_json *json)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    switch (json->type) {
    case GBX_JSON_BOOLEAN: return g_strdup(json->number != 0 ? "true" : "false");
    case GBX_JSON_NUMBER:
        return g_strdup(g_ascii_formatd(digits, sizeof digits, "%.10g", json->number));
    case GBX_JSON_STRING: return g_strdup_printf("\"%s\"", json->string);
    case GBX_JSON_ARRAY: return g_strdup_printf("a list of %u", gbx_json_length(json));
    case GBX_JSON_OBJECT: return g_strdup("an object");
    default: return g_strdup("null");
    }
}

char *gbx_reader_label(const gbx_reader *reader, const gbx_json *json)
{
    if (!json->key) return g_strdup(reader->owner ? reader->owner : "this");
    return reader->owner ? g_strdup_printf("%s.%s", reader->owner, json->key)
                         : g_strdup_printf("\"%s\"", json->key);
}

bool gbx_reader_expected(const gbx_reader *reader, const gbx_json *json, const char *expected)
{
    g_autofree char *name = gbx_reader_label(reader, json), *actual = describe(json);
    return gbx_reader_fail(reader, json, "%s must be %s, not %s", name, expected, actual);
}

gbx_json *gbx_reader_open(const gbx_reader *reader, const char *path, int newest_format)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = gbx_text_read(path, &error);
    if (text && strlen(text) > LARGEST_MIB << 20) {
        gbx_report_add(reader->report, GBX_PROBLEM, "%s: it is larger than %d MiB; split it",
                       reader->file, LARGEST_MIB);
        return NULL;
    }
    g_autoptr(gbx_json) json = text ? gbx_json_parse(text, &error) : NULL;
    if (!json) {
        gbx_report_add(reader->report, GBX_PROBLEM, "%s:%s%s", reader->file, text ? "" : " ",
                       error->message);
        return NULL;
    }
    gint32 format = 1;
    const gbx_json *stated = gbx_json_member(json, "format");
    if (json->type != GBX_JSON_OBJECT && !gbx_reader_expected(reader, json, "an object, in { }"))
        return NULL;
    if (gbx_read_integer(reader, stated, 1, G_MAXINT32, &format) && format > newest_format) {
        gbx_reader_fail(reader, stated,
                        "it has format %d, and this Greybox reads up to %d; update Greybox", format,
                        newest_format);
        return NULL;
    }
    return g_steal_pointer(&json);
}

static bool is_for_text_editors(const gbx_json *object, const gbx_json *member)
{
    return !object->key && g_str_equal(member->key, "$schema");
}

bool gbx_read_object(const gbx_reader *reader, const gbx_json *json, const char *const *keys)
{
    if (!json || gbx_report_is_full(reader->report)) return false;
    if (json->type != GBX_JSON_OBJECT)
        return gbx_reader_expected(reader, json, "an object, in { }");
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < gbx_json_length(json) && !gbx_report_is_full(reader->report); i++) {
        const gbx_json *member = gbx_json_at(json, i);
        g_autofree char *key = gbx_name_key(member->key);
        const gbx_json *first = g_hash_table_lookup(seen, key);
        if (!first) g_hash_table_insert(seen, g_steal_pointer(&key), (gpointer)member);
        if (first) {
            gbx_reader_fail(reader, member, "\"%s\" is given twice, first on line %d; remove one",
                            member->key, first->line);
        } else if (keys && !is_for_text_editors(json, member) &&
                   gbx_find_name(keys, member->key) < 0) {
            g_autofree char *advice = gbx_advice(member->key, keys);
            gbx_reader_fail(reader, member, "there is no key \"%s\"%s%s; %s", member->key,
                            json->key ? " in " : "", json->key ? json->key : "", advice);
        }
    }
    return true;
}

bool gbx_read_list(const gbx_reader *reader, const gbx_json *json)
{
    return json &&
           (json->type == GBX_JSON_ARRAY || gbx_reader_expected(reader, json, "a list, in [ ]"));
}

bool gbx_read_string(const gbx_reader *reader, const gbx_json *json, const char **text)
{
    if (!json) return false;
    if (json->type != GBX_JSON_STRING) return gbx_reader_expected(reader, json, "text, in quotes");
    *text = json->string;
    return true;
}

bool gbx_read_boolean(const gbx_reader *reader, const gbx_json *json, bool *value)
{
    if (!json) return false;
    double number;
    if (json->type != GBX_JSON_BOOLEAN &&
        !(gbx_json_number(json, &number) && (number == 0 || number == 1)) &&
        !(json->string && gbx_find_name(GBX_NAMES("false", "true"), json->string) >= 0))
        return gbx_reader_expected(reader, json, "true or false");
    *value = json->number != 0;
    return true;
}

static double to_three_places(double limit)
{
    return round(limit * 1000) / 1000 + 0.0; /* the sum turns -0 into 0 */
}

static bool expected_range(const gbx_reader *reader, const gbx_json *json, const char *what,
                           double min, double max)
{
    char low[G_ASCII_DTOSTR_BUF_SIZE], high[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *expected = g_strdup_printf(
        "%s from %s to %s", what, g_ascii_formatd(low, sizeof low, "%.10g", to_three_places(min)),
        g_ascii_formatd(high, sizeof high, "%.10g", to_three_places(max)));
    return gbx_reader_expected(reader, json, expected);
}

bool gbx_read_number(const gbx_reader *reader, const gbx_json *json, double min, double max,
                     double *value)
{
    double number;
    if (!json) return false;
    if (!gbx_json_number(json, &number)) return gbx_reader_expected(reader, json, "a number");
    if (number < min || number > max) return expected_range(reader, json, "a number", min, max);
    *value = number;
    return true;
}

bool gbx_read_integer(const gbx_reader *reader, const gbx_json *json, gint32 min, gint32 max,
                      gint32 *value)
{
    double number;
    if (!json) return false;
    if (!gbx_json_number(json, &number) || number != floor(number))
        return gbx_reader_expected(reader, json, "a whole number");
    if (number < min || number > max)
        return expected_range(reader, json, "a whole number", min, max);
    *value = (gint32)number;
    return true;
}

bool gbx_read_fixed(const gbx_reader *reader, const gbx_json *json, gint32 min, gint32 max,
                    gint32 *value)
{
    /* A limit such as 0.1 was rounded on its way into the schema. */
    double number = 0;
    if (!gbx_read_number(reader, json, (min - 0.5) / GBX_ONE, (max + 0.5) / GBX_ONE, &number))
        return false;
    *value = (gint32)CLAMP(round(number * GBX_ONE), min, max);
    return true;
}

typedef struct {
    guint count;
    const char *expected;
    bool (*read)(const gbx_reader *, const gbx_json *, gint32 min, gint32 max, gint32 *);
} list_shape;

static bool read_numbers(const gbx_reader *reader, const gbx_json *json, list_shape shape,
                         gint32 min, gint32 max, gint32 *parts)
{
    if (!json) return false;
    if (json->type != GBX_JSON_ARRAY || gbx_json_length(json) != shape.count)
        return gbx_reader_expected(reader, json, shape.expected);
    g_autofree char *name = gbx_reader_label(reader, json),
                    *each = g_strconcat("each number of ", name, NULL);
    gbx_reader inner = *reader;
    inner.owner = each;
    for (guint i = 0; i < shape.count; i++)
        if (!shape.read(&inner, gbx_json_at(json, i), min, max, &parts[i])) return false;
    return true;
}

bool gbx_read_vector(const gbx_reader *reader, const gbx_json *json, gint32 min, gint32 max,
                     gbx_vec3 *value)
{
    const list_shape shape = {3, "three numbers, as [x, y, z]", gbx_read_fixed};
    gint32 parts[3] = {0};
    if (!read_numbers(reader, json, shape, min, max, parts)) return false;
    *value = (gbx_vec3){parts[0], parts[1], parts[2]};
    return true;
}

bool gbx_read_pair(const gbx_reader *reader, const gbx_json *json, gint32 min, gint32 max,
                   gbx_vec2 *value)
{
    const list_shape shape = {2, "two numbers, as [x, y]", gbx_read_fixed};
    gint32 parts[2] = {0};
    if (!read_numbers(reader, json, shape, min, max, parts)) return false;
    *value = (gbx_vec2){parts[0], parts[1]};
    return true;
}

bool gbx_read_region(const gbx_reader *reader, const gbx_json *json, gbx_region *value)
{
    const list_shape shape = {4, "four whole numbers, as [x, y, width, height]", gbx_read_integer};
    gint32 parts[4] = {0};
    if (!read_numbers(reader, json, shape, 0, GBX_MAX_IMAGE_SIZE, parts)) return false;
    *value =
        (gbx_region){(int16_t)parts[0], (int16_t)parts[1], (int16_t)parts[2], (int16_t)parts[3]};
    return true;
}

static bool parse_color(const gbx_json *json, guint8 parts[3])
{
    const char *text = json->string;
    if (text && text[0] == '#' && strlen(text) == 7 &&
        strspn(text + 1, "0123456789abcdefABCDEF") == 6) {
        for (int i = 0; i < 3; i++)
            parts[i] = (guint8)(g_ascii_xdigit_value(text[1 + 2 * i]) << 4 |
                                g_ascii_xdigit_value(text[2 + 2 * i]));
        return true;
    }
    if (json->type != GBX_JSON_ARRAY || gbx_json_length(json) != 3) return false;
    for (guint i = 0; i < 3; i++) {
        double part;
        /* A fraction below one is most likely meant on a scale from 0 to 1. */
        if (!gbx_json_number(gbx_json_at(json, i), &part) || part < 0 || part > 255 ||
            (part > 0 && part < 1))
            return false;
        parts[i] = (guint8)round(part);
    }
    return true;
}

bool gbx_read_color(const gbx_reader *reader, const gbx_json *json, gbx_color *value)
{
    guint8 parts[3];
    if (!json) return false;
    if (!parse_color(json, parts)) {
        g_autofree char *name = gbx_reader_label(reader, json);
        return gbx_reader_fail(
            reader, json,
            "%s must be a colour: [r, g, b] in whole numbers from 0 to 255, or \"#rrggbb\"", name);
    }
    value->r = parts[0];
    value->g = parts[1];
    value->b = parts[2];
    return true;
}

bool gbx_read_choice(const gbx_reader *reader, const gbx_json *json, const char *const *choices,
                     int *index)
{
    if (!json) return false;
    g_autofree char *typed = json->string ? g_strstrip(g_strdup(json->string)) : describe(json);
    const int found = gbx_find_name(choices, typed);
    if (found >= 0) {
        *index = found;
        return true;
    }
    g_autofree char *name = gbx_reader_label(reader, json), *actual = describe(json);
    /* Numbers that differ by one digit are no slip of the hand. */
    g_autofree char *advice = gbx_advice(json->string, choices);
    return gbx_reader_fail(reader, json, "%s cannot be %s; %s", name, actual, advice);
}

bool gbx_read_listed_number(const gbx_reader *reader, const gbx_json *json,
                            const char *const *choices, gint32 *number)
{
    int index = 0;
    if (!gbx_read_choice(reader, json, choices, &index)) return false;
    *number = (gint32)strtol(choices[index], NULL, 10);
    return true;
}
