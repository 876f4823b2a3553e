#include <stdio.h>

#include "tools/base/installation.h"
#include "tools/base/process.h"
#include "tools/cli/commands.h"

/* Adds the package to `packages` if it is missing. */
static void check_requirement(const gbx_requirement *requirement, GString *packages)
{
    g_autofree char *path = requirement->find();
    printf("%-8s %s: %s\n", path ? "ok" : "MISSING", requirement->name,
           path ? path : requirement->package);
    if (!path) g_string_append_printf(packages, " %s", requirement->package);
}

static bool check_own_files(void)
{
    static const char *const files[] = {"libgreybox.a",
                                        "console.flags",
                                        "console.ld",
                                        "bootrom.bin",
                                        "include/greybox/greybox.h",
                                        "templates/default/greybox.json"};
    g_autofree char *folder = gbx_data_path(""), *importer = gbx_importer_path();
    bool complete = true;
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = gbx_data_path(files[i]);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) continue;
        printf("MISSING  %s\n", path);
        complete = false;
    }
    /* It says its own name only if its libraries are there too. */
    g_auto(gbx_process) process = {0};
    if (!gbx_process_run(&process, NULL, (const char *[]){importer, NULL}, NULL) ||
        !g_str_has_prefix(process.complaints, "This is a part of greybox")) {
        printf("MISSING  a working %s%s%s\n", importer, process.complaints ? ": " : "",
               process.complaints ? process.complaints : "");
        complete = false;
    }
    if (complete) printf("ok       Greybox's own files: %s\n", folder);
    return complete;
}

gbx_exit gbx_command_doctor(const gbx_command *command, GStrv *arguments)
{
    const char *operand;
    if (!gbx_parse_call(command, arguments, NULL, &operand)) return GBX_EXIT_WRONG_CALL;
    g_autoptr(GString) packages = g_string_new(NULL);
    check_requirement(&gbx_cross_compiler, packages);
    check_requirement(&gbx_emulator_core, packages);
    check_requirement(&gbx_default_font, packages);
    check_requirement(&gbx_default_soundfont, packages);
    bool complete = check_own_files();
    if (packages->len)
        printf("\nInstall what is missing with: sudo apt install%s\n", packages->str);
    if (!complete) puts("\nInstall Greybox again, or, in its source folder, run: ./dev build");
    return complete && !packages->len ? GBX_EXIT_SUCCESS : GBX_EXIT_FAULT;
}
