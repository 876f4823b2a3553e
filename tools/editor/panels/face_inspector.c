/* What the Inspector shows while faces are being edited. */
#include "tools/base/json_edit.h"
#include "tools/base/json_writer.h"
#include "tools/editor/panels/panels.h"
#include "tools/project/json_tree.h"

static const gbx_setting face_settings[] = {
    GBX_SETTING(string, "group", "\"\"", NULL, .tip = "A double click selects a whole group"),
    GBX_SETTING(string, "material", "\"\"", NULL, .tip = "A new name makes a new material"),
    {{0}},
};

static const gbx_setting mesh_settings[] = {
    GBX_SETTING(fixed, "tile", "1", NULL, GBX_RANGE(0.01, 1000),
                .tip = "Metres to one repeat of a texture"),
    {{0}},
};

bool gbx_set_face_value(gbx_editor *editor, const char *const *path, const char *value,
                        guint gesture, GError **error)
{
    gbx_document *document = editor->faces.document;
    g_autoptr(gbx_json) parsed = value ? gbx_json_from_text(value) : NULL;
    const char *text = parsed ? parsed->string : NULL;
    if (g_str_equal(path[0], "faces")) {
        gbx_face_mode_assign(editor, path[1], text ? text : "");
        return true;
    }
    g_autofree char *texture = text ? gbx_path_from_mesh(document->path, text) : NULL;
    g_autofree char *quoted = texture ? gbx_json_quote(texture) : NULL;
    if (parsed && parsed->type == GBX_JSON_NULL) value = NULL;
    return gbx_set_document_value(editor->work, document, path, quoted ? quoted : value, gesture,
                                  error);
}

static void extrude(gbx_editor *editor, G_GNUC_UNUSED GtkWidget *button)
{
    gbx_face_mode_extrude(editor);
}

static void subdivide(gbx_editor *editor, G_GNUC_UNUSED GtkWidget *button)
{
    gbx_face_mode_subdivide(editor);
}

static void finish(gbx_editor *editor, G_GNUC_UNUSED GtkWidget *button)
{
    gbx_face_mode_toggle(editor);
}

static const char *material_of(const gbx_polymesh_face *face)
{
    return face->material ? face->material : GBX_DEFAULT_MATERIAL;
}

static void show_selected(gbx_form *form, const gbx_face_mode *faces)
{
    guint first = 0;
    while (!gbx_face_set_has(faces->selected, first)) first++;
    const gbx_polymesh_face *face = gbx_polymesh_face_at(faces->mesh, first);
    g_autoptr(gbx_json) values = gbx_json_new_object();
    gbx_json_set(values, "group", gbx_json_new_string(face->group ? face->group : ""));
    gbx_json_set(values, "material", gbx_json_new_string(material_of(face)));
    gbx_form_settings(form, GBX_NAMES("faces"), face_settings, values);
    gbx_form_button(form, "Extrude", extrude);
    gbx_form_button(form, "Subdivide", subdivide);
}

void gbx_inspect_faces(gbx_form *form)
{
    const gbx_face_mode *faces = &form->editor->faces;
    g_autoptr(gbx_json) file = gbx_json_parse(faces->document->text->str, NULL);
    gbx_form_fact(form, "Mesh", "%s", faces->document->path);
    gbx_form_settings(form, (const char *[]){NULL}, mesh_settings, file);
    gbx_form_heading(form, "Faces", NULL);
    gbx_form_fact(form, "Selected", "%u of %u", g_hash_table_size(faces->selected),
                  faces->mesh->faces->len);
    if (g_hash_table_size(faces->selected))
        show_selected(form, faces);
    else
        gbx_form_note(form, "Click a face in the Scene view. Shift adds more.");
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < faces->mesh->faces->len; i++) {
        const char *name = material_of(gbx_polymesh_face_at(faces->mesh, i));
        const char *const *path = GBX_NAMES("materials", name);
        if (!g_hash_table_add(listed, (gpointer)name)) continue;
        g_autofree char *title = g_strconcat("Material: ", name, NULL);
        gbx_form_heading(form, title, NULL);
        gbx_form_settings(form, path, gbx_material_settings, gbx_json_find(file, path));
    }
    gbx_form_button(form, "Done", finish);
}
