/* The running editor: what its panels share. Panels keep actors' keys, never pointers into the
 * scene, and show the workspace again whenever it has changed. */
#pragma once

#include <gtk/gtk.h>

#include "tools/editor/document/mesh_commands.h"
#include "tools/editor/preview/stage.h"

typedef struct {
    GHashTable *stores;       /* gbx_light_store by the scene's path */
    gbx_light_survey *survey; /* the last that ended, or NULL */
    gbx_light_survey *baking; /* or NULL */
    guint timer, asked_for;   /* the revision that was last surveyed */
    bool surveying, just_baked;
    const char *note; /* about the last bake, or NULL */
} gbx_lighting;

/** While the faces of the active actor's mesh are being edited. */
typedef struct {
    gbx_document *document; /* NULL otherwise */
    gbx_polymesh *mesh;
    gbx_face_set *selected;
} gbx_face_mode;

typedef struct {
    guint used, limit; /* bytes; both zero until there has been a build */
} gbx_memory_use;

enum { GBX_USE_RAM, GBX_USE_VRAM, GBX_USE_SOUND_RAM, GBX_USE_COUNT };

typedef struct gbx_editor {
    gbx_workspace *work;
    gbx_stage *stage;
    gbx_lighting lighting;
    gbx_face_mode faces;
    struct gbx_game *game; /* NULL unless it is playing */
    const char *task;      /* the build that is under way, or NULL */
    bool plays_when_built;
    gbx_memory_use memory[GBX_USE_COUNT];

    gbx_report *script_report, *build_report, *log;
    GStrv files; /* the project's, but for those in build/ */
    guint files_revision, staged_revision;
    char *chosen_file; /* in the Assets panel, or NULL */

    GtkWindow *window;
    GSimpleActionGroup *actions;
    struct gbx_scene_view *scene_view;
    GtkNotebook *views, *docks, *drawer;
    GtkWidget *name_entry, *add_component, *game_picture, *status;
    GArray *watchers;
    guint refresh_source;
    gint64 edit_microseconds, refresh_microseconds,
        draw_microseconds; /* of CPU time, for the last of each */

    bool recovered, closed;
    char *next_project; /* to open once this one has closed */
} gbx_editor;

/* The notebooks' pages. */
enum { GBX_PAGE_SCENE, GBX_PAGE_GAME };
enum { GBX_PAGE_INSPECTOR, GBX_PAGE_LIGHTING, GBX_PAGE_PROJECT };
enum { GBX_PAGE_ASSETS, GBX_PAGE_CONSOLE };

/* editor.c */

/** Takes the workspace. */
gbx_editor *gbx_editor_new(gbx_workspace *work);

/** `show` is called after every change, once for each batch of them. */
void gbx_editor_watch(gbx_editor *editor, void (*show)(gpointer panel), gpointer panel);

/** Call after anything that panels show has changed. */
void gbx_editor_changed(gbx_editor *editor);

/** Shows it at once, for whatever needs the new widgets. */
void gbx_editor_refresh(gbx_editor *editor);
void gbx_editor_restage(gbx_editor *editor);

/** Ends a command: tells of its error, which may be NULL, and shows the result. */
void gbx_editor_conclude(gbx_editor *editor, const GError *error);

#define GBX_COMMAND(editor, command, ...)     \
    do {                                      \
        g_autoptr(GError) failure = NULL;     \
        command(__VA_ARGS__, &failure);       \
        gbx_editor_conclude(editor, failure); \
    } while (0)

/** In the status bar. */
G_GNUC_PRINTF(3, 4)
void gbx_editor_tell(gbx_editor *editor, bool is_error, const char *format, ...);

/** Makes a field that is being typed in take its text. */
void gbx_editor_finish_typing(gbx_editor *editor);
bool gbx_editor_save(gbx_editor *editor);

/* threads.c */

/** Calls `work` on another thread, and then `done` on this one. */
void gbx_in_background(void (*work)(gpointer job), void (*done)(gpointer job), gpointer job);

gint64 gbx_thread_microseconds(void);

/* baking.c */

/** Surveys the light soon, if the scene has changed. */
void gbx_lighting_follow(gbx_editor *editor);
void gbx_lighting_build(gbx_editor *editor);
void gbx_lighting_cancel(gbx_editor *editor);

/** Takes in what a build or `greybox bake` has baked. */
void gbx_lighting_reread(gbx_editor *editor);
bool gbx_lighting_save(gbx_editor *editor, gbx_report *report);

/** The last survey, if it is of the scene that is shown. */
const gbx_light_survey *gbx_lighting_survey(const gbx_editor *editor);
bool gbx_lighting_is_stale(const gbx_editor *editor);
bool gbx_lighting_is_settled(const gbx_editor *editor);

/* building.c */

typedef enum { GBX_BUILD_ONLY, GBX_PLAY_SHOWN_SCENE, GBX_PLAY_FIRST_SCENE } gbx_build_aim;

void gbx_editor_build(gbx_editor *editor, gbx_build_aim aim);

/** Saves, and runs `greybox COMMAND FOLDER`, with `--out` unless `out` is NULL. */
void gbx_editor_ship(gbx_editor *editor, const char *command, const char *out);
void gbx_editor_compile_scripts(gbx_editor *editor);

/* watching.c */

/** Follows the project's files, and with `keeps_edits`, keeps unsaved edits against a crash. */
void gbx_editor_start_watching(gbx_editor *editor, bool keeps_edits);

/* face_mode.c */

void gbx_face_mode_toggle(gbx_editor *editor);

/** Reads the mesh again, or ends the mode if its actor is no longer the active one. */
void gbx_face_mode_follow(gbx_editor *editor);
void gbx_face_mode_select_all(gbx_editor *editor);
void gbx_face_mode_extrude(gbx_editor *editor);
void gbx_face_mode_subdivide(gbx_editor *editor);
void gbx_face_mode_delete(gbx_editor *editor);

/** Gives the selected faces a "material" or a "group"; an empty name takes it away. */
void gbx_face_mode_assign(gbx_editor *editor, const char *key, const char *name);

/** `face` is -1 for none. With `whole_group`, those in its group go with it. */
void gbx_face_mode_select(gbx_editor *editor, gint32 face, bool toggles, bool whole_group);

/* menus.c */

/** Adds the actions and their shortcuts to the window, and returns their menus. */
GMenuModel *gbx_add_actions(gbx_editor *editor);

/* window.c */

void gbx_open_window(gbx_editor *editor);

/* dialogs.c */

/** Asks about unsaved edits first. Then the program ends, or opens `next_project`. */
void gbx_editor_close(gbx_editor *editor, const char *next_project);

typedef void (*gbx_text_taker)(gpointer context, const char *text);
void gbx_ask_for_text(GtkWindow *parent, const char *title, const char *suggestion,
                      gbx_text_taker take, gpointer context);
void gbx_ask_for_folder(GtkWindow *parent, const char *title, gbx_text_taker take,
                        gpointer context);

/* projects.c */

void gbx_remember_project(const char *folder);

/** From `base`, unless it is absolute or starts with "~/". */
char *gbx_typed_folder(const char *typed, const char *base);

/** Lets the user make or pick a project, and returns its folder, or NULL if they do not. */
char *gbx_choose_project(GtkWindow *parent);

/* screenshot.c */

/** Waits until nothing more is on its way to the window. */
bool gbx_save_screenshot(gbx_editor *editor, const char *path, GError **error);

/* widget_map.c */

/** Keeps a file up to date with where each widget is and what it says, for tests to drive.
 *  `*editor` is NULL until a project is open. */
void gbx_start_mapping(gbx_editor *const *editor, const char *path);
