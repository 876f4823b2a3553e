#include "tools/editor/scene_view/uploads.h"

#include "tools/editor/scene_view/shaders.h"

typedef struct {
    char *key;
    GHashTable *store;
    GArray *pixels; /* held, so that no others come to lie at the address in its key */
    GLuint id;
} texture;

GHashTable *gbx_texture_store_new(void)
{
    return g_hash_table_new(g_str_hash, g_str_equal);
}

GLuint gbx_texture_new(guint width, guint height, const void *rgba)
{
    GLuint id;
    glGenTextures(1, &id);
    glBindTexture(GL_TEXTURE_2D, id);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)width, (GLsizei)height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, rgba);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return id;
}

static void clear_texture(gpointer data)
{
    texture *old = data;
    g_hash_table_remove(old->store, old->key);
    glDeleteTextures(1, &old->id);
    g_array_unref(old->pixels);
    g_free(old->key);
}

static void release_texture(gpointer shared)
{
    g_rc_box_release_full(shared, clear_texture);
}

static texture *share_texture(GHashTable *store, const gbx_source_model *model,
                              const gbx_model_material *material)
{
    static const GLint wraps[] = {GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE};
    const gbx_model_image *image = &g_array_index(model->images, gbx_model_image, material->image);
    g_autofree char *key = g_strdup_printf("%p %d %d %d", (void *)model->pixels, material->image,
                                           material->wrap[0], material->wrap[1]);
    texture *shared = g_hash_table_lookup(store, key);
    if (shared) return g_rc_box_acquire(shared);
    shared = g_rc_box_new(texture);
    *shared = (texture){
        g_steal_pointer(&key), store, g_array_ref(model->pixels),
        gbx_texture_new(image->width, image->height, model->pixels->data + image->first_byte)};
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[material->wrap[0]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[material->wrap[1]]);
    g_hash_table_insert(store, shared->key, shared);
    return shared;
}

static void add_batch(gbx_uploaded *upload, const gbx_look *look, guint first, GHashTable *textures)
{
    const guint32 material = g_array_index(look->triangles, gbx_triangle, first).material;
    gbx_batch batch = {(GLint)(3 * first), 0,
                       g_array_index(look->model->materials, gbx_model_material, material)};
    if (batch.material.image >= 0) {
        texture *shared = share_texture(textures, look->model, &batch.material);
        g_ptr_array_add(upload->textures, shared);
        batch.texture = shared->id;
    }
    g_array_append_val(upload->batches, batch);
}

static void describe_attribute(GLuint attribute, GLint size, gsize offset)
{
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, size, GL_FLOAT, GL_FALSE, sizeof(gbx_model_vertex),
                          GSIZE_TO_POINTER(offset));
}

const gbx_uploaded *gbx_upload_look(gbx_look *look, GHashTable *textures)
{
    if (look->drawn) return look->drawn;
    gbx_uploaded *upload = look->drawn = g_new(gbx_uploaded, 1);
    *upload = (gbx_uploaded){.batches = g_array_new(FALSE, FALSE, sizeof(gbx_batch)),
                             .textures = g_ptr_array_new_with_free_func(release_texture)};
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(gbx_model_vertex));
    for (guint i = 0; i < look->triangles->len; i++) {
        const gbx_triangle *triangle = &g_array_index(look->triangles, gbx_triangle, i);
        if (i == 0 || triangle->material != triangle[-1].material)
            add_batch(upload, look, i, textures);
        g_array_index(upload->batches, gbx_batch, upload->batches->len - 1).count += 3;
        g_array_append_vals(vertices, triangle->corners, 3);
    }
    glGenVertexArrays(1, &upload->vertex_array);
    glGenBuffers(1, &upload->buffer);
    glBindVertexArray(upload->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, upload->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices->len * sizeof(gbx_model_vertex)),
                 vertices->data, GL_STATIC_DRAW);
    describe_attribute(GBX_AT_POSITION, 3, offsetof(gbx_model_vertex, position));
    describe_attribute(GBX_AT_NORMAL, 3, offsetof(gbx_model_vertex, normal));
    describe_attribute(GBX_AT_UV, 2, offsetof(gbx_model_vertex, uv));
    describe_attribute(GBX_AT_COLOR, 3, offsetof(gbx_model_vertex, color));
    return upload;
}

void gbx_uploaded_free(gpointer upload)
{
    g_autofree gbx_uploaded *old = upload;
    glDeleteVertexArrays(1, &old->vertex_array);
    glDeleteBuffers(1, &old->buffer);
    g_array_unref(old->batches);
    g_ptr_array_unref(old->textures);
}
