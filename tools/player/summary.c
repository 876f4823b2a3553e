/* What --json prints after a run. */
#include <cglm/cglm.h>

#include "formats/profile.h"
#include "tools/base/fixed.h"
#include "tools/base/json_writer.h"
#include "tools/import/placement.h"
#include "tools/player/session.h"

typedef enum { LAST_FRAME, TOTALS, PEAKS } counter_view;

static void put_fixed_vector(GString *json, const char *key, const gint32 parts[3])
{
    gbx_json_put_vector(
        json, key,
        (double[]){gbx_from_fixed(parts[0]), gbx_from_fixed(parts[1]), gbx_from_fixed(parts[2])},
        4);
}

/* Worked out here, as a game would otherwise carry the maths for this alone. */
static void put_world_rotation(GString *json, const gbx_probe_actor *actor)
{
    const double precision = 0.004;
    mat4 axes = {{0},
                 {actor->up[0], actor->up[1], actor->up[2]},
                 {actor->ahead[0], actor->ahead[1], actor->ahead[2]}};
    if (glm_vec3_norm2(axes[2]) == 0) {
        put_fixed_vector(json, "rotation", actor->rotation);
        return;
    }
    glm_vec3_normalize(axes[2]);
    glm_vec3_crossn(axes[1], axes[2], axes[0]);
    glm_vec3_cross(axes[2], axes[0], axes[1]);
    double degrees[3];
    gbx_rotation_degrees(axes, precision, degrees);
    gbx_json_put_vector(json, "rotation", degrees, 4);
}

static void put_actors(GString *json, const gbx_session *session)
{
    gbx_json_open_array(json, "actors");
    for (guint32 i = 0; i < MIN(session->probe.actor_count, G_MAXUINT16); i++) {
        gbx_probe_actor actor;
        gbx_snapshot_read(&session->snapshot, session->probe.actors + i * (guint32)sizeof actor,
                          &actor, sizeof actor);
        g_autofree char *name = gbx_snapshot_string(&session->snapshot, actor.name);
        gbx_json_open_object(json, NULL);
        gbx_json_put_string(json, "name", name);
        put_fixed_vector(json, "position", actor.position);
        put_world_rotation(json, &actor);
        gbx_json_close_object(json);
    }
    gbx_json_close_array(json);
}

/* Returns whether they are the detail counters. */
static bool put_counter_set(GString *json, const gbx_snapshot *snapshot,
                            const gbx_probe_counter_set *set, counter_view view)
{
    g_autofree char *system = gbx_snapshot_string(snapshot, set->system_name),
                    *list = gbx_snapshot_string(snapshot, set->names);
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    gbx_json_open_object(json, system);
    for (guint32 i = 0; names[i] && *names[i]; i++) {
        gbx_probe_counter counter;
        gbx_snapshot_read(snapshot, set->counters + i * (guint32)sizeof counter, &counter,
                          sizeof counter);
        gint64 total = (gint64)((guint64)counter.total_high << 32 | counter.total_low);
        gbx_json_put_integer(json, names[i],
                             view == TOTALS  ? total
                             : view == PEAKS ? counter.peak
                                             : counter.last);
    }
    gbx_json_close_object(json);
    return g_str_equal(system, "detail");
}

static void put_uncollected_details(GString *json)
{
#define PUT_NULL(name) gbx_json_put_null(json, #name);
    gbx_json_open_object(json, "detail");
    GBX_DETAIL_COUNTERS(PUT_NULL)
    gbx_json_close_object(json);
}

static void put_counters(GString *json, const gbx_session *session, const char *key,
                         counter_view view)
{
    bool has_details = false;
    gbx_json_open_object(json, key);
    for (guint32 i = 0; i < MIN(session->probe.counter_set_count, G_MAXUINT8); i++) {
        gbx_probe_counter_set set;
        gbx_snapshot_read(&session->snapshot, session->probe.counter_sets + i * (guint32)sizeof set,
                          &set, sizeof set);
        has_details |= put_counter_set(json, &session->snapshot, &set, view);
    }
    if (!has_details) put_uncollected_details(json);
    gbx_json_close_object(json);
}

static void put_replay(GString *json, const gbx_tape *tape)
{
    gbx_json_open_object(json, "replay");
    gbx_json_put_integer(json, "ticks", tape->played->hashes->len);
    gbx_json_put_integer(json, "simulation_version", tape->played->simulation_version);
    if (tape->diverged) gbx_json_put_integer(json, "first_bad_tick", tape->first_bad_tick);
    gbx_json_close_object(json);
}

static void put_rumble(GString *json, const gbx_emulator *emulator)
{
    gbx_json_open_array(json, "rumble");
    for (int port = 0; port < GBX_PORT_COUNT; port++) {
        gbx_json_open_object(json, NULL);
        gbx_json_put_integer(json, "large", emulator->rumble[port][0] >> 8);
        gbx_json_put_boolean(json, "small", emulator->rumble[port][1]);
        gbx_json_close_object(json);
    }
    gbx_json_close_array(json);
}

static void put_game(GString *json, const gbx_session *session)
{
    const gbx_probe *probe = &session->probe;
    g_autofree char *hash = g_strdup_printf("%08x", probe->state_hash);
    gbx_json_put_integer(json, "ticks", probe->ticks);
    gbx_json_put_number(json, "fps",
                        probe->drawn_frames /
                            (MAX(probe->video_frames, 1) * gbx_session_frame_seconds(session)),
                        1);
    gbx_json_put_integer(json, "worst_frame_vblanks", probe->worst_frame_vblanks);
    if (session->state == GBX_SESSION_FINISHED) gbx_json_put_string(json, "state_hash", hash);
    gbx_json_open_array(json, "log");
    for (guint i = 0; i < session->log->len; i++)
        gbx_json_put_string(json, NULL, session->log->pdata[i]);
    gbx_json_close_array(json);
    put_actors(json, session);
    put_rumble(json, session->emulator);
    if (session->options.replay) put_replay(json, session->tape);
    if (session->options.print) gbx_printer_put_json(session->printer, json);
    put_counters(json, session, "stats", LAST_FRAME);
    put_counters(json, session, "totals", TOTALS);
    put_counters(json, session, "peaks", PEAKS);
}

char *gbx_session_to_json(const gbx_session *session)
{
    GString *json = g_string_new(NULL);
    gbx_json_open_object(json, NULL);
    gbx_json_put_integer(json, "frames",
                         session->probe.magic ? session->probe.video_frames : session->frame);
    if (session->probe.magic) put_game(json, session);
    if (session->state != GBX_SESSION_FINISHED) {
        g_autofree char *fault = gbx_session_describe_fault(session);
        gbx_json_put_string(json, "crash", fault);
    }
    gbx_json_close_object(json);
    return g_string_free(json, FALSE);
}

char *gbx_session_counters_to_json(const gbx_session *session)
{
    GString *json = g_string_new(NULL);
    put_counters(json, session, NULL, LAST_FRAME);
    return g_string_free(json, FALSE);
}
