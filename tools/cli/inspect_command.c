#include <stdio.h>

#include "tools/base/json.h"
#include "tools/base/text.h"
#include "tools/build/inspect/inspect.h"
#include "tools/cli/commands.h"
#include "tools/profile/memory.h"

static void print_key(const char *key)
{
    g_autofree char *words = g_strdelimit(g_strdup(key), "_", ' ');
    printf("%s: ", words);
}

/* On one line. Numbers are shown as `text` has them. */
static void print_value(const gbx_json *value, const char *text)
{
    g_autofree char *name = value->string ? gbx_printable(value->string) : NULL;
    if (name) fputs(*name ? name : "(unnamed)", stdout);
    if (value->type == GBX_JSON_BOOLEAN) fputs(value->number != 0 ? "yes" : "no", stdout);
    if (value->type == GBX_JSON_NUMBER)
        fwrite(text + value->start, 1, value->end - value->start, stdout);
    if (value->children && value->children->len == 0) fputs("none", stdout);
    for (guint i = 0; i < gbx_json_length(value); i++) {
        const gbx_json *child = gbx_json_at(value, i);
        if (i > 0) fputs(", ", stdout);
        if (i > 0 && child->key) print_key(child->key);
        print_value(child, text);
    }
}

/* The same facts as --json gives, for reading. */
static void print_facts(const gbx_json *object, const char *text, int indent)
{
    for (guint i = 0; i < gbx_json_length(object); i++) {
        const gbx_json *member = gbx_json_at(object, i), *first = gbx_json_at(member, 0);
        printf("%*s", indent, "");
        print_key(member->key);
        if (member->type == GBX_JSON_OBJECT) {
            putchar('\n');
            print_facts(member, text, indent + 2);
            continue;
        }
        bool one_to_a_line = first && first->type == GBX_JSON_OBJECT;
        if (!one_to_a_line) print_value(member, text);
        for (guint j = 0; one_to_a_line && j < gbx_json_length(member); j++) {
            printf("\n%*s", indent + 2, "");
            print_value(gbx_json_at(member, j), text);
        }
        putchar('\n');
    }
}

static gbx_exit inspect_project(const char *folder, bool as_json)
{
    g_autoptr(gbx_report) report = gbx_report_new();
    g_autoptr(GError) error = NULL;
    g_auto(gbx_build_result) build = {0};
    const bool done =
        gbx_build(folder, &build, report) &&
        (gbx_write_vram_pictures(&build, &error) || gbx_report_error(report, NULL, error));
    if (gbx_conclude(report, done) != GBX_EXIT_SUCCESS) return GBX_EXIT_FAULT;
    g_autofree char *text = as_json ? gbx_memory_to_json(&build) : gbx_memory_to_text(&build);
    puts(text);
    return GBX_EXIT_SUCCESS;
}

gbx_exit gbx_command_inspect(const gbx_command *command, GStrv *arguments)
{
    gboolean as_json = FALSE;
    const char *path;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print the result as JSON", NULL}, {0}};
    if (!gbx_parse_call(command, arguments, options, &path)) return GBX_EXIT_WRONG_CALL;
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) return inspect_project(path, as_json);
    g_autoptr(gbx_report) report = gbx_report_new();
    g_autofree char *text = gbx_inspect_file(path, report);
    if (gbx_conclude(report, text != NULL) != GBX_EXIT_SUCCESS || !text) return GBX_EXIT_FAULT;
    g_autoptr(gbx_json) facts = gbx_json_parse(text, NULL);
    if (as_json)
        puts(text);
    else
        print_facts(facts, text, 0);
    return GBX_EXIT_SUCCESS;
}
