/* assimp skips an indented line and a last line with no end, keeps the spaces and quotes around a
 * name, and reads "1,5" or "1.5x" as some number. So each line is checked and tidied first. */
#include <string.h>

#include "tools/base/error.h"
#include "tools/base/files.h"
#include "tools/base/text.h"
#include "tools/import/child/reading.h"

/* The last line of ZBrush's files is a zero byte. Earlier ones are halves of UTF-16 letters. */
static char *read_text(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = gbx_file_read(path, error);
    if (!bytes) return NULL;
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    const char *zero = size ? memchr(data, 0, size) : NULL;
    if (zero && zero + sizeof "\r\n" >= data + size) size = (gsize)(zero - data);
    g_autoptr(GBytes) text = g_bytes_new_from_bytes(bytes, 0, size);
    return gbx_text_decode(text, error);
}

/* The fewest numbers that a statement takes, or zero if it takes something else. */
static int numbers_needed(const char *keyword)
{
    if (g_strv_contains((const char *[]){"v", "vn", NULL}, keyword)) return 3;
    return g_strv_contains((const char *[]){"vt", "Kd", NULL}, keyword);
}

/* With decimal points, because some exporters follow their computer's language. */
static bool append_numbers(GString *tidy, char *values, int needed)
{
    values[strcspn(values, "#")] = 0;
    g_auto(GStrv) words = g_strsplit_set(g_strdelimit(values, ",", '.'), " \t", -1);
    for (char **word = words; *word; word++) {
        if (!**word) continue;
        char *end, number[G_ASCII_DTOSTR_BUF_SIZE];
        double value = g_ascii_strtod(*word, &end);
        if (*end) return false;
        g_string_append_c(tidy, ' ');
        g_string_append(tidy, g_ascii_formatd(number, sizeof number, "%.9g", value));
        needed--;
    }
    return needed <= 0;
}

/* Those that are read, and then those that exporters write and the console has no use for. */
static const char *const known[] = {
    "v",      "vt", "vn", "f",  "o",  "g",     "s",         "mtllib", "usemtl", "newmtl", "Kd",
    "map_Kd", "d",  "Tr", "l",  "p",  "vp",    "mg",        "usemap", "Ka",     "Ks",     "Ke",
    "Km",     "Kt", "Ns", "Ni", "Tf", "illum", "sharpness", "bump",   "disp",   "decal",  "refl",
    "norm",   "Pr", "Pm", "Ps", "Pc", "Pcr",   "aniso",     "anisor", NULL};

static void warn_of_statement(const char *keyword, gbx_report *report)
{
    enum { MOST_WARNINGS = 8, MOST_SHOWN = 40 };
    if (report->diagnostics->len >= MOST_WARNINGS) return;
    g_autofree char *shown = g_utf8_make_valid(keyword, (gssize)MIN(strlen(keyword), MOST_SHOWN));
    gbx_report_add(
        report, GBX_WARNING,
        "lines that start with \"%s\" are skipped, as Greybox does not read them; correct "
        "them, or export it as polygons",
        shown);
}

static bool append_statement(GString *tidy, char *line, gbx_report *report)
{
    gsize length = strcspn(line, " \t");
    g_autofree char *typed = g_strndup(line, length);
    const int found = gbx_find_name(known, typed);
    const char *keyword = found < 0 ? typed : known[found];
    if (found < 0 && g_ascii_strncasecmp(typed, "map_", 4) != 0) {
        warn_of_statement(typed, report);
        return true;
    }
    /* The two files may write a material's accents differently. */
    g_autofree char *composed = g_str_has_suffix(keyword, "mtl")
                                    ? g_utf8_normalize(line + length, -1, G_NORMALIZE_NFC)
                                    : NULL;
    char *rest = g_strchug(composed ? composed : line + length);
    g_string_append(tidy, keyword);
    if (numbers_needed(keyword)) return append_numbers(tidy, rest, numbers_needed(keyword));
    if (g_str_equal(keyword, "f")) rest[strcspn(rest, "#")] = 0;
    g_string_append_c(tidy, ' ');
    for (g_strchomp(rest); *rest; rest++)
        if (*rest != '"') g_string_append_c(tidy, *rest);
    return true;
}

static guint count_slashes(const char *corner)
{
    guint count = 0;
    for (; *corner && !g_ascii_isspace(*corner); corner++) count += *corner == '/';
    return count;
}

/* All that can show of a file's being cut, as the format has no lengths and no end mark. */
static bool is_part_of_a_face(const char *line)
{
    if (line[0] != 'f' || (line[1] && !g_ascii_isspace(line[1])) || strchr(line, '#')) return false;
    const char *first = NULL, *last = NULL;
    guint corners = 0;
    for (const char *at = line + 1; *at; at++) {
        if (g_ascii_isspace(*at) || !g_ascii_isspace(at[-1])) continue;
        last = at;
        if (corners++ == 0) first = at;
    }
    return corners < 3 || count_slashes(first) != count_slashes(last) ||
           g_str_has_suffix(last, "/") != (first[strcspn(first, " \t") - 1] == '/');
}

char *gbx_read_obj_text(const char *path, gbx_report *report, GError **error)
{
    g_autofree char *text = read_text(path, error);
    if (!text) return NULL;
    g_autoptr(GString) tidy = g_string_new(NULL), statement = g_string_new(NULL);
    int number = 1;
    for (const char *at = text; *at; number++) {
        gsize length = strcspn(at, "\r\n");
        g_autofree char *line = g_strstrip(g_strndup(at, length));
        at += length;
        if (!*at && statement->len == 0 && is_part_of_a_face(line)) {
            gbx_set_error(error, "line %d: it is cut short within a face; export it again", number);
            return NULL;
        }
        at += at[0] == '\r' && at[1] == '\n' ? 2 : at[0] != 0;
        if (line[0] == '#' || line[0] == 0) continue;
        g_string_append(statement, line);
        if (g_str_has_suffix(line, "\\")) {
            statement->str[statement->len - 1] = ' ';
            continue;
        }
        if (!append_statement(tidy, statement->str, report)) {
            gbx_set_error(error,
                          "line %d: the numbers in \"%s\" are wrong or too few; correct "
                          "them, or export it again",
                          number, line);
            return NULL;
        }
        g_string_append_c(tidy, '\n');
        g_string_truncate(statement, 0);
    }
    return g_string_free(g_steal_pointer(&tidy), FALSE);
}
