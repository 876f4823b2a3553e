#include <stdio.h>
#include <string.h>

#include "tools/cli/commands.h"

#define RED "\033[1;31m"
#define YELLOW "\033[1;33m"
#define CYAN "\033[1;36m"
#define PLAIN "\033[0m"

void gbx_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* GLib's own printing would turn accents into question marks in the C locale. */
    fprintf(stderr, "%s\n", line);
}

bool gbx_has_terminal(void)
{
    return g_log_writer_supports_color(fileno(stderr)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

/* It starts with the word for a note or a warning, and with the file for a problem. */
static void say_diagnostic(const gbx_diagnostic *diagnostic)
{
    const gbx_severity severity = diagnostic->severity;
    const char *label = severity == GBX_NOTE      ? "note: "
                        : severity == GBX_WARNING ? "warning: "
                                                  : "";
    const char *color = severity == GBX_PROBLEM ? RED : severity == GBX_NOTE ? CYAN : YELLOW;
    const char *no_color = g_getenv("NO_COLOR");
    g_autofree char *line = g_strconcat(label, diagnostic->text, NULL);
    const int lead = (int)strcspn(line, ":\n");
    if (gbx_has_terminal() && !(no_color && *no_color))
        gbx_say("%s%.*s" PLAIN "%s", color, lead, line, line + lead);
    else
        gbx_say("%s", line);
}

gbx_exit gbx_conclude(gbx_report *report, bool succeeded)
{
    for (guint i = 0; i < report->diagnostics->len; i++)
        say_diagnostic(report->diagnostics->pdata[i]);
    g_ptr_array_set_size(report->diagnostics, 0);
    return succeeded ? GBX_EXIT_SUCCESS : GBX_EXIT_FAULT;
}

gbx_exit gbx_wrong_call(const gbx_command *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    gbx_say("greybox %s: %s\nSee: greybox %s --help", command->name, message, command->name);
    return GBX_EXIT_WRONG_CALL;
}

bool gbx_parse_call(const gbx_command *command, GStrv *arguments, const GOptionEntry *options,
                    const char **operand)
{
    g_autofree char *program = g_strconcat("greybox ", command->name, NULL),
                    *examples = g_strconcat("Examples:\n", command->examples, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(command->operand);
    g_autoptr(GError) error = NULL;
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, examples);
    if (options) g_option_context_add_main_entries(context, options, NULL);
    if (!g_option_context_parse_strv(context, arguments, &error))
        return !gbx_wrong_call(command, "%s", error->message);

    char **operands = *arguments + 1;
    if (*operands && g_str_equal(*operands, "--")) operands++;
    guint count = g_strv_length(operands), most = *command->operand ? 1 : 0;
    if (count > most)
        return !gbx_wrong_call(command, "\"%s\" is one argument too many", operands[most]);
    if (count ? !**operands : command->needs_operand)
        return !gbx_wrong_call(command, "it needs a %s", command->operand);
    *operand = count ? operands[0] : ".";
    return true;
}
