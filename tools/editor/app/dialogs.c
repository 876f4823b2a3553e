/* Questions to the user. */
#include "tools/editor/app/game.h"
#include "tools/editor/panels/widgets.h"

typedef struct {
    gbx_text_taker take;
    gpointer context;
    GtkWidget *entry; /* NULL in a file chooser */
} question;

static void close_now(gbx_editor *editor)
{
    gbx_game_stop(editor);
    gbx_workspace_forget_edits(editor->work);
    editor->closed = true;
}

static void on_save_answer(GtkDialog *dialog, int answer, gpointer data)
{
    gbx_editor *editor = data;
    gtk_window_destroy(GTK_WINDOW(dialog));
    if (answer == GTK_RESPONSE_REJECT || (answer == GTK_RESPONSE_ACCEPT && gbx_editor_save(editor)))
        close_now(editor);
}

static GtkWidget *message_new(GtkWindow *parent, const char *title, const char *accept)
{
    GtkWidget *dialog = gtk_message_dialog_new(parent, GTK_DIALOG_MODAL, GTK_MESSAGE_QUESTION,
                                               GTK_BUTTONS_CANCEL, "%s", title);
    gtk_widget_add_css_class(gtk_dialog_add_button(GTK_DIALOG(dialog), accept, GTK_RESPONSE_ACCEPT),
                             "suggested-action");
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);
    return dialog;
}

void gbx_editor_close(gbx_editor *editor, const char *next_project)
{
    gbx_editor_finish_typing(editor);
    g_free(editor->next_project);
    editor->next_project = g_strdup(next_project);
    g_autoptr(GString) paths = g_string_new(NULL);
    for (guint i = 0; i < editor->work->documents->len; i++) {
        const gbx_document *document = editor->work->documents->pdata[i];
        if (gbx_document_is_modified(document))
            g_string_append_printf(paths, "%s%s", paths->len ? "\n" : "", document->path);
    }
    if (!paths->len) {
        close_now(editor);
        return;
    }
    GtkWidget *dialog = message_new(editor->window, "Save the changes before closing?", "_Save");
    gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog), "%s", paths->str);
    gtk_widget_add_css_class(
        gtk_dialog_add_button(GTK_DIALOG(dialog), "_Discard", GTK_RESPONSE_REJECT),
        "destructive-action");
    g_signal_connect(dialog, "response", G_CALLBACK(on_save_answer), editor);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_answer(GtkDialog *dialog, int answer, gpointer data)
{
    g_autofree question *asked = data;
    g_autoptr(GFile) file =
        asked->entry ? NULL : gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog));
    g_autofree char *text = asked->entry
                                ? g_strdup(gtk_editable_get_text(GTK_EDITABLE(asked->entry)))
                            : file ? g_file_get_path(file)
                                   : NULL;
    gtk_window_destroy(GTK_WINDOW(dialog));
    if (answer == GTK_RESPONSE_ACCEPT && text && *text) asked->take(asked->context, text);
}

static void ask(GtkWidget *dialog, question asked)
{
    g_signal_connect(dialog, "response", G_CALLBACK(on_answer), g_memdup2(&asked, sizeof asked));
    gtk_window_set_modal(GTK_WINDOW(dialog), TRUE);
    gtk_window_present(GTK_WINDOW(dialog));
}

void gbx_ask_for_text(GtkWindow *parent, const char *title, const char *suggestion,
                      gbx_text_taker take, gpointer context)
{
    GtkWidget *dialog = message_new(parent, title, "_Create"), *entry = gtk_entry_new();
    gtk_editable_set_text(GTK_EDITABLE(entry), suggestion);
    gtk_editable_set_width_chars(GTK_EDITABLE(entry), (int)CLAMP(strlen(suggestion), 24, 60));
    gtk_entry_set_activates_default(GTK_ENTRY(entry), TRUE);
    gtk_box_append(GTK_BOX(gtk_message_dialog_get_message_area(GTK_MESSAGE_DIALOG(dialog))), entry);
    ask(dialog, (question){take, context, entry});
    gtk_widget_grab_focus(entry);
}

void gbx_ask_for_folder(GtkWindow *parent, const char *title, gbx_text_taker take, gpointer context)
{
    ask(gtk_file_chooser_dialog_new(title, parent, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, "_Cancel",
                                    GTK_RESPONSE_CANCEL, "_Open", GTK_RESPONSE_ACCEPT, NULL),
        (question){take, context, NULL});
}
