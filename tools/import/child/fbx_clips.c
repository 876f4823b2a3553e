/* An FBX clip is an AnimationStack under Objects, with LocalStart and LocalStop among its
 * properties. Maya writes a stack even when nothing is animated, so a file needs a curve too. */
#include <string.h>

#include "tools/base/text.h"
#include "tools/import/child/reading.h"

#define BINARY_MAGIC "Kaydara FBX Binary  "
#define TIME_UNITS_PER_SECOND 46186158000.0
enum { VERSION_OFFSET = 23, FIRST_RECORD_OFFSET = 27, FIRST_WIDE_VERSION = 7500 };

static void add_clip(gbx_reading *reading, const char *name, double start, double stop)
{
    gbx_model_clip clip = {gbx_model_add_string(reading->model, name),
                           (float)((stop - start) / TIME_UNITS_PER_SECOND)};
    g_array_append_val(reading->model->clips, clip);
}

typedef struct {
    GBytes *bytes;
    gsize field_size; /* of a record's counts and offsets */
} binary_file;

/* Offsets into the file. */
typedef struct {
    gsize name, values, children, end;
} record;

/* Zero beyond the file's end. */
static guint64 number_at(const binary_file *file, gsize offset, gsize size)
{
    guint64 number = 0;
    const void *source = g_bytes_get_region(file->bytes, size, offset, 1);
    if (source) memcpy(&number, source, size);
    return GUINT64_FROM_LE(number);
}

static bool has_text(const binary_file *file, gsize offset, gsize length, const char *text)
{
    const void *source = g_bytes_get_region(file->bytes, 1, offset, length);
    return source && length == strlen(text) && memcmp(source, text, length) == 0;
}

/* Moves `*at` past the next record of that name before `end`. */
static bool next_record(const binary_file *file, gsize *at, gsize end, const char *name,
                        record *found)
{
    for (gsize field = file->field_size; *at < end;) {
        found->end = number_at(file, *at, field);
        found->name = *at + 3 * field + 1;
        found->values = found->name + number_at(file, found->name - 1, 1);
        found->children = found->values + number_at(file, *at + 2 * field, field);
        if (found->end <= *at || found->end > end) return false;
        *at = found->end;
        if (has_text(file, found->name, found->values - found->name, name)) return true;
    }
    return false;
}

/* A value is a type letter and its data: for a string a 32-bit length and the text, for a time 64
 * bits. A property's name is its first value, and the time its last. */
static double binary_time(const binary_file *file, const record *stack, const char *name)
{
    record list, property;
    gsize at = stack->children;
    if (!next_record(file, &at, stack->end, "Properties70", &list)) return 0;
    for (at = list.children; next_record(file, &at, list.end, "P", &property);)
        if (has_text(file, property.values + 5, number_at(file, property.values + 1, 4), name))
            return (double)(gint64)number_at(file, property.children - 8, 8);
    return 0;
}

static void read_binary(gbx_reading *reading)
{
    binary_file file = {reading->bytes, 4};
    if (number_at(&file, VERSION_OFFSET, 4) >= FIRST_WIDE_VERSION) file.field_size = 8;
    record objects, curve, stack;
    gsize at = FIRST_RECORD_OFFSET;
    if (!next_record(&file, &at, g_bytes_get_size(file.bytes), "Objects", &objects)) return;
    at = objects.children;
    if (!next_record(&file, &at, objects.end, "AnimationCurve", &curve)) return;
    for (at = objects.children; next_record(&file, &at, objects.end, "AnimationStack", &stack);) {
        /* After its 64-bit ID comes its name, which a zero byte ends. */
        gsize name_value = stack.values + 9, length = number_at(&file, name_value + 1, 4);
        const char *text = g_bytes_get_region(file.bytes, 1, name_value + 5, length);
        g_autofree char *name = text ? g_strndup(text, length) : g_strdup("");
        add_clip(reading, name, binary_time(&file, &stack, "LocalStart"),
                 binary_time(&file, &stack, "LocalStop"));
    }
}

static double text_time(const char *properties, const char *quoted_name)
{
    const char *start = strstr(properties, quoted_name);
    g_autofree char *line = start ? g_strndup(start, strcspn(start, "\r\n")) : NULL;
    return line && strrchr(line, ',') ? g_ascii_strtod(strrchr(line, ',') + 1, NULL) : 0;
}

static void read_text(gbx_reading *reading)
{
    g_autofree char *text = gbx_text_decode(reading->bytes, NULL);
    if (!text || !strstr(text, "AnimationCurve:")) return;
    g_autoptr(GRegex) stack =
        g_regex_new("AnimationStack: *-?\\d+, *\"AnimStack::([^\"]*)\"([^}]*)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(stack, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1),
                        *properties = g_match_info_fetch(match, 2);
        add_clip(reading, name, text_time(properties, "\"LocalStart\""),
                 text_time(properties, "\"LocalStop\""));
    }
}

void gbx_read_fbx_clips(gbx_reading *reading)
{
    if (has_text(&(binary_file){.bytes = reading->bytes}, 0, strlen(BINARY_MAGIC), BINARY_MAGIC))
        read_binary(reading);
    else
        read_text(reading);
}
