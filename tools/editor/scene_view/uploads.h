/* A look's triangles and textures in OpenGL. */
#pragma once

#include <epoxy/gl.h>

#include "tools/editor/preview/stage.h"

/** Triangles with one material. */
typedef struct {
    GLint first;
    GLsizei count; /* of vertices */
    gbx_model_material material;
    GLuint texture; /* or zero */
} gbx_batch;

typedef struct {
    GLuint vertex_array, buffer;
    GArray *batches;
    GPtrArray *textures; /* that it has a share in */
} gbx_uploaded;

/** Looks that show the same image share a texture through this. */
GHashTable *gbx_texture_store_new(void);

/** Uploads it the first time. */
const gbx_uploaded *gbx_upload_look(gbx_look *look, GHashTable *textures);
void gbx_uploaded_free(gpointer upload);

GLuint gbx_texture_new(guint width, guint height, const void *rgba);
