/* Changes to the faces of a polymesh. A face keeps its number, and new ones come last. */
#pragma once

#include "tools/import/polymesh.h"

/** A set of faces' numbers, as GUINT_TO_POINTER. */
typedef GHashTable gbx_face_set;

static inline bool gbx_face_set_has(gbx_face_set *faces, guint face)
{
    return g_hash_table_contains(faces, GUINT_TO_POINTER(face));
}

/** A flag for each vertex: whether one of the faces has it. */
bool *gbx_vertices_of_faces(const gbx_polymesh *mesh, gbx_face_set *faces);

/** Lifts them along their normals as one region, and walls its rim. */
void gbx_extrude_faces(gbx_polymesh *mesh, gbx_face_set *faces, float distance);

/** Cuts each into a quad for each corner, and adds those to the set. Its neighbours gain the new
 *  corners, so that no crack can open. */
void gbx_subdivide_faces(gbx_polymesh *mesh, gbx_face_set *faces);
