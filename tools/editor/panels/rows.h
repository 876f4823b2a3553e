/* A scrolling list of any length that has widgets only for the rows in sight. */
#pragma once

#include "tools/editor/panels/widgets.h"

enum { GBX_ROW_PIXELS = 24 };

typedef struct {
    GtkWidget *(*make)(void);
    void (*fill)(gpointer context, GtkWidget *row, guint index);
    gpointer context;

    GtkWidget *widget; /* all of it */
    GtkWidget *area;   /* in which the rows lie */
    GtkWidget *box, *bar;
    GtkAdjustment *scroll; /* in rows */
    GPtrArray *widgets;
    guint count;
} gbx_rows;

/** Sets up all but the first three members. */
void gbx_rows_start(gbx_rows *rows);

/** Fills the rows in sight again. */
void gbx_rows_show(gbx_rows *rows, guint count);
void gbx_rows_reveal(gbx_rows *rows, guint index);
bool gbx_rows_shows_end(const gbx_rows *rows);

/** The row at a height in `area`, with the fraction of it that lies above. It may be past the end.
 */
double gbx_rows_at(const gbx_rows *rows, double y);
