/* A cooked mesh as welded points, flat faces and the edges between them. */
#pragma once

#include "formats/edges.h"
#include "formats/mesh.h"
#include "tools/cook/collision/bare_mesh.h"

typedef struct {
    GArray *points; /* gbx_net_point */
    GArray *places; /* gbx_point, in grid steps */
    GArray *faces, *edges;
} gbx_draft_net;

gbx_draft_net gbx_net_of_mesh(const gbx_mesh_header *mesh);

/** Of some of `whole`'s points; empty if it is flat. `exact` tells whether it leaves none outside.
 */
gbx_draft_net gbx_hull_of_net(const gbx_draft_net *whole, bool *exact);
bool gbx_net_is_convex(const gbx_draft_net *net);

void gbx_draft_net_clear(gbx_draft_net *net);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gbx_draft_net, gbx_draft_net_clear)
