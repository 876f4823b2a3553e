#include "tools/editor/document/mesh_commands.h"

#include "tools/base/files.h"
#include "tools/base/json_edit.h"
#include "tools/base/json_writer.h"
#include "tools/import/blockout.h"

static const char *model_of(const gbx_item *item)
{
    const gbx_reference *model = item ? gbx_scene_node_model(item->node, "Mesh") : NULL;
    return model && model->asset && !model->level_mesh ? model->asset : "";
}

const char *gbx_editable_mesh_of(const gbx_item *item)
{
    return gbx_has_extension(model_of(item), GBX_POLYMESH_EXTENSION) ? model_of(item) : NULL;
}

bool gbx_shows_blockout(const gbx_item *item)
{
    return gbx_blockout_from_name(model_of(item), &(gbx_blockout){0});
}

char *gbx_path_from_mesh(const char *mesh, const char *asset)
{
    gsize shared = 0;
    for (gsize i = 0; mesh[i] && mesh[i] == asset[i]; i++)
        if (mesh[i] == '/') shared = i + 1;
    GString *path = g_string_new(NULL);
    for (const char *at = mesh + shared; *at && !g_path_is_absolute(asset); at++)
        if (*at == '/') g_string_append(path, "../");
    return g_string_free(g_string_append(path, asset + shared), FALSE);
}

static char *vertex_text(const gbx_polymesh *mesh, guint index)
{
    return gbx_numbers_to_json(gbx_polymesh_position(mesh, index), 3);
}

static char *face_text(const gbx_polymesh *mesh, guint index)
{
    const gbx_polymesh_face *face = gbx_polymesh_face_at(mesh, index);
    GString *json = g_string_new("{ \"corners\": [");
    for (guint i = 0; i < face->corners->len; i++)
        gbx_json_put_integer(json, NULL, gbx_face_vertex(face, i));
    gbx_json_close_array(json);
    if (face->material) gbx_json_put_string(json, "material", face->material);
    if (face->group) gbx_json_put_string(json, "group", face->group);
    if (face->smooth) gbx_json_put_boolean(json, "smooth", true);
    return g_string_free(g_string_append(json, " }"), FALSE);
}

typedef char *(*line_writer)(const gbx_polymesh *mesh, guint index);

static char *lines_of(const gbx_polymesh *mesh, line_writer write, guint first, guint end,
                      const char *between)
{
    GString *lines = g_string_new(NULL);
    for (guint i = first; i < end; i++) {
        g_autofree char *line = write(mesh, i);
        g_string_append_printf(lines, "%s%s", i > first ? between : "", line);
    }
    return g_string_free(lines, FALSE);
}

/* The actor's own colour and texture move into the file, where single faces can be given others. */
static void move_material(gbx_changes *changes, const gbx_item *item, const char *path,
                          GString *file)
{
    for (guint i = 0; i < item->node->materials->len; i++) {
        const gbx_material_change *change = item->node->materials->pdata[i];
        if (!g_str_equal(change->json->key, "*")) continue;
        g_autofree char *relative =
            change->texture ? gbx_path_from_mesh(path, change->texture) : NULL;
        g_autofree char *texture = relative ? gbx_json_quote(relative) : NULL;
        vec3 levels;
        for (int j = 0; j < 3; j++) levels[j] = roundf(change->values.color[j] * 255);
        g_autofree char *color =
            gbx_json_member(change->json, "color") ? gbx_numbers_to_json(levels, 3) : NULL;
        gbx_json_edit_set(file, 0, GBX_NAMES("materials", GBX_DEFAULT_MATERIAL, "texture"), texture,
                          NULL);
        gbx_json_edit_set(file, 0, GBX_NAMES("materials", GBX_DEFAULT_MATERIAL, "color"), color,
                          NULL);
        gbx_changes_set(changes, item, GBX_NAMES("materials", "*", "texture"), NULL);
        gbx_changes_set(changes, item, GBX_NAMES("materials", "*", "color"), NULL);
    }
}

bool gbx_make_editable(gbx_workspace *work, GError **error)
{
    const gbx_item *item = gbx_workspace_active(work);
    gbx_blockout shape;
    if (!gbx_check_editable(item, false, error)) return false;
    if (!gbx_blockout_from_name(model_of(item), &shape))
        return gbx_set_error(error, "Only a blockout shape can be made an editable mesh");
    g_autoptr(gbx_polymesh) mesh = gbx_blockout_mesh(&shape);
    g_autofree char *path = gbx_unused_path(work, "assets", item->node->name, "mesh"),
                    *tile = gbx_numbers_to_json(&mesh->tile, 1),
                    *vertices = lines_of(mesh, vertex_text, 0, mesh->vertices->len, ",\n    "),
                    *faces = lines_of(mesh, face_text, 0, mesh->faces->len, ",\n    ");
    g_autoptr(GString) file = g_string_new(NULL);
    g_string_printf(file,
                    "{\n  \"format\": 1,\n  \"tile\": %s,\n  \"materials\": {\n    \"%s\": {}\n  "
                    "},\n  \"vertices\": [\n    %s\n  ],\n  \"faces\": [\n    %s\n  ]\n}\n",
                    tile, GBX_DEFAULT_MATERIAL, vertices, faces);
    g_autofree char *quoted = gbx_json_quote(path);
    gbx_changes *changes = gbx_changes_new(work);
    move_material(changes, item, path, file);
    gbx_changes_set(changes, item, GBX_NAMES("components", "Mesh", "model"), quoted);
    gbx_changes_write(changes);
    const bool written = gbx_write_new_file(work, path, file->str, error);
    if (!written) g_string_assign(work->shown->text, work->shown->settled);
    gbx_workspace_commit(work, "Make Editable", 0, NULL);
    return written;
}

gbx_polymesh *gbx_read_mesh_document(const gbx_document *document, GError **error)
{
    g_autoptr(gbx_json) json = gbx_json_parse(document->text->str, error);
    gbx_polymesh *mesh = json ? gbx_polymesh_read(json, error) : NULL;
    if (!mesh) gbx_blame_file(error, document->path);
    return mesh;
}

static void update_list(GString *text, const char *key, const gbx_polymesh *old,
                        const gbx_polymesh *new, line_writer write, guint count)
{
    g_autoptr(gbx_json) json = gbx_json_parse(text->str, NULL);
    const gbx_json *list = gbx_json_member(json, key);
    const guint known = gbx_json_length(list);
    g_autofree char *added = lines_of(new, write, known, count, ",\n");
    if (*added) gbx_json_edit_insert(text, list, known, NULL, added);
    for (guint i = known; i-- > 0;) {
        g_autofree char *before = write(old, i), *after = write(new, i);
        if (!g_str_equal(before, after)) gbx_json_edit_replace(text, gbx_json_at(list, i), after);
    }
}

void gbx_commit_mesh(gbx_workspace *work, gbx_document *document, const gbx_polymesh *mesh,
                     const char *label, guint gesture)
{
    g_autoptr(gbx_polymesh) old = gbx_read_mesh_document(document, NULL);
    if (!old || old->vertices->len > mesh->vertices->len || old->faces->len > mesh->faces->len)
        return;
    update_list(document->text, "vertices", old, mesh, vertex_text, mesh->vertices->len);
    update_list(document->text, "faces", old, mesh, face_text, mesh->faces->len);
    gbx_workspace_commit(work, label, gesture, NULL);
}

bool gbx_delete_faces(gbx_workspace *work, gbx_document *document, gbx_face_set *faces,
                      GError **error)
{
    g_autoptr(gbx_json) json = gbx_json_parse(document->text->str, NULL);
    const gbx_json *list = gbx_json_member(json, "faces");
    if (g_hash_table_size(faces) >= gbx_json_length(list))
        return gbx_set_error(error, "A mesh needs at least one face");
    for (guint i = gbx_json_length(list); i-- > 0;)
        if (gbx_face_set_has(faces, i))
            gbx_json_edit_remove(document->text, list, gbx_json_at(list, i));
    gbx_workspace_commit(work, "Delete Faces", 0, NULL);
    return true;
}
