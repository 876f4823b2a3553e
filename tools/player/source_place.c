#include "tools/player/source_place.h"

#include <stdlib.h>
#include <string.h>

#include "tools/base/installation.h"
#include "tools/base/process.h"

enum { ADDRESSES_A_CALL = 2000 };

static void clear_place(gpointer data)
{
    gbx_source_place *place = data;
    g_clear_pointer(&place->function, g_free);
    g_clear_pointer(&place->file, g_free);
}

static int rank(const char *file)
{
    return !file                                ? 0
           : g_str_has_prefix(file, "scripts/") ? 3
           : g_str_has_suffix(file, ".h")       ? 1
                                                : 2;
}

static void consider(gbx_source_place *place, const char *function, char *file_and_line)
{
    char *colon = strrchr(file_and_line, ':');
    if (!colon || function[0] == '?') return;
    *colon = '\0';
    const char *file = file_and_line;
    while (g_str_has_prefix(file, "./")) file += 2;
    if (rank(file) <= rank(place->file)) return;
    clear_place(place);
    /* GCC names its copies of a function like `name.constprop.0`. */
    *place = (gbx_source_place){g_strndup(function, strcspn(function, ".")), g_strdup(file),
                                (guint)strtoul(colon + 1, NULL, 10)};
}

/* For each address it prints that, and then a function and a place for each level of inlining. */
static void ask(const char *tool, const char *elf, const gbx_address *addresses, guint count,
                gbx_source_place *places)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, tool, "-a", "-f", "-i", "-e", elf, NULL);
    for (guint i = 0; i < count; i++) {
        g_autofree char *hex = g_strdup_printf("%x", addresses[i]);
        g_strv_builder_add(builder, hex);
    }
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_auto(gbx_process) process = {0};
    if (!gbx_process_run(&process, NULL, (const char *const *)command, NULL) || !process.succeeded)
        return;
    g_auto(GStrv) lines = g_strsplit(process.output, "\n", -1);
    guint begun = 0;
    for (char **line = lines; line[0] && line[1]; line++) {
        if (g_str_has_prefix(*line, "0x")) {
            begun++;
            continue;
        }
        /* The debugging records of functions that the linker dropped lie at address zero. */
        if (begun > 0 && begun <= count && addresses[begun - 1] >= GBX_PROBE_OFFSET)
            consider(&places[begun - 1], line[0], line[1]);
        line++;
    }
}

GArray *gbx_find_source_places(const char *elf, const gbx_address *addresses, guint count)
{
    GArray *places = g_array_new(FALSE, TRUE, sizeof(gbx_source_place));
    g_array_set_clear_func(g_array_set_size(places, count), clear_place);
    g_autofree char *tool = gbx_cross_tool("addr2line");
    for (guint first = 0; tool && elf && first < count; first += ADDRESSES_A_CALL)
        ask(tool, elf, addresses + first, MIN(count - first, ADDRESSES_A_CALL),
            &g_array_index(places, gbx_source_place, first));
    return places;
}
