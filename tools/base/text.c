#include "tools/base/text.h"

#include <math.h>
#include <string.h>

#include "tools/base/files.h"

static const char byte_order_mark[] = "\xEF\xBB\xBF";

static const char *encoding_of(const guint8 *data, gsize size)
{
    if (size >= 2 && ((data[0] == 0xFF && data[1] == 0xFE) || (data[0] && !data[1])))
        return "UTF-16LE";
    if (size >= 2 && ((data[0] == 0xFE && data[1] == 0xFF) || (!data[0] && data[1])))
        return "UTF-16BE";
    return g_utf8_validate_len((const char *)data, size, NULL) ? "UTF-8" : "WINDOWS-1252";
}

char *gbx_text_decode(GBytes *bytes, GError **error)
{
    gsize size, length = 0;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    if (size == 0) return g_strdup("");
    g_autofree char *text = g_convert((const char *)data, (gssize)size, "UTF-8",
                                      encoding_of(data, size), NULL, &length, NULL);
    if (!text || strlen(text) != length) {
        gbx_set_error(error, "this is not a text file; save it as UTF-8");
        return NULL;
    }
    return g_strdup(text + (g_str_has_prefix(text, byte_order_mark) ? strlen(byte_order_mark) : 0));
}

char *gbx_text_read(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = gbx_file_read(path, error);
    return bytes ? gbx_text_decode(bytes, error) : NULL;
}

GBytes *gbx_text_encode(const char *text, GBytes *like)
{
    gsize size, length;
    const guint8 *data = g_bytes_get_data(like, &size);
    const char *encoding = size ? encoding_of(data, size) : "UTF-8";
    g_autofree char *old =
        size ? g_convert((const char *)data, (gssize)size, "UTF-8", encoding, NULL, NULL, NULL)
             : NULL;
    g_autofree char *marked = g_strconcat(
        old && g_str_has_prefix(old, byte_order_mark) ? byte_order_mark : "", text, NULL);
    char *encoded = g_convert(marked, -1, encoding, "UTF-8", NULL, &length, NULL);
    return encoded ? g_bytes_new_take(encoded, length) : g_bytes_new(text, strlen(text));
}

char *gbx_name_key(const char *name)
{
    if (g_str_is_ascii(name)) return g_ascii_strdown(name, -1);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *lower = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_NFC);
}

bool gbx_same_name(const char *a, const char *b)
{
    if (g_str_is_ascii(a) && g_str_is_ascii(b)) return g_ascii_strcasecmp(a, b) == 0;
    g_autofree char *left = gbx_name_key(a), *right = gbx_name_key(b);
    return g_str_equal(left, right);
}

int gbx_find_name(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (gbx_same_name(names[i], name)) return i;
    return -1;
}

enum { LONGEST_COMPARED = 63 };

/* Letters to insert, remove, change or swap. */
static int edit_distance(const char *a, const char *b)
{
    /* Paths share long beginnings and ends, which add nothing. */
    for (; *a && *a == *b; a++) b++;
    int rows = (int)strlen(a), columns = (int)strlen(b);
    for (; rows && columns && a[rows - 1] == b[columns - 1]; rows--) columns--;
    if (rows > LONGEST_COMPARED || columns > LONGEST_COMPARED) return G_MAXINT;
    guint8 cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            cost[i][j] = (guint8)(i + j);
            if (i == 0 || j == 0) continue;
            cost[i][j] = (guint8)MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1,
                                     cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = (guint8)MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *gbx_nearest_name(const char *typed, const char *const *options)
{
    g_autofree char *wanted = gbx_name_key(typed);
    const char *nearest = NULL;
    int least = strlen(wanted) <= 4 ? 2 : 3;
    for (; *options; options++) {
        g_autofree char *option = gbx_name_key(*options);
        int distance = edit_distance(wanted, option);
        if (distance < least) {
            least = distance;
            nearest = *options;
        }
    }
    return nearest;
}

char *gbx_advice(const char *typed, const char *const *options)
{
    enum { MOST_LISTED = 16 };
    const char *nearest = typed ? gbx_nearest_name(typed, options) : NULL;
    if (nearest) return g_strdup_printf("did you mean \"%s\"?", nearest);
    if (!*options) return g_strdup("there are none");
    GString *advice = g_string_new("choose from ");
    for (int i = 0; options[i] && i <= MOST_LISTED; i++)
        g_string_append_printf(advice, "%s%s", i ? ", " : "", i < MOST_LISTED ? options[i] : "...");
    return g_string_free(advice, FALSE);
}

bool gbx_parse_number(const char *text, double *number)
{
    char *end;
    *number = g_ascii_strtod(text, &end);
    if (end == text) return false;
    while (g_ascii_isspace(*end)) end++;
    return *end == '\0' && isfinite(*number);
}

char *gbx_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (!g_unichar_iscntrl(character) || *at == '\n' || *at == '\t')
            g_string_append_unichar(printable, character);
        else if (*at == '\b' || *at == '\f' || *at == '\r')
            g_string_append(printable, *at == '\b' ? "\\b" : *at == '\f' ? "\\f" : "\\r");
        else
            g_string_append_printf(printable, "\\u%04x", character);
    }
    return g_string_free(printable, FALSE);
}

int gbx_compare_texts(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}
