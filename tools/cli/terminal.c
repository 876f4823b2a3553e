#include <stdio.h>

#include "tools/cli/commands.h"

void gbx_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* GLib's own printing would turn accents into question marks in the C locale. */
    fprintf(stderr, "%s\n", line);
}

gbx_exit gbx_conclude(gbx_report *report, bool succeeded)
{
    for (guint i = 0; i < report->diagnostics->len; i++) {
        const gbx_diagnostic *diagnostic = report->diagnostics->pdata[i];
        gbx_say("%s%s",
                diagnostic->severity == GBX_NOTE      ? "note: "
                : diagnostic->severity == GBX_WARNING ? "warning: "
                                                      : "",
                diagnostic->text);
    }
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
