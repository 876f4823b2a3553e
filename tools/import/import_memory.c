#include "tools/import/import_memory.h"

#include "tools/base/files.h"

typedef struct {
    GBytes *result;
    GStrv sources;
    guint64 stamp;
} memory;

static GHashTable *memories;
static GMutex lock;

static void free_memory(gpointer data)
{
    memory *kept = data;
    g_bytes_unref(kept->result);
    g_strfreev(kept->sources);
    g_free(kept);
}

static guint64 stamp_of(const char *path, GStrv sources)
{
    guint64 stamp = gbx_file_stamp(path);
    for (; *sources; sources++) stamp = stamp * 31 + gbx_file_stamp(*sources);
    return stamp;
}

void gbx_import_memory_start(void)
{
    if (!memories) memories = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_memory);
}

GBytes *gbx_import_memory_find(const char *path)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    const memory *kept = memories ? g_hash_table_lookup(memories, path) : NULL;
    return kept && kept->stamp == stamp_of(path, kept->sources) ? g_bytes_ref(kept->result) : NULL;
}

void gbx_import_memory_keep(const char *path, GBytes *result, const gbx_source_model *model)
{
    if (!memories) return;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    memory *kept = g_new(memory, 1);
    *kept = (memory){g_bytes_ref(result), gbx_model_sources(model)};
    kept->stamp = stamp_of(path, kept->sources);
    g_hash_table_insert(memories, g_strdup(path), kept);
}
