/* Everything that a menu, a button or a key can ask for, listed once. */
#include "tools/editor/app/game.h"
#include "tools/editor/panels/panels.h"
#include "tools/editor/scene_view/scene_view.h"

typedef enum {
    ALWAYS,
    CAN_UNDO,
    CAN_REDO,
    HAS_SELECTION,
    HAS_FACES,
    IS_IDLE,
    IS_PLAYING,
    IS_BUSY
} need;

typedef struct {
    const char *menu; /* that it starts; "" for a section; NULL to go on */
    const char *name, *label;
    const char *keys; /* the first is shown */
    void (*run)(gbx_editor *editor, int choice);
    int choice;
    need enabled;
} action;

#define ACTION(name) static void name(gbx_editor *editor, G_GNUC_UNUSED int choice)

static void create_scene(gpointer editor, const char *name)
{
    GBX_COMMAND(editor, gbx_create_scene, ((gbx_editor *)editor)->work, name);
}

ACTION(new_scene)
{
    gbx_ask_for_text(editor->window, "New Scene", "level", create_scene, editor);
}

static void show_scene(gpointer editor, const char *path)
{
    GBX_COMMAND(editor, gbx_workspace_show, ((gbx_editor *)editor)->work, path);
}

ACTION(open_scene)
{
    const GPtrArray *scenes = editor->work->project->scene_paths;
    gbx_picker *picker = gbx_picker_new(show_scene, editor, NULL);
    for (guint i = 0; i < scenes->len; i++)
        gbx_picker_add(picker, scenes->pdata[i], NULL, scenes->pdata[i]);
    gbx_picker_show(picker, GTK_WIDGET(editor->views),
                    &(GdkRectangle){gtk_widget_get_width(GTK_WIDGET(editor->views)) / 2, 0, 1, 1});
}

ACTION(projects)
{
    g_autofree char *folder = gbx_choose_project(editor->window);
    if (folder) gbx_editor_close(editor, folder);
}

ACTION(save)
{
    gbx_editor_save(editor);
}

ACTION(quit)
{
    gbx_editor_close(editor, NULL);
}

ACTION(undo)
{
    const gbx_step *step =
        (choice ? gbx_history_next : gbx_history_previous)(&editor->work->history);
    if (step) gbx_editor_tell(editor, false, "%s: %s", choice ? "Redone" : "Undone", step->label);
    (choice ? gbx_workspace_redo : gbx_workspace_undo)(editor->work);
}

ACTION(duplicate)
{
    GBX_COMMAND(editor, gbx_duplicate_selection, editor->work);
}

ACTION(delete_selection)
{
    if (editor->faces.document)
        gbx_face_mode_delete(editor);
    else
        GBX_COMMAND(editor, gbx_delete_selection, editor->work);
}

ACTION(rename_actor)
{
    gtk_notebook_set_current_page(editor->docks, GBX_PAGE_INSPECTOR);
    gbx_editor_refresh(editor);
    if (editor->name_entry) gtk_widget_grab_focus(editor->name_entry);
}

ACTION(add_component)
{
    gtk_notebook_set_current_page(editor->docks, GBX_PAGE_INSPECTOR);
    gbx_editor_refresh(editor);
    if (editor->add_component) g_signal_emit_by_name(editor->add_component, "clicked");
}

ACTION(select_all)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    GBX_EACH_ITEM (item, &editor->work->outline) g_ptr_array_add(keys, item->key);
    if (!editor->faces.document)
        gbx_workspace_select(editor->work, choice ? keys : NULL);
    else if (choice)
        gbx_face_mode_select_all(editor);
    else
        gbx_face_mode_select(editor, -1, false, false);
}

ACTION(unparent)
{
    GBX_COMMAND(editor, gbx_reparent_selection, editor->work, NULL, GBX_DROP_INSIDE);
}

ACTION(save_prefab)
{
    GBX_COMMAND(editor, gbx_save_as_prefab, editor->work);
}

ACTION(add)
{
    gbx_scene_view_offer_presets(editor->scene_view, NULL, NULL);
}

ACTION(faces)
{
    void (*const commands[])(gbx_editor *) = {gbx_face_mode_toggle, gbx_face_mode_extrude,
                                              gbx_face_mode_subdivide};
    commands[choice](editor);
}

ACTION(tool)
{
    editor->scene_view->tool = (gbx_tool)choice;
}

ACTION(toggle)
{
    gbx_scene_view *view = editor->scene_view;
    bool *const switches[] = {&view->snaps, &view->is_local, &view->shows_hud};
    *switches[choice] = !*switches[choice];
}

ACTION(look)
{
    gbx_scene_view_look(editor->scene_view, (gbx_look_at)choice);
}

ACTION(view)
{
    gtk_notebook_set_current_page(editor->views, choice);
}

ACTION(dock)
{
    gtk_notebook_set_current_page(editor->docks, choice);
}

ACTION(drawer)
{
    gtk_notebook_set_current_page(editor->drawer, choice);
}

ACTION(build)
{
    gbx_editor_build(editor, (gbx_build_aim)choice);
}

ACTION(pause_game)
{
    if (choice)
        gbx_game_step(editor->game);
    else
        gbx_game_pause(editor->game, !gbx_game_is_paused(editor->game));
}

ACTION(stop)
{
    editor->plays_when_built = false;
    gbx_game_stop(editor);
}

ACTION(bake)
{
    gbx_lighting_build(editor);
}

ACTION(package)
{
    gbx_editor_ship(editor, "disc", NULL);
}

static void export_to(gpointer editor, const char *typed)
{
    g_autofree char *folder = gbx_typed_folder(typed, ((gbx_editor *)editor)->work->folder);
    gbx_editor_ship(editor, "export", folder);
}

ACTION(export)
{
    g_autofree char *name = g_strconcat(editor->work->folder, "-source", NULL);
    gbx_ask_for_text(editor->window, "Export to a New Folder", name, export_to, editor);
}

static const action actions[] = {
    {"_File", "projects", "New or Open Project…", "<Control><Shift>o|<Control><Shift>n", projects},
    {"", "new-scene", "New Scene…", "<Control>n", new_scene},
    {NULL, "open-scene", "Open Scene…", "<Control>o", open_scene},
    {"", "save", "Save", "<Control>s", save},
    {"", "quit", "Quit", "<Control>q", quit},

    {"_Edit", "undo", "Undo", "<Control>z", undo, false, CAN_UNDO},
    {NULL, "redo", "Redo", "<Control><Shift>z|<Control>y", undo, true, CAN_REDO},
    {"", "select-all", "Select All", "<Control>a|a", select_all, true},
    {NULL, "select-none", "Select None", "<Alt>a|Escape", select_all, false},
    {"", "move", "Move", "w|g", tool, GBX_TOOL_MOVE},
    {NULL, "rotate", "Rotate", "e", tool, GBX_TOOL_ROTATE},
    {NULL, "scale", "Scale", "r|s", tool, GBX_TOOL_SCALE},
    {NULL, "snap", "Snap to Grid", "<Shift>s", toggle, 0},
    {NULL, "local", "Local Axes", "l", toggle, 1},

    {"A_ctor", "add", "Add…", "<Shift>a", add},
    {NULL, "add-component", "Add Component…", "<Control><Shift>a", add_component, 0, HAS_SELECTION},
    {"", "rename", "Rename", "F2", rename_actor, 0, HAS_SELECTION},
    {NULL, "duplicate", "Duplicate", "<Control>d|<Shift>d", duplicate, 0, HAS_SELECTION},
    {NULL, "delete", "Delete", "Delete|x", delete_selection, 0, HAS_SELECTION},
    {NULL, "unparent", "Clear Parent", "<Alt>p", unparent, 0, HAS_SELECTION},
    {NULL, "save-prefab", "Save as Prefab", NULL, save_prefab, 0, HAS_SELECTION},
    {"", "edit-faces", "Edit Faces", "Tab", faces, 0, HAS_SELECTION},
    {NULL, "extrude", "Extrude Faces", "<Control>e", faces, 1, HAS_FACES},
    {NULL, "subdivide", "Subdivide Faces", "<Control>r", faces, 2, HAS_FACES},

    {"_View", "frame", "Frame Selection", "f|KP_Decimal|KP_Delete", look, GBX_LOOK_AT_SELECTION},
    {NULL, "frame-all", "Frame All", "Home", look, GBX_LOOK_AT_ALL},
    {"", "camera", "Camera", "0|KP_0", look, GBX_LOOK_FROM_CAMERA},
    {NULL, "front", "Front", "1|KP_1", look, GBX_LOOK_FROM_FRONT},
    {NULL, "side", "Side", "3|KP_3", look, GBX_LOOK_FROM_SIDE},
    {NULL, "top", "Top", "7|KP_7", look, GBX_LOOK_FROM_TOP},
    {"", "hud", "HUD Preview", "h", toggle, 2},

    {"_Build", "play", "Play This Scene", "F5|<Control>p", build, GBX_PLAY_SHOWN_SCENE, IS_IDLE},
    {NULL, "play-first", "Play from the Start", "<Control>F5", build, GBX_PLAY_FIRST_SCENE,
     IS_IDLE},
    {NULL, "pause", "Pause", "F6|<Control><Shift>p", pause_game, false, IS_PLAYING},
    {NULL, "step", "Step", "F7|<Control><Alt>p", pause_game, true, IS_PLAYING},
    {NULL, "stop", "Stop", "F8|<Shift>F5", stop, 0, IS_BUSY},
    {"", "bake", "Build Lighting", "<Control>l", bake},
    {NULL, "build", "Build", "<Control>b", build, GBX_BUILD_ONLY, IS_IDLE},
    {NULL, "package", "Save and Package Disc", "<Control><Shift>b", package, 0, IS_IDLE},
    {NULL, "export", "Save and Export…", "<Control><Shift>e", export, 0, IS_IDLE},

    {"_Window", "scene", "Scene", "<Control>1", view, GBX_PAGE_SCENE},
    {NULL, "game", "Game", "<Control>2", view, GBX_PAGE_GAME},
    {"", "inspector", "Inspector", "<Control>3", dock, GBX_PAGE_INSPECTOR},
    {NULL, "lighting", "Lighting", "<Control>4", dock, GBX_PAGE_LIGHTING},
    {NULL, "project", "Project Settings", "<Control>5|<Control>comma", dock, GBX_PAGE_PROJECT},
    {"", "assets", "Assets", "<Control>6", drawer, GBX_PAGE_ASSETS},
    {NULL, "console", "Console", "<Control>7|<Control><Shift>c", drawer, GBX_PAGE_CONSOLE},
};

static bool is_met(const gbx_editor *editor, need needed)
{
    switch (needed) {
    case CAN_UNDO: return gbx_history_previous(&editor->work->history);
    case CAN_REDO: return gbx_history_next(&editor->work->history);
    case HAS_SELECTION: return gbx_workspace_active(editor->work);
    case HAS_FACES: return editor->faces.document;
    case IS_IDLE: return !editor->task;
    case IS_PLAYING: return editor->game;
    case IS_BUSY: return editor->game || editor->plays_when_built;
    default: return true;
    }
}

static void show(gpointer data)
{
    gbx_editor *editor = data;
    for (const action *each = actions; each != actions + G_N_ELEMENTS(actions); each++)
        g_simple_action_set_enabled(
            G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(editor->actions), each->name)),
            is_met(editor, each->enabled));
}

static void activate(GSimpleAction *source, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    gbx_editor *editor = data;
    const action *chosen = g_object_get_data(G_OBJECT(source), "action");
    const gint64 start = gbx_thread_microseconds();
    gbx_editor_finish_typing(editor);
    if (is_met(editor, chosen->enabled)) chosen->run(editor, chosen->choice);
    gbx_editor_changed(editor);
    editor->edit_microseconds = gbx_thread_microseconds() - start;
}

/* Not by the action's name: keys that come in a burst may find it not enabled yet. */
static gboolean press(G_GNUC_UNUSED GtkWidget *widget, G_GNUC_UNUSED GVariant *arguments,
                      gpointer source)
{
    gbx_editor *editor = g_object_get_data(source, "editor");
    const action *chosen = g_object_get_data(source, "action");
    /* GTK passes Ctrl+A on from an empty entry, and what was typed next would be shortcuts. */
    const bool is_typing = GTK_IS_TEXT(gtk_window_get_focus(editor->window));
    if (!is_typing || chosen->run != select_all) activate(source, NULL, editor);
    return TRUE;
}

static void add_action(gbx_editor *editor, const action *given, GMenu *section,
                       GtkShortcutController *const shortcuts[2])
{
    g_autoptr(GSimpleAction) made = g_simple_action_new(given->name, NULL);
    g_object_set_data(G_OBJECT(made), "action", (gpointer)given);
    g_object_set_data(G_OBJECT(made), "editor", editor);
    g_signal_connect(made, "activate", G_CALLBACK(activate), editor);
    g_action_map_add_action(G_ACTION_MAP(editor->actions), G_ACTION(made));

    g_autofree char *name = g_strconcat("editor.", given->name, NULL);
    g_autoptr(GMenuItem) item = g_menu_item_new(given->label, name);
    g_auto(GStrv) keys = g_strsplit(given->keys ? given->keys : "", "|", -1);
    if (*keys) g_menu_item_set_attribute(item, "accel", "s", *keys);
    g_menu_append_item(section, item);
    /* Tab moves the focus, but for in the Scene view. */
    for (char **key = keys; *key && !g_str_equal(*key, "Tab"); key++)
        gtk_shortcut_controller_add_shortcut(
            shortcuts[g_regex_match_simple("F[0-9]$", *key, 0, 0)],
            gtk_shortcut_new(gtk_shortcut_trigger_parse_string(*key),
                             gtk_callback_action_new(press, made, NULL)));
}

GMenuModel *gbx_add_actions(gbx_editor *editor)
{
    /* The first sees only the keys that the focus has passed over, so letters can be shortcuts. The
     * second takes the function keys before GTK's panes can. */
    GtkShortcutController *shortcuts[2];
    for (int i = 0; i < 2; i++) {
        shortcuts[i] = g_object_new(GTK_TYPE_SHORTCUT_CONTROLLER, "propagation-phase",
                                    i ? GTK_PHASE_CAPTURE : GTK_PHASE_BUBBLE, NULL);
        gtk_widget_add_controller(GTK_WIDGET(editor->window), GTK_EVENT_CONTROLLER(shortcuts[i]));
    }
    GMenu *bar = g_menu_new(), *menu = NULL, *section = NULL;
    editor->actions = g_simple_action_group_new();
    for (const action *each = actions; each != actions + G_N_ELEMENTS(actions); each++) {
        if (each->menu && *each->menu)
            g_menu_append_submenu(bar, each->menu, G_MENU_MODEL(menu = g_menu_new()));
        if (each->menu) g_menu_append_section(menu, NULL, G_MENU_MODEL(section = g_menu_new()));
        add_action(editor, each, section, shortcuts);
    }
    gtk_widget_insert_action_group(GTK_WIDGET(editor->window), "editor",
                                   G_ACTION_GROUP(editor->actions));
    gbx_editor_watch(editor, show, editor);
    return G_MENU_MODEL(bar);
}
