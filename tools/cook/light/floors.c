/* Layering works within one model, but in a scene one actor stands on another. A floor's face that
 * is smaller than what stands on it, or than a blob shadow, would be drawn over that. So wide
 * floors are sorted a little deeper, and much deeper where there is no lower floor near to show
 * through. */
#include "tools/cook/light/static_mesh.h"

#define CELL_METRES 2.0F
#define NARROWEST_FLOOR 1.5F
#define ANY_FLOOR_BIAS 0.5F
#define LOWEST_FLOOR_BIAS 4.0F

typedef struct {
    gbx_face *face;
    float steps_a_metre;
    float height, lowest; /* of its corners */
    gint32 cells[2][2];   /* the first and the last, along x and z */
} floor_face;

static gpointer key_of(gint32 x, gint32 z)
{
    return GUINT_TO_POINTER(((guint32)x & 0xFFFF) | (guint32)z << 16);
}

static void find_floors(GArray *floors, const gbx_static_mesh *mesh)
{
    const float steepest = 0.7F;
    if (MIN(mesh->box[1][0] - mesh->box[0][0], mesh->box[1][2] - mesh->box[0][2]) < NARROWEST_FLOOR)
        return;
    float scale = FLT_MIN;
    for (int axis = 0; axis < 3; axis++)
        scale = MAX(scale, glm_vec3_norm((float *)mesh->matrix[axis]));
    for (guint i = 0; i < mesh->surface->faces->len; i++) {
        gbx_face *face = &g_array_index(mesh->surface->faces, gbx_face, i);
        gbx_patch patch = gbx_patch_of(mesh, mesh->surface, face);
        vec3 box[2];
        glm_aabb_invalidate(box);
        bool faces_up = !face->is_back && !face->layering.is_decal;
        for (guint j = 0; j < patch.count; j++) {
            glm_vec3_minv(box[0], patch.corners[j], box[0]);
            glm_vec3_maxv(box[1], patch.corners[j], box[1]);
            faces_up = faces_up && patch.normals[j][1] > steepest;
        }
        if (!faces_up) continue;
        floor_face found = {face, ldexpf(1 / scale, mesh->surface->grid_bits), .height = box[1][1]};
        for (int end = 0; end < 2; end++) {
            found.cells[0][end] = (gint32)floorf(box[end][0] / CELL_METRES);
            found.cells[1][end] = (gint32)floorf(box[end][2] / CELL_METRES);
        }
        found.lowest = box[0][1];
        g_array_append_val(floors, found);
    }
}

/* The lowest floor in the cells of a face, and in those `margin` around. With `enter`, it is
 * also entered where it is lower. */
static float visit_cells(GHashTable *lowest, floor_face *face, gint32 margin, bool enter)
{
    enum { MOST_CELLS_ACROSS = 64 };
    float found = face->lowest;
    const gint32 last_x = MIN(face->cells[0][1], face->cells[0][0] + MOST_CELLS_ACROSS) + margin,
                 last_z = MIN(face->cells[1][1], face->cells[1][0] + MOST_CELLS_ACROSS) + margin;
    for (gint32 x = face->cells[0][0] - margin; x <= last_x; x++) {
        for (gint32 z = face->cells[1][0] - margin; z <= last_z; z++) {
            const floor_face *other = g_hash_table_lookup(lowest, key_of(x, z));
            if (other) found = MIN(found, other->lowest);
            if (enter && (!other || face->lowest < other->lowest))
                g_hash_table_insert(lowest, key_of(x, z), face);
        }
    }
    return found;
}

void gbx_settle_floors(const GPtrArray *meshes)
{
    const float flush = 0.002F;
    g_autoptr(GArray) floors = g_array_new(FALSE, FALSE, sizeof(floor_face));
    g_autoptr(GHashTable) lowest = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < meshes->len; i++)
        if (((const gbx_static_mesh *)meshes->pdata[i])->surface)
            find_floors(floors, meshes->pdata[i]);
    for (guint i = 0; i < floors->len; i++)
        visit_cells(lowest, &g_array_index(floors, floor_face, i), 0, true);
    for (guint i = 0; i < floors->len; i++) {
        floor_face *each = &g_array_index(floors, floor_face, i);
        bool is_lowest = each->height < visit_cells(lowest, each, 1, false) + flush;
        float *bias = &each->face->layering.bias;
        *bias = MAX(*bias, (is_lowest ? LOWEST_FLOOR_BIAS : ANY_FLOOR_BIAS) * each->steps_a_metre);
    }
}
