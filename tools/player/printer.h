/* --print: components' live properties, read through their schema. */
#pragma once

#include "tools/base/report.h"
#include "tools/player/snapshot.h"

typedef struct gbx_printer gbx_printer;

/** `subjects` are like "Cube.Spinner", up to a NULL, and may be NULL. `types` must outlive it. */
gbx_printer *gbx_printer_new(const char *const *subjects, const GPtrArray *types, GError **error);
void gbx_printer_free(gbx_printer *printer);

/** Puts its requests in `probe`, and gives `tell` a line for each component that has changed. */
void gbx_printer_exchange(gbx_printer *printer, const gbx_snapshot *snapshot, gbx_probe *probe,
                          void (*tell)(const char *line));

/** Warns of each subject that never existed. */
void gbx_printer_report_missing(const gbx_printer *printer, gbx_report *report);

/** The member "printed": what each held last. */
void gbx_printer_put_json(const gbx_printer *printer, GString *json);
