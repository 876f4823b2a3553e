/* A mesh of polygons that share their vertices: what a blockout shape is made of, and what a .mesh
 * file holds. It has no UVs of its own; textures are projected onto it, and repeat. */
#pragma once

#include "tools/base/json.h"
#include "tools/import/model.h"

#define GBX_POLYMESH_EXTENSION "mesh"
#define GBX_DEFAULT_MATERIAL "Default"

typedef struct {
    float at[3];
} gbx_polymesh_vertex;

typedef struct {
    GArray *corners;              /* guint32 vertices, counter-clockwise */
    const char *material, *group; /* interned, or NULL */
    bool smooth;
} gbx_polymesh_face;

typedef struct {
    GArray *vertices, *faces;
    float tile; /* metres to one repeat of a texture */
} gbx_polymesh;

gbx_polymesh *gbx_polymesh_new(void);
void gbx_polymesh_free(gbx_polymesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_polymesh, gbx_polymesh_free)

guint32 gbx_polymesh_add_vertex(gbx_polymesh *mesh, const float at[3]);

/** With the material, group and smoothness of `like`. */
void gbx_polymesh_add_face(gbx_polymesh *mesh, gbx_polymesh_face like, const guint32 *corners,
                           guint count);

static inline gbx_polymesh_face *gbx_polymesh_face_at(const gbx_polymesh *mesh, guint index)
{
    return &g_array_index(mesh->faces, gbx_polymesh_face, index);
}

/** The corners go round, so `corner` may be past the last. */
static inline guint32 gbx_face_vertex(const gbx_polymesh_face *face, guint corner)
{
    return g_array_index(face->corners, guint32, corner % face->corners->len);
}

static inline float *gbx_polymesh_position(const gbx_polymesh *mesh, guint32 vertex)
{
    return g_array_index(mesh->vertices, gbx_polymesh_vertex, vertex).at;
}

void gbx_polymesh_normal(const gbx_polymesh *mesh, const gbx_polymesh_face *face, float normal[3]);

/** Three guint32 vertices for each of the face's triangles. It may be concave. */
GArray *gbx_polymesh_triangles(const gbx_polymesh *mesh, const gbx_polymesh_face *face);

/** With a white material for each that its faces name. */
gbx_source_model *gbx_polymesh_model(const gbx_polymesh *mesh, const char *name);

/* polymesh_file.c. No error names the file. */

gbx_polymesh *gbx_polymesh_read(const gbx_json *json, GError **error);

/** Like gbx_import. */
gbx_source_model *gbx_import_polymesh(const char *path, gbx_report *report);
