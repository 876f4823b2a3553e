/* Sets and maps of a surface's directed edges. */
#pragma once

#include "tools/cook/surface/surface.h"

GHashTable *gbx_edge_table_new(void);
void gbx_edge_table_put(GHashTable *table, const gbx_corner *from, const gbx_corner *to,
                        guint value);

/** Zero if the edge is not there. */
guint gbx_edge_table_get(GHashTable *table, const gbx_corner *from, const gbx_corner *to);

/** Marks an edge for halving, from both sides. */
void gbx_edge_table_mark(GHashTable *marks, const gbx_corner *from, const gbx_corner *to);

/** Adds a face's pieces: its marked edges are halved, and their marked halves, and so on. */
void gbx_surface_add_cut(gbx_surface *surface, GHashTable *marks, const gbx_face *face);

/** Maps each side of each face to one more than the face's index. */
GHashTable *gbx_surface_edges(const gbx_surface *surface);
