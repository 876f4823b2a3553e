#include "tools/base/drafts.h"

static GPrivate in_use = G_PRIVATE_INIT((GDestroyNotify)g_hash_table_unref);

gbx_drafts *gbx_drafts_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

void gbx_drafts_use(gbx_drafts *drafts)
{
    g_private_replace(&in_use, drafts ? g_hash_table_ref(drafts) : NULL);
}

GBytes *gbx_draft_of(const char *path)
{
    gbx_drafts *drafts = g_private_get(&in_use);
    GBytes *draft = drafts ? g_hash_table_lookup(drafts, path) : NULL;
    return draft ? g_bytes_ref(draft) : NULL;
}
