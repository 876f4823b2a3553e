/* What GLib's containers lack. */
#pragma once

#include <glib.h>

/** For a sort, lowest first. Subtracting would overflow, or round a small difference to none. */
#define GBX_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/** Its keys are GBytes, which it owns. */
static inline GHashTable *gbx_bytes_table_new(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

/** Numbered members, each in a group of its own until it is joined. Free it with g_free. */
static inline guint *gbx_groups_new(guint count)
{
    guint *groups = g_new(guint, count);
    for (guint i = 0; i < count; i++) groups[i] = i;
    return groups;
}

/** The member that stands for its group. */
static inline guint gbx_group_of(guint *groups, guint member)
{
    while (groups[member] != member) member = groups[member] = groups[groups[member]];
    return member;
}

static inline void gbx_groups_join(guint *groups, guint member, guint other)
{
    const guint leader = gbx_group_of(groups, other);
    groups[gbx_group_of(groups, member)] = leader;
}
