/* A look inside the console between two frames. Debian's core shows its insides only in a saved
 * state, whose fields are found by name. */
#pragma once

#include "formats/probe.h"
#include "tools/player/emulator.h"

typedef struct {
    gbx_emulator *emulator;
    GByteArray *state; /* empty until something is asked of it */
    guint ram_searches;
    guint8 *ram; /* NULL if the core offers no way to it */
} gbx_snapshot;

void gbx_snapshot_clear(gbx_snapshot *snapshot);
void gbx_snapshot_take(gbx_snapshot *snapshot);

/** Puts changes to `ram` back into the console. */
void gbx_snapshot_write_back(gbx_snapshot *snapshot);

/** A field of the saved state, or NULL. */
const guint8 *gbx_snapshot_field(const gbx_snapshot *snapshot, const char *name, gsize *size);

/** The same, among the sections whose names start with `section`. */
const guint8 *gbx_snapshot_field_in(const gbx_snapshot *snapshot, const char *section,
                                    const char *name, gsize *size);

/** Zeros if the core does not show them. */
typedef struct {
    gbx_address pc, return_address;
    bool faulted; /* its last exception was no interrupt */
} gbx_cpu_state;
gbx_cpu_state gbx_snapshot_cpu(const gbx_snapshot *snapshot);

/** Copies from the console's RAM. What lies outside it reads as zeros. */
void gbx_snapshot_read(const gbx_snapshot *snapshot, gbx_address address, void *target, gsize size);

/** Takes effect at gbx_snapshot_write_back. What would lie outside the RAM is left out. */
void gbx_snapshot_write(gbx_snapshot *snapshot, gbx_address address, const void *source,
                        gsize size);

char *gbx_snapshot_string(const gbx_snapshot *snapshot, gbx_address address);

/** The last frame without its border. */
gbx_picture gbx_snapshot_picture(const gbx_snapshot *snapshot);
