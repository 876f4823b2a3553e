/* Blender marks every material double-sided unless told otherwise, and backs double the work. So a
 * closed, opaque solid that is too thin to hold a camera goes without: its backs could never show.
 */
#include <cglm/cglm.h>

#include "tools/cook/surface.h"

/* Volume over area: 0.33 for a 2 m cube, and 0.55 for a small room. */
#define THICKEST_SOLID_METRES 0.4

typedef struct {
    double volume, area;
    bool open;
} piece;

static guint root_of(guint *parents, guint face)
{
    while (parents[face] != face) face = parents[face] = parents[parents[face]];
    return face;
}

static void measure(const gbx_surface *surface, const gbx_face *face, piece *whole)
{
    const gint32 *at = gbx_corner_at(surface, &face->corners[0]);
    for (guint i = 2; i < face->count; i++) {
        vec3 normal;
        gbx_area_vector(surface, &face->corners[0], &face->corners[i - 1], &face->corners[i],
                        normal);
        whole->area += glm_vec3_norm(normal) / 2;
        whole->volume +=
            ((double)normal[0] * at[0] + (double)normal[1] * at[1] + (double)normal[2] * at[2]) / 6;
    }
}

/* For each face, whether it is part of such a solid. */
static bool *find_solids(const gbx_surface *surface, const gbx_source_model *model)
{
    guint count = surface->faces->len;
    g_autoptr(GHashTable) edges = gbx_surface_edges(surface);
    g_autofree guint *parents = g_new(guint, count);
    g_autofree piece *pieces = g_new0(piece, count);
    g_autofree bool *see_through = g_new(bool, model->materials->len);
    bool *solid = g_new(bool, count);
    for (guint i = 0; i < model->materials->len; i++) {
        const gbx_model_material *material =
            &g_array_index(model->materials, gbx_model_material, i);
        see_through[i] = material->blend || gbx_material_has_holes(model, material);
    }
    for (guint i = 0; i < count; i++) parents[i] = i;
    for (guint i = 0; i < count; i++) {
        const gbx_face *face = &g_array_index(surface->faces, gbx_face, i);
        solid[i] = !see_through[face->material];
        for (guint side = 0; side < face->count; side++) {
            guint beyond = gbx_edge_table_get(edges, &face->corners[(side + 1) % face->count],
                                              &face->corners[side]);
            if (beyond) parents[root_of(parents, i)] = root_of(parents, beyond - 1);
            if (!beyond) solid[i] = false;
        }
    }
    for (guint i = 0; i < count; i++) {
        piece *whole = &pieces[root_of(parents, i)];
        whole->open = whole->open || !solid[i];
        measure(surface, &g_array_index(surface->faces, gbx_face, i), whole);
    }
    for (guint i = 0; i < count; i++) {
        const piece *whole = &pieces[root_of(parents, i)];
        solid[i] = !whole->open && whole->volume > 0 &&
                   whole->volume < ldexp(THICKEST_SOLID_METRES, surface->grid_bits) * whole->area;
    }
    return solid;
}

static gbx_face reversed(const gbx_face *face)
{
    gbx_face back = *face;
    back.is_back = true;
    for (guint i = 0; i < face->count; i++) {
        back.corners[i] = face->corners[(face->count - i) % face->count];
        glm_vec3_negate(back.corners[i].normal);
    }
    return back;
}

void gbx_surface_add_backs(gbx_surface *surface, const gbx_source_model *model, gbx_sides sides)
{
    if (sides == GBX_SIDES_ONE) return;
    g_autofree bool *solid = find_solids(surface, model);
    for (guint i = 0, count = surface->faces->len; i < count; i++) {
        const gbx_face *face = &g_array_index(surface->faces, gbx_face, i);
        bool wanted =
            g_array_index(model->materials, gbx_model_material, face->material).double_sided &&
            !solid[i];
        gbx_face back = reversed(face);
        if (wanted || sides == GBX_SIDES_BOTH) g_array_append_val(surface->faces, back);
    }
}
