#include "tools/base/process.h"

void gbx_process_clear(gbx_process *process)
{
    g_free(process->output);
    g_free(process->complaints);
    *process = (gbx_process){0};
}

bool gbx_process_run(gbx_process *process, const char *folder, const char *const *arguments,
                     GError **error)
{
    g_auto(GStrv) copy = g_strdupv((GStrv)arguments);
    g_autoptr(GError) failure = NULL;
    int status;
    /* PWD would name our folder, not the program's. */
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "PWD");
    if (!g_spawn_sync(folder, copy, environment, G_SPAWN_DEFAULT, NULL, NULL, &process->output,
                      &process->complaints, &status, error))
        return false;
    process->succeeded = g_spawn_check_wait_status(status, &failure);
    process->crashed = failure && failure->domain != G_SPAWN_EXIT_ERROR;
    g_strchomp(process->output);
    g_strchomp(process->complaints);
    return true;
}
