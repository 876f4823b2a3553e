/* Editable meshes: .mesh files, whose edits share the scene's history. */
#pragma once

#include "tools/editor/document/commands.h"
#include "tools/editor/document/face_edits.h"

/** The .mesh file that an actor shows, or NULL. `item` may be NULL. */
const char *gbx_editable_mesh_of(const gbx_item *item);

/** False unless it shows a blockout shape. */
bool gbx_shows_blockout(const gbx_item *item);

/** Writes the active actor's shape and material to a new file under assets/, and shows that. */
bool gbx_make_editable(gbx_workspace *work, GError **error);

gbx_polymesh *gbx_read_mesh_document(const gbx_document *document, GError **error);

/** Writes what differs in `mesh`, which has at least the document's vertices and faces. */
void gbx_commit_mesh(gbx_workspace *work, gbx_document *document, const gbx_polymesh *mesh,
                     const char *label, guint gesture);

bool gbx_delete_faces(gbx_workspace *work, gbx_document *document, gbx_face_set *faces,
                      GError **error);

/** A mesh's textures are named from its own folder, and all else from the project's. */
char *gbx_path_from_mesh(const char *mesh, const char *asset);
