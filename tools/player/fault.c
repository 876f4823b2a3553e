/* Says where in the source a game went wrong. */
#include "tools/base/files.h"
#include "tools/base/object_file.h"
#include "tools/player/session.h"
#include "tools/player/source_place.h"

#define OVERWRITTEN                                                                               \
    "the game wrote over its own code; look for a stack overflow (large locals, deep recursion) " \
    "or a stray pointer"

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

/* Then the code that reports a crash cannot be trusted either. */
static bool has_changed_its_code(const gbx_session *session)
{
    const char *path = session->content.debug_path;
    g_autoptr(GBytes) file = path ? gbx_file_read(path, NULL) : NULL;
    g_autoptr(gbx_object_file) program = file ? gbx_object_file_parse(path, file, NULL) : NULL;
    g_autoptr(GBytes) linked = program ? gbx_object_file_section(program, ".text") : NULL;
    if (!linked) return false;
    const gsize size = g_bytes_get_size(linked);
    g_autofree guint8 *running = g_malloc(size);
    gbx_snapshot_read(&session->snapshot, gbx_object_file_address(program, ".text"), running, size);
    const guint8 *expected = g_bytes_get_data(linked, NULL);
    gsize changed = 0;
    for (gsize i = 0; i < size; i++) changed += running[i] != expected[i];
    /* Where much differs, the ELF file is more likely another build's. */
    return changed > 0 && changed < size / 8;
}

static char *describe_as_reported(const gbx_session *session)
{
    const gbx_probe_crash *crash = &session->probe.crash;
    if (session->state == GBX_SESSION_HUNG && session->probe.state == GBX_GAME_LOADED)
        return g_strdup("the game never started; build it again, and check any --bios or --core");
    gbx_cpu_state cpu = gbx_snapshot_cpu(&session->snapshot);
    if (session->state == GBX_SESSION_HUNG && cpu.faulted) return g_strdup(OVERWRITTEN);
    if (session->state == GBX_SESSION_HUNG)
        return describe_at(session, cpu.pc, cpu.return_address,
                           "the game drew nothing for ten seconds; is this an endless loop?");

    g_autofree char *message = g_strndup(crash->message, sizeof crash->message);
    if (!crash->file) return describe_at(session, crash->pc, crash->return_address, message);
    g_autofree char *file = gbx_snapshot_string(&session->snapshot, crash->file),
                    *function = gbx_snapshot_string(&session->snapshot, crash->function);
    return g_strdup_printf("%s:%u: in %s: %s", file, crash->line, function, message);
}

char *gbx_session_describe_fault(const gbx_session *session)
{
    g_autofree char *reported = describe_as_reported(session);
    if (g_str_equal(reported, OVERWRITTEN) || !has_changed_its_code(session))
        return g_steal_pointer(&reported);
    return g_strconcat(reported, "\n  it seems that " OVERWRITTEN, NULL);
}
