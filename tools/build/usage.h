/* Which parts of the engine a game uses: those that its scripts and its scenes' components reach,
 * through the symbols that object files define and need. */
#pragma once

#include "tools/project/inventory.h"

typedef struct {
    GPtrArray *types;   /* gbx_component_schema */
    GPtrArray *systems; /* the names of gbx_system symbols, sorted */
} gbx_usage;

void gbx_usage_clear(gbx_usage *usage);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gbx_usage, gbx_usage_clear)

/** What can be linked into a game to measure it. */
typedef enum {
    GBX_WITH_PROFILER = 1 << 0,
    GBX_WITH_DETAIL = 1 << 1,
    GBX_WITH_OVERLAY = 1 << 2,
    GBX_WITH_PRINTING = 1 << 3,
} gbx_instrumentation;

/** Reports whatever a script needs and nothing defines. `engine` and `scripts` hold
 *  gbx_object_file. */
gbx_usage gbx_find_usage(const GPtrArray *engine, const GPtrArray *scripts,
                         const gbx_schema *schema, const gbx_inventory *inventory,
                         gbx_instrumentation instruments, gbx_report *report);

bool gbx_uses_system(const gbx_usage *usage, const char *name);

/** Lists a system that the game's data calls for, unless it is listed. `name` must last. */
void gbx_use_system(gbx_usage *usage, const char *name);

/** Changes when the layout of any used component does. */
guint32 gbx_usage_schema_hash(const gbx_usage *usage);
