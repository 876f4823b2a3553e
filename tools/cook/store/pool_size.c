/* How large the page pool must be, found by standing a camera at every page in turn. */
#include <greybox/camera.h>
#include <math.h>

#include "tools/base/fixed.h"
#include "tools/cook/store/pages.h"

/* As runtime/disc/paged_collision.c keeps them. One query must find room for all its pages. */
enum { COLLISION_METRES = 3, LEAST_COLLISION_BLOCKS = 12, MOST_STANDPOINTS = 512 };

typedef struct {
    const gbx_bank *bank;
    GArray *uses; /* of one scene */
} survey;

static double distance_to(gbx_world_box bounds, gbx_point at)
{
    return gbx_point_length((gbx_point){MAX(0, MAX(bounds.low.x - at.x, at.x - bounds.high.x)),
                                        MAX(0, MAX(bounds.low.y - at.y, at.y - bounds.high.y)),
                                        MAX(0, MAX(bounds.low.z - at.z, at.z - bounds.high.z))});
}

/* Leaves out the pages that `counted` has, and adds the others to it. */
static guint blocks_near(const survey *job, gbx_page_kind kind, gbx_point at, double metres,
                         bool *counted)
{
    guint blocks = 0;
    for (guint i = 0; i < job->uses->len; i++) {
        const gbx_page_use *use = &g_array_index(job->uses, gbx_page_use, i);
        const gbx_cooked_page *page = job->bank->pages->pdata[use->page];
        if (page->kind != kind || counted[use->page] || distance_to(use->bounds, at) > metres)
            continue;
        counted[use->page] = true;
        blocks += page->blocks;
    }
    return blocks;
}

static guint most_blocks_near(const survey *job, gbx_page_kind kind, double metres)
{
    guint most = 0;
    for (guint i = 0; i < job->uses->len; i += job->uses->len / MOST_STANDPOINTS + 1) {
        const gbx_world_box bounds = g_array_index(job->uses, gbx_page_use, i).bounds;
        const gbx_point corners[] = {bounds.low, bounds.high};
        for (int j = 0; j < 2; j++) {
            g_autofree bool *counted = g_new0(bool, job->bank->pages->len);
            const guint blocks = blocks_near(job, kind, corners[j], metres, counted);
            most = MAX(most, blocks);
        }
    }
    return most;
}

/* How far its cameras see at the sides of their pictures. */
static double reach_of(const gbx_scene *scene)
{
    double reach = 0;
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_camera *camera = gbx_scene_node_built_in(scene->actors->pdata[i], "Camera");
        if (!camera) continue;
        const double slope = tan(gbx_from_fixed(camera->fov) * G_PI / 360) * 4 / 3;
        reach = MAX(reach, gbx_from_fixed(camera->far) * hypot(1, slope));
    }
    return reach;
}

static guint blocks_under_movers(const survey *job, const gbx_scene *scene, double metres)
{
    g_autofree bool *counted = g_new0(bool, job->bank->pages->len);
    guint blocks = 0;
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[i];
        if (!gbx_built_in_component(actor, "Character") && !gbx_built_in_component(actor, "Body"))
            continue;
        float matrix[4][4];
        gbx_scene_node_matrix(scene, actor, matrix);
        blocks +=
            blocks_near(job, GBX_PAGE_OF_TRIANGLES,
                        (gbx_point){matrix[3][0], matrix[3][1], matrix[3][2]}, metres, counted);
    }
    return blocks;
}

static gbx_pool_sizes size_for(const survey *job, const gbx_scene *scene)
{
    const double reach = reach_of(scene),
                 ahead = gbx_from_fixed(job->bank->project->storage.read_ahead),
                 underfoot = (COLLISION_METRES + ahead / 2) * G_SQRT2;
    guint largest = 0, of_triangles = 0;
    for (guint i = 0; i < job->uses->len; i++) {
        const gbx_cooked_page *page =
            job->bank->pages->pdata[g_array_index(job->uses, gbx_page_use, i).page];
        largest = MAX(largest, page->meshes ? page->blocks : 0);
        of_triangles += !page->meshes;
    }
    const guint least = MIN(of_triangles, LEAST_COLLISION_BLOCKS),
                near_all = blocks_under_movers(job, scene, underfoot) +
                           most_blocks_near(job, GBX_PAGE_OF_TRIANGLES, underfoot),
                collision = CLAMP(near_all, least, of_triangles),
                around = most_blocks_near(job, GBX_PAGE_OF_MESHES, reach),
                beyond = most_blocks_near(job, GBX_PAGE_OF_MESHES, reach + ahead);
    /* Pages of several sizes leave gaps. */
    return (gbx_pool_sizes){least + largest, collision + MAX(largest, around * 2 / 3),
                            collision + beyond + beyond / 8 + largest};
}

gbx_pool_sizes gbx_size_pool(const gbx_bank *bank)
{
    gbx_pool_sizes sizes = {0};
    for (guint scene = 0; scene < bank->inventory->scenes->len; scene++) {
        g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(gbx_page_use));
        for (guint i = 0; i < bank->page_uses->len; i++)
            if (g_array_index(bank->page_uses, gbx_page_use, i).scene == scene)
                g_array_append_val(uses, g_array_index(bank->page_uses, gbx_page_use, i));
        const gbx_pool_sizes own =
            size_for(&(survey){bank, uses}, bank->inventory->scenes->pdata[scene]);
        sizes = (gbx_pool_sizes){MAX(sizes.least, own.least), MAX(sizes.needed, own.needed),
                                 MAX(sizes.wanted, own.wanted)};
    }
    guint all = 0;
    for (guint i = 0; i < bank->pages->len; i++)
        all += ((const gbx_cooked_page *)bank->pages->pdata[i])->blocks;
    sizes.wanted = MIN(sizes.wanted, all);
    return sizes;
}
