#include "tools/base/report.h"

#include "tools/base/text.h"

enum { MOST_KEPT = 500 };

static void free_diagnostic(gpointer data)
{
    gbx_diagnostic *diagnostic = data;
    g_free(diagnostic->text);
    g_free(diagnostic);
}

gbx_report *gbx_report_new(void)
{
    gbx_report *report = g_new0(gbx_report, 1);
    report->diagnostics = g_ptr_array_new_with_free_func(free_diagnostic);
    return report;
}

void gbx_report_free(gbx_report *report)
{
    g_ptr_array_unref(report->diagnostics);
    g_free(report);
}

void gbx_report_add(gbx_report *report, gbx_severity severity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = gbx_printable(raw);

    report->problem_count += severity == GBX_PROBLEM;
    if (report->diagnostics->len >= MOST_KEPT &&
        (severity != GBX_PROBLEM || gbx_report_is_full(report)))
        return;
    for (guint i = 0; i < report->diagnostics->len; i++)
        if (g_str_equal(((gbx_diagnostic *)report->diagnostics->pdata[i])->text, text)) return;
    gbx_diagnostic diagnostic = {severity, g_steal_pointer(&text)};
    g_ptr_array_add(report->diagnostics, g_memdup2(&diagnostic, sizeof diagnostic));
}

void gbx_report_clear(gbx_report *report)
{
    g_ptr_array_set_size(report->diagnostics, 0);
    report->problem_count = 0;
}

const char *gbx_report_first_problem(const gbx_report *report)
{
    for (guint i = 0; i < report->diagnostics->len; i++) {
        const gbx_diagnostic *line = report->diagnostics->pdata[i];
        if (line->severity == GBX_PROBLEM) return line->text;
    }
    return NULL;
}

bool gbx_report_is_full(const gbx_report *report)
{
    return report->problem_count > MOST_KEPT;
}

bool gbx_report_error(gbx_report *report, const char *file, const GError *error)
{
    gbx_report_add(report, GBX_PROBLEM, "%s%s%s", file ? file : "", file ? ": " : "",
                   error->message);
    return false;
}

void gbx_report_merge(gbx_report *report, const char *file, const gbx_report *other)
{
    for (guint i = 0; i < other->diagnostics->len; i++) {
        const gbx_diagnostic *diagnostic = other->diagnostics->pdata[i];
        gbx_report_add(report, diagnostic->severity, "%s%s%s", file ? file : "", file ? ": " : "",
                       diagnostic->text);
    }
}

void gbx_report_merge_as_typed(gbx_report *report, const gbx_report *other, const char *absolute,
                               const char *typed)
{
    for (guint i = 0; i < other->diagnostics->len; i++) {
        const gbx_diagnostic *diagnostic = other->diagnostics->pdata[i];
        g_autoptr(GString) text = g_string_new(diagnostic->text);
        g_string_replace(text, absolute, typed, 0);
        gbx_report_add(report, diagnostic->severity, "%s", text->str);
    }
}

GVariant *gbx_report_to_variant(const gbx_report *report)
{
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE("a(us)"));
    for (guint i = 0; i < report->diagnostics->len; i++) {
        const gbx_diagnostic *diagnostic = report->diagnostics->pdata[i];
        g_variant_builder_add(&builder, "(us)", diagnostic->severity, diagnostic->text);
    }
    return g_variant_builder_end(&builder);
}

void gbx_report_add_variant(gbx_report *report, GVariant *diagnostics)
{
    GVariantIter each;
    guint32 severity;
    const char *text;
    g_variant_iter_init(&each, diagnostics);
    while (g_variant_iter_next(&each, "(u&s)", &severity, &text))
        gbx_report_add(report, MIN(severity, GBX_PROBLEM), "%s", text);
}
