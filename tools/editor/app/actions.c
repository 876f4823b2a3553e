#include "tools/editor/app/actions.h"

#include "tools/editor/app/game.h"
#include "tools/editor/panels/panels.h"
#include "tools/editor/scene_view/scene_view.h"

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
    GBX_EACH_ITEM (item, &editor->work->outline)
        if (!item->node->is_piece) g_ptr_array_add(keys, item->key);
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

ACTION(edit_faces)
{
    gbx_face_mode_toggle(editor);
}

ACTION(extrude)
{
    gbx_face_mode_extrude(editor);
}

ACTION(subdivide)
{
    gbx_face_mode_subdivide(editor);
}

ACTION(tool)
{
    editor->scene_view->tool = (gbx_tool)choice;
}

enum { SNAPPING, LOCAL_AXES, HUD_PREVIEW };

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

static bool can_undo(const gbx_editor *editor)
{
    return gbx_history_previous(&editor->work->history);
}

static bool can_redo(const gbx_editor *editor)
{
    return gbx_history_next(&editor->work->history);
}

static bool has_selection(const gbx_editor *editor)
{
    return gbx_workspace_active(editor->work);
}

static bool edits_faces(const gbx_editor *editor)
{
    return editor->faces.document;
}

static bool is_idle(const gbx_editor *editor)
{
    return !editor->task;
}

static bool is_playing(const gbx_editor *editor)
{
    return editor->game;
}

static bool can_stop(const gbx_editor *editor)
{
    return editor->game || editor->plays_when_built;
}

const gbx_action gbx_actions[] = {
    {"_File", "projects", "New or Open Project…", "<Control><Shift>o|<Control><Shift>n", projects},
    {"", "new-scene", "New Scene…", "<Control>n", new_scene},
    {NULL, "open-scene", "Open Scene…", "<Control>o", open_scene},
    {"", "save", "Save", "<Control>s", save},
    {"", "quit", "Quit", "<Control>q", quit},

    {"_Edit", "undo", "Undo", "<Control>z", undo, false, can_undo},
    {NULL, "redo", "Redo", "<Control><Shift>z|<Control>y", undo, true, can_redo},
    {"", "select-all", "Select All", "<Control>a|a", select_all, true},
    {NULL, "select-none", "Select None", "<Alt>a|Escape", select_all, false},
    {"", "move", "Move", "w|g", tool, GBX_TOOL_MOVE},
    {NULL, "rotate", "Rotate", "e", tool, GBX_TOOL_ROTATE},
    {NULL, "scale", "Scale", "r|s", tool, GBX_TOOL_SCALE},
    {NULL, "snap", "Snap to Grid", "<Shift>s", toggle, SNAPPING},
    {NULL, "local", "Local Axes", "l", toggle, LOCAL_AXES},

    {"A_ctor", "add", "Add…", "<Shift>a", add},
    {NULL, "add-component", "Add Component…", "<Control><Shift>a", add_component, 0, has_selection},
    {"", "rename", "Rename", "F2", rename_actor, 0, has_selection},
    {NULL, "duplicate", "Duplicate", "<Control>d|<Shift>d", duplicate, 0, has_selection},
    {NULL, "delete", "Delete", "Delete|x", delete_selection, 0, has_selection},
    {NULL, "unparent", "Clear Parent", "<Alt>p", unparent, 0, has_selection},
    {NULL, "save-prefab", "Save as Prefab", NULL, save_prefab, 0, has_selection},
    {"", "edit-faces", "Edit Faces", "Tab", edit_faces, 0, has_selection},
    {NULL, "extrude", "Extrude Faces", "<Control>e", extrude, 0, edits_faces},
    {NULL, "subdivide", "Subdivide Faces", "<Control>r", subdivide, 0, edits_faces},

    {"_View", "frame", "Frame Selection", "f|KP_Decimal|KP_Delete", look, GBX_LOOK_AT_SELECTION},
    {NULL, "frame-all", "Frame All", "Home", look, GBX_LOOK_AT_ALL},
    {"", "camera", "Camera", "0|KP_0", look, GBX_LOOK_FROM_CAMERA},
    {NULL, "front", "Front", "1|KP_1", look, GBX_LOOK_FROM_FRONT},
    {NULL, "side", "Side", "3|KP_3", look, GBX_LOOK_FROM_SIDE},
    {NULL, "top", "Top", "7|KP_7", look, GBX_LOOK_FROM_TOP},
    {"", "hud", "HUD Preview", "h", toggle, HUD_PREVIEW},

    {"_Build", "play", "Play This Scene", "F5|<Control>p", build, GBX_PLAY_SHOWN_SCENE, is_idle},
    {NULL, "play-first", "Play from the Start", "<Control>F5", build, GBX_PLAY_FIRST_SCENE,
     is_idle},
    {NULL, "pause", "Pause", "F6|<Control><Shift>p", pause_game, false, is_playing},
    {NULL, "step", "Step", "F7|<Control><Alt>p", pause_game, true, is_playing},
    {NULL, "stop", "Stop", "F8|<Shift>F5", stop, 0, can_stop},
    {"", "bake", "Build Lighting", "<Control>l", bake},
    {NULL, "build", "Build", "<Control>b", build, GBX_BUILD_ONLY, is_idle},
    {NULL, "package", "Save and Package Disc", "<Control><Shift>b", package, 0, is_idle},
    {NULL, "export", "Save and Export…", "<Control><Shift>e", export, 0, is_idle},

    {"_Window", "scene", "Scene", "<Control>1", view, GBX_PAGE_SCENE},
    {NULL, "game", "Game", "<Control>2", view, GBX_PAGE_GAME},
    {"", "inspector", "Inspector", "<Control>3", dock, GBX_PAGE_INSPECTOR},
    {NULL, "lighting", "Lighting", "<Control>4", dock, GBX_PAGE_LIGHTING},
    {NULL, "project", "Project Settings", "<Control>5|<Control>comma", dock, GBX_PAGE_PROJECT},
    {"", "assets", "Assets", "<Control>6", drawer, GBX_PAGE_ASSETS},
    {NULL, "console", "Console", "<Control>7|<Control><Shift>c", drawer, GBX_PAGE_CONSOLE},
    {0},
};
