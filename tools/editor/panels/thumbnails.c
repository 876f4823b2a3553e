/* Thumbnails, made on another thread and kept until their files change. */
#include "tools/base/files.h"
#include "tools/editor/panels/panels.h"
#include "tools/editor/preview/thumbnail.h"

typedef struct {
    char *file;
    guint64 stamp;
    GBytes *pixels; /* the worker's until it is ready */
    GdkTexture *texture;
    GtkWidget *image; /* a weak pointer */
} thumbnail;

static guint coming;

static void clear_thumbnail(gpointer data)
{
    thumbnail *old = data;
    g_clear_weak_pointer(&old->image);
    g_clear_object(&old->texture);
    g_free(old->file);
}

static void release_thumbnail(gpointer data)
{
    g_rc_box_release_full(data, clear_thumbnail);
}

static gboolean finish(gpointer data)
{
    thumbnail *made = data;
    g_autoptr(GBytes) pixels = g_steal_pointer(&made->pixels);
    if (pixels)
        made->texture =
            gdk_memory_texture_new(GBX_THUMBNAIL_SIZE, GBX_THUMBNAIL_SIZE, GDK_MEMORY_R8G8B8A8,
                                   pixels, (gsize)4 * GBX_THUMBNAIL_SIZE);
    if (made->texture && made->image)
        gtk_image_set_from_paintable(GTK_IMAGE(made->image), GDK_PAINTABLE(made->texture));
    coming--;
    release_thumbnail(made);
    return G_SOURCE_REMOVE;
}

static void make(gpointer data, G_GNUC_UNUSED gpointer unused)
{
    thumbnail *wanted = data;
    wanted->pixels = gbx_thumbnail_of(wanted->file);
    g_idle_add(finish, wanted);
}

void gbx_show_thumbnail(GtkWidget *image, const char *file)
{
    static GHashTable *thumbnails;
    static GThreadPool *worker;
    if (!thumbnails) {
        thumbnails = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, release_thumbnail);
        worker = g_thread_pool_new(make, NULL, 1, FALSE, NULL);
    }
    thumbnail *known = g_hash_table_lookup(thumbnails, file);
    const guint64 stamp = gbx_file_stamp(file);
    if (!known || known->stamp != stamp) {
        known = g_rc_box_new(thumbnail);
        *known = (thumbnail){g_strdup(file), stamp};
        g_hash_table_replace(thumbnails, known->file, known);
        coming++;
        g_thread_pool_push(worker, g_rc_box_acquire(known), NULL);
    }
    g_set_weak_pointer(&known->image, image);
    if (known->texture)
        gtk_image_set_from_paintable(GTK_IMAGE(image), GDK_PAINTABLE(known->texture));
}

bool gbx_thumbnails_are_coming(void)
{
    return coming > 0;
}
