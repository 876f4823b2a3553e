#include "tools/player/window.h"

#include <locale.h>

#include "tools/player/controls.h"
#include "tools/player/speaker.h"

enum { SHAPE_WIDTH = 640, SHAPE_HEIGHT = 480, IDLE_MS = 15 };

struct gbx_window {
    char *title;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_AudioDeviceID speaker; /* zero if there is none */
    gbx_controls controls;
    bool paused, step_wanted, screenshot_wanted, closing;
};

/* With no display SDL falls back on drivers that show nothing, which are fine only if asked for. */
static bool start_video(GError **error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
#ifdef __linux__
    /* Merely trying Wayland would print an error. */
    if (!g_getenv("XDG_RUNTIME_DIR") && !g_getenv("WAYLAND_DISPLAY"))
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,kmsdrm");
#endif
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return gbx_set_error(error, "there is no display (%s)", SDL_GetError());
    const char *driver = SDL_GetCurrentVideoDriver();
    bool blind = g_str_equal(driver, "offscreen") || g_str_equal(driver, "dummy");
    return !blind || g_getenv("SDL_VIDEODRIVER") || gbx_set_error(error, "there is no display");
}

/* In a UTF-8 locale, SDL 2.26 gives X11's WM_NAME a type that Xlib cannot convert, and programs
 * such as xdotool then find no window of that name. */
static void set_title(SDL_Window *window, const char *title)
{
    g_autofree char *locale = g_strdup(setlocale(LC_CTYPE, NULL));
    setlocale(LC_CTYPE, "C");
    SDL_SetWindowTitle(window, title);
    setlocale(LC_CTYPE, locale);
}

gbx_window *gbx_window_open(const char *title, GError **error)
{
    g_autoptr(gbx_window) window = g_new0(gbx_window, 1);
    window->title = g_utf8_make_valid(title, -1);
    if (!start_video(error)) return NULL;
    window->window = SDL_CreateWindow(NULL, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960,
                                      720, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->renderer = window->window ? SDL_CreateRenderer(window->window, -1, 0) : NULL;
    if (!window->renderer) {
        gbx_set_error(error, "no window can be opened (%s)", SDL_GetError());
        return NULL;
    }
    set_title(window->window, window->title);
    SDL_RenderSetLogicalSize(window->renderer, SHAPE_WIDTH, SHAPE_HEIGHT);
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    window->speaker = gbx_speaker_open();
    return g_steal_pointer(&window);
}

void gbx_window_close(gbx_window *window)
{
    if (window->renderer) SDL_DestroyRenderer(window->renderer);
    if (window->window) SDL_DestroyWindow(window->window);
    SDL_Quit();
    g_free(window->title);
    g_free(window);
}

static void update_texture(gbx_window *window, gbx_picture picture)
{
    int width = 0, height = 0;
    if (window->texture) SDL_QueryTexture(window->texture, NULL, NULL, &width, &height);
    if (width != (int)picture.width || height != (int)picture.height) {
        g_clear_pointer(&window->texture, SDL_DestroyTexture);
        window->texture =
            SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_XRGB8888,
                              SDL_TEXTUREACCESS_STREAMING, (int)picture.width, (int)picture.height);
    }
    if (window->texture)
        SDL_UpdateTexture(window->texture, NULL, picture.pixels,
                          (int)(picture.stride * sizeof *picture.pixels));
}

static void show(gbx_window *window, gbx_picture picture)
{
    if (picture.pixels) update_texture(window, picture);
    SDL_RenderClear(window->renderer);
    if (window->texture) SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
    SDL_RenderPresent(window->renderer);
}

static void set_paused(gbx_window *window, bool paused)
{
    g_autofree char *title = g_strconcat(window->title, paused ? " (paused)" : "", NULL);
    set_title(window->window, title);
    window->paused = paused;
}

static void handle_key(gbx_window *window, const SDL_KeyboardEvent *key)
{
    bool full_screen = SDL_GetWindowFlags(window->window) & SDL_WINDOW_FULLSCREEN;
    if (key->repeat && key->keysym.sym != SDLK_n) return;
    switch (key->keysym.sym) {
    case SDLK_ESCAPE: window->closing = true; break;
    case SDLK_p: set_paused(window, !window->paused); break;
    case SDLK_F12: window->screenshot_wanted = true; break;
    case SDLK_F11:
        SDL_SetWindowFullscreen(window->window, full_screen ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
        break;
    case SDLK_n:
        window->step_wanted = true;
        set_paused(window, true);
        break;
    default: break;
    }
}

static void handle_events(gbx_window *window)
{
    SDL_Event event;
    while (!window->step_wanted && !window->screenshot_wanted && SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) window->closing = true;
        if (event.type == SDL_KEYDOWN) handle_key(window, &event.key);
        gbx_controls_handle(&window->controls, &event);
    }
}

static void take_screenshot(gbx_picture picture, void (*tell)(const char *))
{
    char path[32];
    guint number = 1;
    do g_snprintf(path, sizeof path, "screenshot-%03u.png", number++);
    while (g_file_test(path, G_FILE_TEST_EXISTS));
    g_autoptr(GError) error = NULL;
    g_autofree char *message = gbx_write_png(path, picture, &error)
                                   ? g_strconcat("Saved ", path, NULL)
                                   : g_strdup(error->message);
    tell(message);
}

void gbx_window_play(gbx_window *window, gbx_session *session, void (*tell)(const char *message))
{
    gint64 due = 0;
    if (!window->texture) tell(GBX_KEYS_HELP);
    do gbx_session_step(session);
    while (session->state == GBX_SESSION_BOOTING && !SDL_QuitRequested());

    while (gbx_session_is_running(session) && !window->closing &&
           !gbx_session_is_interrupted(session)) {
        handle_events(window);
        if (window->screenshot_wanted)
            take_screenshot(gbx_snapshot_picture(&session->snapshot), tell);
        double seconds = gbx_session_frame_seconds(session);
        if (!window->paused || window->step_wanted) {
            gbx_controls_read(&window->controls, session->live_pads);
            gbx_session_step(session);
            gbx_controls_rumble(&window->controls, session->emulator);
            seconds *= gbx_speaker_play(window->speaker, session->emulator->sound);
        }
        window->step_wanted = window->screenshot_wanted = false;
        show(window, gbx_snapshot_picture(&session->snapshot));
        gbx_wait_for_next_frame(&due, seconds);
    }
    gbx_session_request_stop(session);
}

void gbx_window_linger(gbx_window *window, gbx_picture picture, bool (*interrupted)(void))
{
    while (!window->closing && !interrupted()) {
        handle_events(window);
        window->step_wanted = window->screenshot_wanted = false;
        show(window, picture);
        SDL_Delay(IDLE_MS);
    }
}

bool gbx_window_is_closing(const gbx_window *window)
{
    return window->closing;
}
