#include "tools/base/table.h"

#include "tools/base/text.h"

/* No name that is shown holds this. */
#define CELL_END "\x1F"

GPtrArray *gbx_table_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
}

void gbx_table_add(GPtrArray *rows, const char *format, ...)
{
    g_autofree char *parted = g_strdelimit(g_strdup(format), "\t", CELL_END[0]);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(parted, arguments);
    va_end(arguments);
    GStrv cells = g_strsplit(line, CELL_END, -1);
    for (char **cell = cells; *cell; cell++) {
        g_autofree char *raw = *cell;
        *cell = gbx_printable(raw);
    }
    g_ptr_array_add(rows, cells);
}

static const char *cell_at(const GPtrArray *rows, guint row, guint column)
{
    GStrv cells = rows->pdata[row];
    return column < g_strv_length(cells) ? cells[column] : "";
}

bool gbx_table_has_figures(const GPtrArray *rows, guint column)
{
    for (guint row = 1; row < rows->len; row++) {
        const char first = *cell_at(rows, row, column);
        if (first && !g_ascii_isdigit(first)) return false;
    }
    return column > 0;
}

void gbx_table_print(GString *out, const GPtrArray *rows, int indent)
{
    const guint columns = g_strv_length(rows->pdata[0]);
    g_autofree int *widths = g_new0(int, columns);
    g_autofree bool *figures = g_new(bool, columns);
    for (guint column = 0; column < columns; column++) {
        figures[column] = gbx_table_has_figures(rows, column);
        for (guint row = 0; row < rows->len; row++)
            widths[column] =
                MAX(widths[column], (int)g_utf8_strlen(cell_at(rows, row, column), -1));
    }
    for (guint row = 0; row < rows->len; row++) {
        int owed = indent;
        for (guint column = 0; column < columns; column++) {
            const char *cell = cell_at(rows, row, column);
            const int spare = widths[column] - (int)g_utf8_strlen(cell, -1);
            if (figures[column]) owed += spare;
            if (*cell) g_string_append_printf(out, "%*s%s", owed, "", cell);
            owed = (*cell ? 0 : owed) + (figures[column] ? 0 : spare) + 2;
        }
        g_string_append_c(out, '\n');
    }
}
