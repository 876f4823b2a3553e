/* Says where in the source a game went wrong. */
#include "tools/player/session.h"
#include "tools/player/source_place.h"

/* `file:line: in function`, or NULL. */
static char *find_source(const gbx_session *session, gbx_address address)
{
    g_autoptr(GArray) places = gbx_find_source_places(session->content.debug_path, &address, 1);
    const gbx_source_place *place = &g_array_index(places, gbx_source_place, 0);
    return place->file ? g_strdup_printf("%s:%u: in %s", place->file, place->line, place->function)
                       : NULL;
}

static char *describe_at(const gbx_session *session, gbx_address pc, gbx_address return_address,
                         const char *message)
{
    /* A call returns to the second instruction after it. */
    g_autofree char *place = find_source(session, pc),
                    *caller = return_address ? find_source(session, return_address - 8) : NULL;
    if (!place) place = g_steal_pointer(&caller);
    bool caller_helps = caller && g_str_has_prefix(caller, "scripts/") &&
                        !(place && g_str_has_prefix(place, "scripts/"));
    if (!place) place = g_strdup_printf("at address %08X", pc);
    return g_strdup_printf("%s: %s%s%s", place, message, caller_helps ? "\n  called from " : "",
                           caller_helps ? caller : "");
}

char *gbx_session_describe_fault(const gbx_session *session)
{
    const gbx_probe_crash *crash = &session->probe.crash;
    if (session->state == GBX_SESSION_HUNG && session->probe.state == GBX_GAME_LOADED)
        return g_strdup("the game never started; build it again, and check any --bios or --core");
    gbx_cpu_state cpu = gbx_snapshot_cpu(&session->snapshot);
    if (session->state == GBX_SESSION_HUNG && cpu.faulted)
        return g_strdup("the game wrote over its own code; look for a stack overflow (large "
                        "locals, deep recursion) or a stray pointer");
    if (session->state == GBX_SESSION_HUNG)
        return describe_at(session, cpu.pc, cpu.return_address,
                           "the game drew nothing for ten seconds; is this an endless loop?");

    g_autofree char *message = g_strndup(crash->message, sizeof crash->message);
    if (!crash->file) return describe_at(session, crash->pc, crash->return_address, message);
    g_autofree char *file = gbx_snapshot_string(&session->snapshot, crash->file),
                    *function = gbx_snapshot_string(&session->snapshot, crash->function);
    return g_strdup_printf("%s:%u: in %s: %s", file, crash->line, function, message);
}
