/* A mesh on its way through the cooker: faces whose positions are welded points of one integer
 * grid, and whose other attributes belong to their corners. Every step leaves neighbouring faces
 * with the same points along their common edge, because anything else opens cracks. */
#pragma once

#include <greybox/mesh.h>

#include "tools/import/model.h"
#include "tools/project/project.h"

/** A cooked mesh may have no more; the console could not hold a tenth of that. */
enum { GBX_MAX_FACES = 500000 };

typedef struct {
    gint32 at[3];
    guint32 bone; /* points that move apart are not welded */
} gbx_grid_point;

typedef struct {
    guint32 point;
    float normal[3], uv[2], color[3];
    float light[3]; /* once it is baked */
} gbx_corner;

/** How a face is to be sorted. */
typedef struct {
    float bias;    /* grid steps deeper than it lies */
    bool is_decal; /* by its nearest corner, instead of its farthest */
} gbx_layering;

/** Counter-clockwise. A quad is the triangles 0-1-3 and 1-2-3. */
typedef struct {
    gbx_corner corners[4];
    guint32 count;
    guint32 material;
    bool is_back; /* of a double-sided face */
    gbx_layering layering;
} gbx_face;

typedef struct {
    gint32 center[3]; /* Q12 metres */
    int grid_bits;    /* a step is 2^-grid_bits metres */
    GArray *points, *faces;
    GHashTable *point_numbers;
    guint32 baked_tint; /* as in gbx_mesh_header */
} gbx_surface;

gbx_surface *gbx_surface_new(const GArray *triangles, GError **error);

/** For a mesh whose grid must also hold its poses. */
gbx_surface *gbx_surface_on_grid(const GArray *triangles, const gint32 center[3], int grid_bits);
gbx_surface *gbx_surface_copy(const gbx_surface *surface);
void gbx_surface_free(gbx_surface *surface);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_surface, gbx_surface_free)

/** Leaves the surface with no faces, and returns those it had, for a step that adds them anew. */
GArray *gbx_surface_take_faces(gbx_surface *surface);

/** Adds a convex polygon as quads and triangles, without the corners that repeat a point. */
void gbx_surface_add(gbx_surface *surface, guint32 material, const gbx_corner *corners,
                     guint count);

/** Marks the faces from `first` on as the pieces of `whole`. */
void gbx_surface_inherit(gbx_surface *surface, guint first, const gbx_face *whole);

guint gbx_surface_triangles(const gbx_surface *surface);

/** The most grid steps that a point lies from the centre, along any axis. */
gint32 gbx_surface_reach(const gbx_surface *surface);

/** A direction to sort along, which no modeller's plane is square to. It is about a unit long. */
#define GBX_SWEEP_DIRECTION ((float[3]){0.62F, 0.41F, 0.66F})

#define GBX_CORNERS(...) \
    (const gbx_corner[]){__VA_ARGS__}, sizeof((gbx_corner[]){__VA_ARGS__}) / sizeof(gbx_corner)

static inline const gint32 *gbx_corner_at(const gbx_surface *surface, const gbx_corner *corner)
{
    return g_array_index(surface->points, gbx_grid_point, corner->point).at;
}

static inline guint32 gbx_corner_bone(const gbx_surface *surface, const gbx_corner *corner)
{
    return g_array_index(surface->points, gbx_grid_point, corner->point).bone;
}

/** In grid steps. */
void gbx_edge_vector(const gbx_surface *surface, const gbx_corner *from, const gbx_corner *to,
                     float result[3]);
float gbx_edge_length(const gbx_surface *surface, const gbx_corner *from, const gbx_corner *to);

/** Twice the triangle's area long. */
void gbx_area_vector(const gbx_surface *surface, const gbx_corner *a, const gbx_corner *b,
                     const gbx_corner *c, float result[3]);

/** A unit long. It is the face's own where the corner has none. */
void gbx_corner_normal(const gbx_surface *surface, const gbx_face *face, guint corner,
                       float normal[3]);

/** The corner a fraction of the way along an edge. Its point is the same from either end. */
gbx_corner gbx_corner_between(gbx_surface *surface, const gbx_corner *a, const gbx_corner *b,
                              double fraction);

/** Whether it can be cut anywhere without a change of shape or texture: true of any triangle. */
bool gbx_face_is_affine(const gbx_surface *surface, const gbx_face *face);
/** A quad's halves, or a triangle itself. Returns how many. */
guint gbx_face_triangles(const gbx_face *face, gbx_face triangles[2]);

/* The steps, in the order that the cooker takes them. */

/** The surface must be all triangles. It may end with fewer than asked for. */
void gbx_surface_simplify(gbx_surface *surface, guint max_triangles);

/** Likewise, as far as it can while what shows moves by no more than about `error` grid steps. */
void gbx_surface_coarsen(gbx_surface *surface, float error);

/** Joins triangles into quads, which cost little more than one triangle to draw. */
void gbx_surface_pair(gbx_surface *surface);

/** Gives a face a corner wherever another's corner lies on one of its open edges. */
void gbx_surface_close_junctions(gbx_surface *surface);

/** Halves edges until none is longer than `max_steps`. */
void gbx_surface_bisect(gbx_surface *surface, float max_steps);

/** Adds a reversed copy of each face that must be seen from behind. */
void gbx_surface_add_backs(gbx_surface *surface, const gbx_source_model *model, gbx_sides sides);

/** Decides each face's `layering`, for an actor of that scale. */
void gbx_surface_layer(gbx_surface *surface, const double scale[3]);

/** Cuts each face into a grid, with that many cuts each way. */
void gbx_surface_subdivide(gbx_surface *surface, guint cuts);
