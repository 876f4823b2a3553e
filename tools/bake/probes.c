#include "formats/probes.h"

#include "tools/bake/illumination.h"
#include "tools/base/fixed.h"

typedef struct {
    const gbx_illumination *world;
    gbx_probe_grid *grid;
    bool *buried;
} probing;

/* From inside a solid, most of what there is to see is the backs of faces. */
static bool is_buried(const gbx_tracer *tracer, vec3 at, float spacing)
{
    enum { RAYS = 16, MOST_BACKS = 9 };
    guint backs = 0;
    float nearest = FLT_MAX;
    for (guint i = 0; i < RAYS; i++) {
        vec3 way = {0, 0, 1 - (2 * (float)i + 1) / RAYS};
        gbx_spiral(i, sqrtf(1 - way[2] * way[2]), way);
        gbx_ray_hit hit;
        if (!gbx_ray_nearest(tracer, at, way, FLT_MAX, &hit) || hit.is_front) continue;
        backs++;
        nearest = MIN(nearest, hit.distance);
    }
    /* One that is deeper in is never read, unless the solid is really a room. */
    return backs > MOST_BACKS && nearest < 1.5F * spacing;
}

static gbx_light_probe measure(const gbx_illumination *world, vec3 at)
{
    const float from_all_sides = 0.5F;
    gbx_spot spot = {{at[0], at[1], at[2]}, {0, 1, 0}, 0};
    gbx_light_probe probe = {.visible = G_MAXUINT32,
                             .openness = (guint8)lroundf(gbx_spot_openness(world, &spot) * 255)};
    vec3 baked = {0};
    for (guint i = 0; i < world->lights->len; i++) {
        gbx_scene_light *source = &g_array_index(world->lights, gbx_scene_light, i);
        vec3 way;
        float distance, share = gbx_light_reach(&source->light, at, way, &distance);
        if (share == 0) continue;
        if (gbx_ray_is_blocked(world->tracer, at, way, distance))
            probe.visible &= ~(1U << source->number % 32);
        else if (!source->is_mixed)
            glm_vec3_muladds(source->light.color, share * from_all_sides, baked);
    }
    for (int i = 0; i < 3; i++)
        probe.light[i] = (guint8)MIN(lroundf(baked[i] * GBX_PROBE_LIGHT_ONE), 255);
    return probe;
}

static void measure_run(void *context, guint first, guint end)
{
    const probing *job = context;
    gbx_probe_grid *grid = job->grid;
    for (guint i = first; i < end; i++) {
        vec3 at;
        for (guint axis = 0, rest = i; axis < 3; rest /= grid->counts[axis++])
            at[axis] =
                (float)(grid->first[axis] + (gint32)(rest % grid->counts[axis]) * grid->spacing) /
                GBX_ONE;
        grid->probes[i] = measure(job->world, at);
        job->buried[i] = is_buried(job->world->tracer, at, (float)grid->spacing / GBX_ONE);
    }
}

/* A buried probe would darken whatever stands next to the solid, so it takes after its neighbours.
 */
static void take_after_neighbours(const probing *job, guint index)
{
    gbx_probe_grid *grid = job->grid;
    guint count = 0, openness = 0, light[3] = {0}, votes[32] = {0};
    for (guint axis = 0, stride = 1; axis < 3; stride *= grid->counts[axis++]) {
        guint along = index / stride % grid->counts[axis];
        const guint neighbours[] = {along > 0 ? index - stride : index,
                                    along + 1 < grid->counts[axis] ? index + stride : index};
        for (int side = 0; side < 2; side++) {
            if (job->buried[neighbours[side]]) continue;
            const gbx_light_probe *other = &grid->probes[neighbours[side]];
            count++;
            openness += other->openness;
            for (int i = 0; i < 3; i++) light[i] += other->light[i];
            for (int bit = 0; bit < 32; bit++) votes[bit] += other->visible >> bit & 1;
        }
    }
    if (count == 0) return;
    gbx_light_probe *probe = &grid->probes[index];
    *probe = (gbx_light_probe){.openness = (guint8)(openness / count)};
    for (int i = 0; i < 3; i++) probe->light[i] = (guint8)(light[i] / count);
    for (int bit = 0; bit < 32; bit++) probe->visible |= (guint32)(2 * votes[bit] >= count) << bit;
}

/* It starts half a step in, which keeps probes off the planes that levels are built on. */
static guint lay_out(gbx_probe_grid *grid, vec3 box[2], double spacing)
{
    const double headroom = 2, growth = 1.1;
    for (;;) {
        double total = 1;
        grid->spacing = gbx_to_fixed(spacing);
        for (int axis = 0; axis < 3; axis++) {
            double size = box[1][axis] - box[0][axis] + (axis == 1 ? headroom : 0);
            grid->first[axis] = gbx_to_fixed(box[0][axis] + spacing * 0.47);
            grid->counts[axis] = (guint32)MAX(2, ceil(size / spacing));
            total *= grid->counts[axis];
        }
        if (total <= GBX_MAX_PROBES) return (guint)total;
        spacing *= growth;
    }
}

GBytes *gbx_bake_probes(const gbx_illumination *world, vec3 box[2], double spacing,
                        gbx_progress progress)
{
    gbx_probe_grid layout;
    guint count = lay_out(&layout, box, spacing);
    gsize size = sizeof layout + count * sizeof(gbx_light_probe);
    g_autofree gbx_probe_grid *grid = g_malloc(size);
    g_autofree bool *buried = g_new(bool, count);
    *grid = layout;
    probing job = {world, grid, buried};
    if (!gbx_in_parallel(count, measure_run, &job, progress)) return NULL;
    for (guint i = 0; i < count; i++)
        if (buried[i]) take_after_neighbours(&job, i);
    return g_bytes_new_take(g_steal_pointer(&grid), size);
}
