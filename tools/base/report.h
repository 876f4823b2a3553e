/* Diagnostics, gathered so that one run reports all of them. Only the front ends print. */
#pragma once

#include "tools/base/error.h"

typedef enum { GBX_NOTE, GBX_WARNING, GBX_COMPILER_WARNING, GBX_PROBLEM } gbx_severity;

typedef struct {
    gbx_severity severity;
    char *text;
} gbx_diagnostic;

typedef struct {
    GPtrArray *diagnostics;
    guint problem_count;
} gbx_report;

gbx_report *gbx_report_new(void);
void gbx_report_free(gbx_report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_report, gbx_report_free)

/** The same text is kept only once. */
G_GNUC_PRINTF(3, 4)
void gbx_report_add(gbx_report *report, gbx_severity severity, const char *format, ...);

/** Forgets all that it holds. */
void gbx_report_clear(gbx_report *report);

/** Its text, or NULL. */
const char *gbx_report_first_problem(const gbx_report *report);

/** It keeps no more problems, so looking for more is wasted work. */
bool gbx_report_is_full(const gbx_report *report);

/** Adds the error as a problem, after `file` if there is one, and returns false. */
bool gbx_report_error(gbx_report *report, const char *file, const GError *error);

/** Adds all of another report's diagnostics, each after `file` unless that is NULL. */
void gbx_report_merge(gbx_report *report, const char *file, const gbx_report *other);

/** Adds them with each mention of `absolute` turned back into the path that the user typed. */
void gbx_report_merge_as_typed(gbx_report *report, const gbx_report *other, const char *absolute,
                               const char *typed);

/** As a(us), to pass between processes or to cache. */
GVariant *gbx_report_to_variant(const gbx_report *report);
void gbx_report_add_variant(gbx_report *report, GVariant *diagnostics);
