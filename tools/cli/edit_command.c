/* greybox edit, which hands over to the editor's own program. */
#include <errno.h>
#include <unistd.h>

#include "tools/base/installation.h"
#include "tools/cli/commands.h"
#include "tools/cli/interruption.h"

gbx_exit gbx_command_edit(const gbx_command *command, GStrv *arguments)
{
    g_autofree char *screenshot = NULL, *program = gbx_program_path("greybox-editor");
    gboolean lighting = FALSE;
    const GOptionEntry options[] = {
        {"screenshot", 0, 0, G_OPTION_ARG_FILENAME, &screenshot,
         "Save the window as a PNG, and exit", "FILE"},
        {"lighting", 0, 0, G_OPTION_ARG_NONE, &lighting, "Open the Lighting window", NULL},
        {0}};
    g_auto(GStrv) call = g_strdupv(*arguments);
    const char *folder;
    if (!gbx_parse_call(command, arguments, options, &folder)) return GBX_EXIT_WRONG_CALL;
    g_free(call[0]);
    call[0] = g_strdup(program);
    gbx_hand_over_temporary_folder();
    execv(program, call);
    gbx_say("%s: %s; the editor is built only where GTK 4 and libepoxy are installed, as by ./dev "
            "build",
            program, g_strerror(errno));
    return GBX_EXIT_FAULT;
}
