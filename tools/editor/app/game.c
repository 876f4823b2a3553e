#include "tools/editor/app/game.h"

#include "tools/editor/panels/panels.h"
#include "tools/player/controls.h"
#include "tools/player/session.h"
#include "tools/player/speaker.h"

enum { SHOW_MS = 8, FRAMES_PER_COUNT = 15 };

struct gbx_game {
    gbx_editor *editor;
    char *path;
    GThread *thread;
    guint timer;
    char *shown_counters;

    GMutex lock; /* for all below */
    bool paused, stopping, ended;
    guint steps;
    Uint8 keys[SDL_NUM_SCANCODES];
    gbx_controls controls;
    cairo_surface_t *picture; /* each of these waits to be shown, or is NULL */
    char *counters;
    GPtrArray *said; /* gbx_diagnostic's texts: the log */
    gbx_report *report;
};

static cairo_surface_t *copy_of(gbx_picture picture)
{
    cairo_surface_t *copy =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)picture.width, (int)picture.height);
    for (gsize y = 0; y < picture.height; y++)
        memcpy(cairo_image_surface_get_data(copy) + y * cairo_image_surface_get_stride(copy),
               picture.pixels + y * picture.stride, picture.width * sizeof *picture.pixels);
    cairo_surface_mark_dirty(copy);
    return copy;
}

static char *describe_counters(const gbx_session *session, const gbx_probe *earlier)
{
    const gbx_probe *probe = &session->probe;
    const double seconds =
        MAX(probe->video_frames - earlier->video_frames, 1) * gbx_session_frame_seconds(session);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%-23s%8.0f\n%-23s%8u\n%-23s%8u\n", "frames a second",
                    (probe->drawn_frames - earlier->drawn_frames) / seconds, "video frame",
                    session->frame, "tick", probe->ticks);
    g_autofree char *written = gbx_session_counters_to_json(session);
    g_autoptr(gbx_json) systems = gbx_json_parse(written, NULL);
    for (guint i = 0; i < gbx_json_length(systems); i++) {
        const gbx_json *system = gbx_json_at(systems, i);
        g_string_append_printf(text, "\n%s\n", system->key);
        for (guint j = 0; j < gbx_json_length(system); j++)
            g_string_append_printf(text, " %-22s%8.0f\n", gbx_json_at(system, j)->key,
                                   gbx_json_at(system, j)->number);
    }
    return g_string_free(text, FALSE);
}

static void publish(gbx_game *game, gbx_session *session, gbx_probe *counted)
{
    const gbx_picture picture = gbx_snapshot_picture(&session->snapshot);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&game->lock);
    g_ptr_array_extend(game->said, session->log, (GCopyFunc)(GCallback)g_strdup, NULL);
    g_ptr_array_set_size(session->log, 0);
    if (!picture.pixels || session->state == GBX_SESSION_BOOTING) return;
    cairo_surface_destroy(game->picture);
    game->picture = copy_of(picture);
    if (!game->paused && session->frame % FRAMES_PER_COUNT) return;
    g_free(game->counters);
    game->counters = describe_counters(session, counted);
    *counted = session->probe;
}

/* Reads the pads, and returns whether to run a frame. */
static bool take_turn(gbx_game *game, gbx_session *session, bool *stopping)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&game->lock);
    for (SDL_Event event; SDL_PollEvent(&event);) gbx_controls_handle(&game->controls, &event);
    *stopping = game->stopping;
    if (game->paused && !game->steps) return false;
    game->steps -= game->steps > 0;
    gbx_controls_read(&game->controls, session->live_pads);
    return true;
}

static void play(gbx_game *game, gbx_session *session)
{
    const SDL_AudioDeviceID speaker = gbx_speaker_open();
    gbx_probe counted = {0};
    gint64 due = 0;
    for (bool stopping = false; gbx_session_is_running(session) && !stopping;) {
        double seconds = gbx_session_frame_seconds(session);
        if (take_turn(game, session, &stopping)) {
            gbx_session_step(session);
            gbx_controls_rumble(&game->controls, session->emulator);
            publish(game, session, &counted);
            if (session->state == GBX_SESSION_BOOTING) continue;
            seconds *= gbx_speaker_play(speaker, session->emulator->sound);
        }
        gbx_wait_for_next_frame(&due, seconds);
    }
    gbx_session_request_stop(session);
    gbx_session_finish(session, game->report);
    publish(game, session, &counted);
}

static gpointer run(gpointer data)
{
    gbx_game *game = data;
    g_autofree char *card = gbx_own_card_path(game->path, 0),
                    *second_card = gbx_own_card_path(game->path, 1);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    gbx_session *session = gbx_session_start(
        game->path, &(gbx_play_options){.card = card, .second_card = second_card}, game->report);
    if (session) play(game, session);
    g_clear_pointer(&session, gbx_session_free);
    SDL_Quit();
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&game->lock);
    game->ended = true;
    return NULL;
}

/* The log keeps lines that repeat, which a report would not. */
static void add_to_log(gbx_report *log, char *line)
{
    enum { MOST_LINES = 2000 };
    const gbx_diagnostic said = {GBX_NOTE, line};
    g_ptr_array_add(log->diagnostics, g_memdup2(&said, sizeof said));
    if (log->diagnostics->len > MOST_LINES)
        g_ptr_array_remove_range(log->diagnostics, 0, MOST_LINES / 2);
}

/* Returns whether it has ended. */
static bool show_news(gbx_game *game)
{
    gbx_editor *editor = game->editor;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&game->lock);
    if (game->picture) gbx_game_view_show(editor, g_steal_pointer(&game->picture));
    if (game->counters) {
        g_free(game->shown_counters);
        game->shown_counters = g_steal_pointer(&game->counters);
        for (guint i = 0; i < game->said->len; i++) add_to_log(editor->log, game->said->pdata[i]);
        g_ptr_array_set_size(game->said, 0);
        gbx_editor_changed(editor);
    }
    return game->ended;
}

static gboolean show(gpointer data)
{
    gbx_game *game = data;
    if (show_news(game)) gbx_game_stop(game->editor);
    return G_SOURCE_CONTINUE;
}

void gbx_game_start(gbx_editor *editor, const char *path)
{
    gbx_game *game = editor->game = g_new(gbx_game, 1);
    *game = (gbx_game){editor, g_strdup(path), .controls.keys = game->keys,
                       .said = g_ptr_array_new(), .report = gbx_report_new()};
    game->thread = g_thread_new("greybox-game", run, game);
    game->timer = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, SHOW_MS, show, game, NULL);
    gbx_report_clear(editor->log);
    gtk_notebook_set_current_page(editor->views, GBX_PAGE_GAME);
    gtk_widget_grab_focus(editor->game_picture);
}

void gbx_game_stop(gbx_editor *editor)
{
    g_autofree gbx_game *game = g_steal_pointer(&editor->game);
    if (!game) return;
    g_mutex_lock(&game->lock);
    game->stopping = true;
    g_mutex_unlock(&game->lock);
    g_thread_join(game->thread);
    g_source_remove(game->timer);
    show_news(game);
    for (guint i = 0; i < game->said->len; i++) add_to_log(editor->log, game->said->pdata[i]);
    gbx_report_merge(editor->log, NULL, game->report);
    if (game->report->problem_count) {
        gbx_editor_tell(editor, true, "The game stopped with a fault");
        gtk_notebook_set_current_page(editor->drawer, GBX_PAGE_CONSOLE);
    } else {
        gtk_notebook_set_current_page(editor->views, GBX_PAGE_SCENE);
    }
    gbx_report_free(game->report);
    g_ptr_array_unref(game->said);
    g_free(game->shown_counters);
    g_free(game->path);
    gbx_editor_changed(editor);
}

void gbx_game_pause(gbx_game *game, bool paused)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&game->lock);
    game->paused = paused;
    /* One more frame, so that the counters are those of the picture that stays. */
    game->steps = paused;
}

bool gbx_game_is_paused(gbx_game *game)
{
    return game->paused;
}

void gbx_game_step(gbx_game *game)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&game->lock);
    game->paused = true;
    game->steps++;
}

void gbx_game_key(gbx_game *game, const char *name, bool held)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&game->lock);
    if (!name) {
        memset(game->keys, 0, sizeof game->keys);
        return;
    }
    const SDL_Scancode key = SDL_GetScancodeFromName(name);
    game->keys[key] = held;
    if (held)
        gbx_controls_handle(&game->controls,
                            &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = key}});
}

const char *gbx_game_counters(const gbx_game *game)
{
    return game->shown_counters ? game->shown_counters : "";
}
