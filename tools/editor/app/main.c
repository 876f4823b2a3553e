/* greybox-editor [FOLDER], which `greybox edit` starts. */
#include <locale.h>
#include <unistd.h>

#include "tools/base/files.h"
#include "tools/base/installation.h"
#include "tools/editor/app/editor.h"
#include "tools/import/import_memory.h"

enum { SUCCESS, FAULT, WRONG_CALL };

static gbx_editor *open_editor;

static void apply_style(void)
{
    g_object_set(gtk_settings_get_default(), "gtk-theme-name", "Default",
                 "gtk-application-prefer-dark-theme", TRUE, "gtk-enable-animations", FALSE, NULL);
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    g_autofree char *path = gbx_data_path("editor.css");
    gtk_css_provider_load_from_path(style, path);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static int take_screenshot(gbx_editor *editor, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (gbx_save_screenshot(editor, path, &error)) return SUCCESS;
    fprintf(stderr, "%s: %s\n", path, error->message);
    return FAULT;
}

static gbx_workspace *open_project(const char *folder)
{
    g_autoptr(gbx_report) report = gbx_report_new();
    gbx_workspace *work = gbx_workspace_open(folder, report);
    for (guint i = 0; !work && i < report->diagnostics->len; i++)
        fprintf(stderr, "%s\n", ((gbx_diagnostic *)report->diagnostics->pdata[i])->text);
    return work;
}

static int edit(gbx_workspace *work, const char *screenshot, bool lighting)
{
    gbx_editor *editor = gbx_editor_new(work);
    if (!screenshot) {
        gbx_remember_project(work->folder);
        editor->recovered = gbx_workspace_recover_edits(work);
    }
    gbx_editor_start_watching(editor, !screenshot);
    gbx_open_window(editor);
    if (lighting) gtk_notebook_set_current_page(editor->docks, GBX_PAGE_LIGHTING);
    open_editor = editor;
    if (screenshot) return take_screenshot(editor, screenshot);
    while (!editor->closed) g_main_context_iteration(NULL, TRUE);
    gtk_widget_hide(GTK_WIDGET(editor->window));
    editor->plays_when_built = false;
    while (editor->task) g_main_context_iteration(NULL, TRUE);
    if (!editor->next_project) return SUCCESS;
    g_autofree char *program = gbx_program_path("greybox-editor");
    execl(program, program, editor->next_project, NULL);
    perror(program);
    return FAULT;
}

static int run(const char *given, const char *screenshot, bool lighting)
{
    g_autofree char *current = g_get_current_dir(),
                    *here = gbx_file_find(current, GBX_PROJECT_FILE);
    const char *folder = given ? given : here || screenshot ? "." : NULL;
    gbx_workspace *work = folder ? open_project(folder) : NULL;
    if (folder && !work) return FAULT;
    gtk_disable_setlocale();
    if (!gtk_init_check()) {
        fputs("greybox edit: there is no display; without one, try: xvfb-run greybox edit\n",
              stderr);
        return FAULT;
    }
    apply_style();
    if (g_getenv("GREYBOX_EDITOR_MAP"))
        gbx_start_mapping(&open_editor, g_getenv("GREYBOX_EDITOR_MAP"));
    g_autofree char *chosen = work ? NULL : gbx_choose_project(NULL);
    if (!work && !chosen) return SUCCESS;
    if (!work) work = open_project(chosen);
    return work ? edit(work, screenshot, lighting) : FAULT;
}

int main(int argc, char **argv)
{
    /* Numbers keep the C locale's point. */
    setlocale(LC_CTYPE, "");
    /* It passes for the command line, whose caches it then shares. */
    gbx_installation_start(argv[0]);
    g_autofree char *command_line = gbx_program_path("greybox"), *screenshot = NULL;
    gbx_installation_start(command_line);
    gbx_import_memory_start();

    gboolean lighting = FALSE;
    const GOptionEntry options[] = {{"screenshot", 0, 0, G_OPTION_ARG_FILENAME, &screenshot},
                                    {"lighting", 0, 0, G_OPTION_ARG_NONE, &lighting},
                                    {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("[FOLDER]");
    g_option_context_add_main_entries(context, options, NULL);
    if (!g_option_context_parse(context, &argc, &argv, NULL) || argc > 2) {
        fputs("See: greybox edit --help\n", stderr);
        return WRONG_CALL;
    }
    /* Other threads may still be at work, and libraries must not be taken down under them. */
    _exit(run(argc > 1 ? argv[1] : NULL, screenshot, lighting));
}
