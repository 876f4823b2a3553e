/* Editing the faces of the active actor's mesh. */
#include "tools/editor/app/editor.h"

static void leave(gbx_face_mode *faces)
{
    faces->document = NULL;
    g_clear_pointer(&faces->mesh, gbx_polymesh_free);
    g_hash_table_remove_all(faces->selected);
}

void gbx_face_mode_toggle(gbx_editor *editor)
{
    gbx_workspace *work = editor->work;
    g_autoptr(GError) error = NULL;
    if (editor->faces.document) {
        leave(&editor->faces);
    } else if (gbx_editable_mesh_of(gbx_workspace_active(work)) ||
               gbx_make_editable(work, &error)) {
        gbx_document *document =
            gbx_workspace_document(work, gbx_editable_mesh_of(gbx_workspace_active(work)), &error);
        g_autoptr(gbx_polymesh) mesh = document ? gbx_read_mesh_document(document, &error) : NULL;
        if (mesh) editor->faces.document = document;
    }
    gbx_editor_conclude(editor, error);
}

static gboolean is_gone(gpointer face, G_GNUC_UNUSED gpointer value, gpointer mesh)
{
    return GPOINTER_TO_UINT(face) >= ((gbx_polymesh *)mesh)->faces->len;
}

void gbx_face_mode_follow(gbx_editor *editor)
{
    gbx_face_mode *faces = &editor->faces;
    if (!faces->document) return;
    g_clear_pointer(&faces->mesh, gbx_polymesh_free);
    if (!g_strcmp0(gbx_editable_mesh_of(gbx_workspace_active(editor->work)), faces->document->path))
        faces->mesh = gbx_read_mesh_document(faces->document, NULL);
    if (faces->mesh)
        g_hash_table_foreach_remove(faces->selected, is_gone, faces->mesh);
    else
        leave(faces);
}

void gbx_face_mode_select(gbx_editor *editor, gint32 face, bool toggles, bool whole_group)
{
    gbx_face_mode *faces = &editor->faces;
    if (!toggles) g_hash_table_remove_all(faces->selected);
    const bool removes = gbx_face_set_has(faces->selected, (guint)face);
    const char *group =
        face >= 0 && whole_group ? gbx_polymesh_face_at(faces->mesh, (guint)face)->group : NULL;
    for (guint i = 0; i < faces->mesh->faces->len; i++) {
        if ((gint32)i != face && !(group && gbx_polymesh_face_at(faces->mesh, i)->group == group))
            continue;
        if (removes)
            g_hash_table_remove(faces->selected, GUINT_TO_POINTER(i));
        else
            g_hash_table_add(faces->selected, GUINT_TO_POINTER(i));
    }
    gbx_editor_changed(editor);
}

void gbx_face_mode_select_all(gbx_editor *editor)
{
    for (guint i = 0; i < editor->faces.mesh->faces->len; i++)
        g_hash_table_add(editor->faces.selected, GUINT_TO_POINTER(i));
    gbx_editor_changed(editor);
}

static bool has_faces(gbx_editor *editor)
{
    if (g_hash_table_size(editor->faces.selected)) return true;
    gbx_editor_tell(editor, true, "Select some faces first; Tab edits those of a shape");
    return false;
}

static void commit(gbx_editor *editor, const char *label)
{
    gbx_commit_mesh(editor->work, editor->faces.document, editor->faces.mesh, label, 0);
    gbx_editor_conclude(editor, NULL);
}

void gbx_face_mode_extrude(gbx_editor *editor)
{
    const float distance = 0.5F;
    if (!has_faces(editor)) return;
    gbx_extrude_faces(editor->faces.mesh, editor->faces.selected, distance);
    commit(editor, "Extrude");
}

void gbx_face_mode_subdivide(gbx_editor *editor)
{
    if (!has_faces(editor)) return;
    gbx_subdivide_faces(editor->faces.mesh, editor->faces.selected);
    commit(editor, "Subdivide");
}

void gbx_face_mode_delete(gbx_editor *editor)
{
    if (!has_faces(editor)) return;
    GBX_COMMAND(editor, gbx_delete_faces, editor->work, editor->faces.document,
                editor->faces.selected);
    g_hash_table_remove_all(editor->faces.selected);
}

void gbx_face_mode_assign(gbx_editor *editor, const char *key, const char *name)
{
    if (!has_faces(editor)) return;
    const bool is_group = g_str_equal(key, "group");
    for (guint i = 0; i < editor->faces.mesh->faces->len; i++) {
        gbx_polymesh_face *face = gbx_polymesh_face_at(editor->faces.mesh, i);
        if (gbx_face_set_has(editor->faces.selected, i))
            *(is_group ? &face->group : &face->material) = *name ? g_intern_string(name) : NULL;
    }
    commit(editor, is_group ? "Group Faces" : "Set Material");
}
