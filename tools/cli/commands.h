/* The command line. Progress and diagnostics go to standard error, and results to standard output.
 */
#pragma once

#include "tools/base/report.h"
#include "tools/build/build.h"

typedef enum { GBX_EXIT_SUCCESS, GBX_EXIT_FAULT, GBX_EXIT_WRONG_CALL } gbx_exit;

typedef struct gbx_command {
    const char *name, *operand, *summary, *examples;
    bool needs_operand;
    gbx_exit (*run)(const struct gbx_command *command, GStrv *arguments);
} gbx_command;

gbx_exit gbx_command_new(const gbx_command *command, GStrv *arguments);
gbx_exit gbx_command_edit(const gbx_command *command, GStrv *arguments);
gbx_exit gbx_command_build(const gbx_command *command, GStrv *arguments);
gbx_exit gbx_command_bake(const gbx_command *command, GStrv *arguments);
gbx_exit gbx_command_run(const gbx_command *command, GStrv *arguments);
gbx_exit gbx_command_view(const gbx_command *command, GStrv *arguments);
gbx_exit gbx_command_test(const gbx_command *command, GStrv *arguments);
gbx_exit gbx_command_profile(const gbx_command *command, GStrv *arguments);
gbx_exit gbx_command_inspect(const gbx_command *command, GStrv *arguments);
gbx_exit gbx_command_disc(const gbx_command *command, GStrv *arguments);
gbx_exit gbx_command_export(const gbx_command *command, GStrv *arguments);
gbx_exit gbx_command_doctor(const gbx_command *command, GStrv *arguments);

/** Takes the options out of the arguments, and gives the operand, or "." if it may be left out.
 *  False after saying what is wrong with the call. `options` may be NULL. */
bool gbx_parse_call(const gbx_command *command, GStrv *arguments, const GOptionEntry *options,
                    const char **operand);

G_GNUC_PRINTF(2, 3) gbx_exit gbx_wrong_call(const gbx_command *command, const char *format, ...);

/** Whether standard error is one that can show colour and progress bars. */
bool gbx_has_terminal(void);

/** A line on standard error. */
G_GNUC_PRINTF(1, 2) void gbx_say(const char *format, ...);

/** Prints the diagnostics and forgets them. Returns `succeeded` as an exit status. */
gbx_exit gbx_conclude(gbx_report *report, bool succeeded);

/** Builds a project, and prints what there is to say. */
bool gbx_build_and_tell(const char *folder, gbx_instrumentation instruments,
                        gbx_build_result *result);

/** The options that link instruments into a game. */
typedef struct {
    gboolean overlay, detail;
} gbx_instrument_flags;

#define GBX_OVERLAY_OPTION(flags)                                  \
    {                                                              \
        "overlay", 0, 0, G_OPTION_ARG_NONE, &(flags)->overlay,     \
            "Show the frame rate, CPU and GPU on the screen", NULL \
    }
#define GBX_DETAIL_OPTION(flags)                                   \
    {                                                              \
        "detail", 0, 0, G_OPTION_ARG_NONE, &(flags)->detail,       \
            "Count primitives and pixels too, which is slow", NULL \
    }

static inline gbx_instrumentation gbx_instrumentation_of(gbx_instrument_flags flags)
{
    return (flags.overlay ? GBX_WITH_OVERLAY : 0U) | (flags.detail ? GBX_WITH_DETAIL : 0U);
}
