/* Triangles rounded to Q12, welded, and sorted into the tree of boxes that an index stores. */
#pragma once

#include "tools/cook/collision/bare_mesh.h"

typedef struct {
    gint32 low[3], high[3];
} gbx_tree_extent;

typedef struct {
    gbx_static_triangle record; /* without its corners */
    guint corners[3];
    gbx_point normal;
    gbx_tree_extent bounds;
} gbx_tree_item;

/** A node of the tree. The nodes below it follow it, up to `after`. */
typedef struct {
    gbx_tree_extent bounds;
    guint first, count; /* items */
    guint after;
} gbx_tree_branch;

typedef struct {
    GArray *vertices, *items, *branches;
    GHashTable *vertex_numbers;
    guint most_items;
    gbx_triangle_index index;
} gbx_triangle_tree;

/** Halves it until its edges are short enough. Once there are more than `most_items`, adds none. */
void gbx_tree_add_triangle(gbx_triangle_tree *tree, const gbx_bare_triangle *triangle);

/** For at least one item: marks sharp edges, makes the branches, and chooses the index's cells. */
void gbx_tree_grow(gbx_triangle_tree *tree);

static inline gbx_tree_item *gbx_tree_item_at(const gbx_triangle_tree *tree, guint index)
{
    return &g_array_index(tree->items, gbx_tree_item, index);
}

static inline gbx_tree_branch *gbx_tree_branch_at(const gbx_triangle_tree *tree, guint index)
{
    return &g_array_index(tree->branches, gbx_tree_branch, index);
}
