/* Floors are found in columns much finer than the cells, which tells stairs from ledges. A cell is
 * free if no column near its middle lacks a floor or stands on the edge of a drop. */
#include "tools/cook/navigation/navigation.h"

#include <math.h>

#include "formats/navigation.h"
#include "tools/base/fixed.h"
#include "tools/cook/blob.h"

enum { COLUMNS_A_CELL = 5 };

typedef struct {
    const gbx_nav_grid *settings;
    gbx_column_grid columns;
    const float *floors;
} survey;

static float floor_at(const survey *job, gint32 x, gint32 z)
{
    bool inside = x >= 0 && z >= 0 && x < job->columns.width && z < job->columns.depth;
    return inside ? job->floors[z * job->columns.width + x] : NAN;
}

static bool is_blocked(const survey *job, gint32 x, gint32 z, float most_rise)
{
    const float here = floor_at(job, x, z) - most_rise;
    return isnan(here) || floor_at(job, x - 1, z) < here || floor_at(job, x + 1, z) < here ||
           floor_at(job, x, z - 1) < here || floor_at(job, x, z + 1) < here;
}

/* At least half a cell is kept clear, so that no wall can stand between two free cells. */
static bool is_free(const survey *job, gint32 x, gint32 z)
{
    const gbx_nav_grid *agent = job->settings;
    const double slope = tan(gbx_from_fixed(agent->max_slope) * G_PI / 180);
    const float most_rise =
        (float)(MAX(gbx_from_fixed(agent->step_height), slope * job->columns.size) + 0.001);
    const double clear =
        MAX(gbx_from_fixed(agent->agent_radius) / job->columns.size, COLUMNS_A_CELL / 2.0);
    for (gint32 along = -(gint32)clear; along <= (gint32)clear; along++)
        for (gint32 across = -(gint32)clear; across <= (gint32)clear; across++)
            if (hypot(across, along) < clear && is_blocked(job, x + across, z + along, most_rise))
                return false;
    return true;
}

static bool lay_out(gbx_nav_header *header, const gbx_nav_grid *settings, const GArray *triangles,
                    const float middle[3], GError **error)
{
    if (triangles->len == 0)
        return gbx_set_error(error, "it has nothing to walk on; give the level's meshes a Collider "
                                    "on a layer that is in its mask");
    gbx_point low, high;
    gbx_bare_mesh_bounds(triangles, &low, &high);
    const double cell = gbx_from_fixed(settings->cell_size);
    const double width = settings->size.x ? gbx_from_fixed(settings->size.x) : high.x - low.x,
                 depth = settings->size.z ? gbx_from_fixed(settings->size.z) : high.z - low.z;
    const double across = MAX(ceil(width / cell), 1), along = MAX(ceil(depth / cell), 1);
    if (across * along > GBX_MAX_GRID_CELLS || MAX(across, along) > INT16_MAX)
        return gbx_set_error(error,
                             "it would have %.0f x %.0f cells, and the limit is %d in all; raise "
                             "\"cell_size\", or give it a \"size\"",
                             across, along, GBX_MAX_GRID_CELLS);
    gbx_vec3 origin =
        gbx_point_to_fixed((gbx_point){settings->size.x ? middle[0] - width / 2 : low.x, middle[1],
                                       settings->size.z ? middle[2] - depth / 2 : low.z});
    *header = (gbx_nav_header){{origin.x, origin.y, origin.z},
                               settings->cell_size,
                               .width = (uint16_t)across,
                               .depth = (uint16_t)along};
    return true;
}

static GBytes *bake_grid(const gbx_nav_grid *settings, const GArray *triangles,
                         const float middle[3], GError **error)
{
    gbx_nav_header header = {0};
    if (!lay_out(&header, settings, triangles, middle, error)) return NULL;
    const gbx_column_grid columns = {gbx_from_fixed(header.origin[0]),
                                     gbx_from_fixed(header.origin[2]),
                                     gbx_from_fixed(header.cell_size) / COLUMNS_A_CELL,
                                     header.width * COLUMNS_A_CELL, header.depth * COLUMNS_A_CELL};
    g_autofree float *floors = gbx_nav_floors(triangles, columns, settings, middle[1]);
    const survey job = {settings, columns, floors};
    const gint32 count = header.width * header.depth;
    g_autofree guint8 *cells = g_new(guint8, (gsize)count);
    g_autofree gint16 *heights = g_new0(gint16, (gsize)count);
    bool any_free = false;
    for (gint32 i = 0; i < count; i++) {
        gint32 x = i % header.width * COLUMNS_A_CELL + COLUMNS_A_CELL / 2,
               z = i / header.width * COLUMNS_A_CELL + COLUMNS_A_CELL / 2;
        double height = round(ldexp(floor_at(&job, x, z) * (double)GBX_ONE - header.origin[1],
                                    -GBX_NAV_HEIGHT_SHIFT));
        bool free = fabs(height) <= INT16_MAX && is_free(&job, x, z);
        cells[i] = free ? GBX_CELL_FREE : GBX_CELL_WALL;
        if (free) heights[i] = (gint16)height;
        any_free = any_free || free;
    }
    if (!any_free) {
        gbx_set_error(error, "no cell has room for an agent; check its \"size\", \"agent_radius\" "
                             "and \"max_slope\"");
        return NULL;
    }
    GByteArray *blob = g_byte_array_new();
    gbx_blob_add(blob, NULL, sizeof header);
    header.cells_at = gbx_blob_add(blob, cells, (gsize)count);
    header.heights_at = gbx_blob_add(blob, heights, (gsize)count * sizeof *heights);
    return gbx_blob_finish(blob, &header, sizeof header);
}

guint32 gbx_cook_navigation(GByteArray *blob, gbx_bank *bank, const gbx_scene *scene,
                            guint *ram_bytes, gbx_report *report)
{
    const gbx_scene_node *owner = NULL;
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[i];
        if (!gbx_scene_node_built_in(actor, "NavGrid")) continue;
        if (owner)
            gbx_report_add(
                report, GBX_PROBLEM,
                "%s: actor \"%s\": a scene has one NavGrid, and \"%s\" has it; remove one",
                scene->path, actor->path, owner->path);
        if (!owner) owner = actor;
    }
    if (!owner) return 0;
    const gbx_nav_grid *settings = gbx_scene_node_built_in(owner, "NavGrid");
    float matrix[4][4];
    gbx_scene_node_matrix(scene, owner, matrix);
    g_autoptr(GArray) triangles = gbx_nav_obstacles(bank, scene, (guint32)settings->mask, report);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) grid = bake_grid(settings, triangles, matrix[3], &error);
    if (!grid) {
        gbx_report_add(report, GBX_PROBLEM, "%s: actor \"%s\": NavGrid: %s", scene->path,
                       owner->path, error->message);
        return 0;
    }
    const gbx_nav_header *header = g_bytes_get_data(grid, NULL);
    *ram_bytes += (guint)header->width * header->depth * GBX_BYTES_PER_NAV_CELL;
    return gbx_blob_add(blob, header, g_bytes_get_size(grid));
}
