/* Blender marks every material double-sided unless told otherwise, and backs double the work. So a
 * closed, opaque solid that is too thin to hold a camera goes without: its backs could never show.
 * Nor could those of an open part whose openings are buried in other parts. */
#include <cglm/cglm.h>

#include "tools/base/containers.h"
#include "tools/cook/surface/edge_table.h"
#include "tools/cook/surface/enclosure.h"

/* Volume over area: 0.33 for a 2 m cube, and 0.55 for a small room. */
#define THICKEST_SOLID_METRES 0.4

typedef struct {
    double volume, area;
    bool open;
} piece;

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

static bool *find_opaque_faces(const gbx_surface *surface, const gbx_source_model *model)
{
    g_autofree bool *see_through = g_new(bool, model->materials->len);
    for (guint i = 0; i < model->materials->len; i++) {
        const gbx_model_material *material =
            &g_array_index(model->materials, gbx_model_material, i);
        see_through[i] = material->blend || gbx_material_has_holes(model, material);
    }
    bool *opaque = g_new(bool, surface->faces->len);
    for (guint i = 0; i < surface->faces->len; i++)
        opaque[i] = !see_through[g_array_index(surface->faces, gbx_face, i).material];
    return opaque;
}

/* For each face, whether it is part of such a solid. */
static bool *find_solids(const gbx_surface *surface, const bool *opaque)
{
    guint count = surface->faces->len;
    g_autoptr(GHashTable) edges = gbx_surface_edges(surface);
    g_autofree guint *groups = gbx_groups_new(count);
    g_autofree piece *pieces = g_new0(piece, count);
    bool *solid = g_new(bool, count);
    for (guint i = 0; i < count; i++) {
        const gbx_face *face = &g_array_index(surface->faces, gbx_face, i);
        solid[i] = opaque[i];
        for (guint side = 0; side < face->count; side++) {
            guint beyond = gbx_edge_table_get(edges, &face->corners[(side + 1) % face->count],
                                              &face->corners[side]);
            if (beyond)
                gbx_groups_join(groups, i, beyond - 1);
            else
                solid[i] = false;
        }
    }
    for (guint i = 0; i < count; i++) {
        piece *whole = &pieces[gbx_group_of(groups, i)];
        whole->open = whole->open || !solid[i];
        measure(surface, &g_array_index(surface->faces, gbx_face, i), whole);
    }
    for (guint i = 0; i < count; i++) {
        const piece *whole = &pieces[gbx_group_of(groups, i)];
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

/* For each face, whether its material asks for a back that could show. */
static bool *find_needed_backs(const gbx_surface *surface, const gbx_source_model *model)
{
    const guint count = surface->faces->len;
    const gbx_face *faces = (const gbx_face *)surface->faces->data;
    g_autofree bool *opaque = find_opaque_faces(surface, model),
                    *solid = find_solids(surface, opaque), *walls = g_new(bool, count);
    bool *needed = g_new(bool, count), any = false;
    for (guint i = 0; i < count; i++) {
        const bool double_sided =
            g_array_index(model->materials, gbx_model_material, faces[i].material).double_sided;
        walls[i] = double_sided && opaque[i];
        needed[i] = double_sided && !solid[i];
        any = any || needed[i];
    }
    g_autoptr(gbx_enclosure) enclosure = any ? gbx_enclosure_new(surface, walls) : NULL;
    for (guint i = 0; i < count && enclosure; i++) {
        const gbx_face back = reversed(&faces[i]);
        needed[i] = needed[i] && !gbx_enclosure_hides(enclosure, &back);
    }
    return needed;
}

void gbx_surface_add_backs(gbx_surface *surface, const gbx_source_model *model, gbx_sides sides)
{
    if (sides == GBX_SIDES_ONE) return;
    g_autofree bool *needed = sides == GBX_SIDES_BOTH ? NULL : find_needed_backs(surface, model);
    for (guint i = 0, count = surface->faces->len; i < count; i++) {
        const gbx_face back = reversed(&g_array_index(surface->faces, gbx_face, i));
        if (!needed || needed[i]) g_array_append_val(surface->faces, back);
    }
}
