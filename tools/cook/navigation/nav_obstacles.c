#include <greybox/collider.h>
#include <math.h>

#include "tools/base/fixed.h"
#include "tools/cook/collision/collision.h"
#include "tools/cook/navigation/navigation.h"

static void add_triangle(GArray *triangles, gbx_point a, gbx_point b, gbx_point c)
{
    g_array_append_vals(triangles, &(gbx_bare_triangle){.corners = {a, b, c}}, 1);
}

/* Upright, with its sides touching the ellipse of those half sizes. */
static void add_prism(GArray *triangles, gbx_point center, gbx_point half, int sides)
{
    const double outwards = 1 / cos(G_PI / sides);
    for (int side = 0; side < sides; side++) {
        gbx_point low[3], high[3];
        for (int i = 0; i < 3; i++) {
            double angle = (2 * (side + i) + 1) * G_PI / sides, reach = i < 2 ? outwards : 0;
            low[i] = high[i] =
                (gbx_point){center.x + half.x * reach * sin(angle), center.y - half.y,
                            center.z + half.z * reach * cos(angle)};
            high[i].y = center.y + half.y;
        }
        add_triangle(triangles, low[0], low[1], high[1]);
        add_triangle(triangles, low[0], high[1], high[0]);
        add_triangle(triangles, high[0], high[1], high[2]);
        add_triangle(triangles, low[1], low[0], low[2]);
    }
}

/* Sized as runtime/collision/proxy_shape.c sizes it. */
static void replace_with_solid(GArray *triangles, const gbx_collider *collider)
{
    gbx_point low = {-0.5, -0.5, -0.5}, high = {0.5, 0.5, 0.5},
              size = gbx_point_from_fixed(collider->size);
    if (triangles->len) gbx_bare_mesh_bounds(triangles, &low, &high);
    gbx_point half = gbx_point_times(gbx_point_minus(high, low), 0.5),
              center = gbx_point_minus(high, half);
    const bool round = collider->shape != GBX_SHAPE_BOX, ball = collider->shape == GBX_SHAPE_SPHERE;
    half = (gbx_point){size.x > 0 ? size.x / 2 : half.x, size.y > 0 ? size.y / 2 : half.y,
                       size.z > 0 ? size.z / 2 : half.z};
    if (size.x * size.y * size.z > 0 || (round && collider->radius && (ball || collider->height)))
        center = (gbx_point){0};
    if (round) {
        double radius = collider->radius ? gbx_from_fixed(collider->radius)
                                         : MAX(MAX(half.x, half.z), ball ? half.y : 0);
        half = (gbx_point){radius,
                           ball               ? radius
                           : collider->height ? gbx_from_fixed(collider->height) / 2
                                              : half.y,
                           radius};
    }
    g_array_set_size(triangles, 0);
    add_prism(triangles, gbx_point_plus(center, gbx_point_from_fixed(collider->center)), half,
              round ? 8 : 4);
}

GArray *gbx_nav_obstacles(gbx_bank *bank, const gbx_scene *scene, guint32 mask, gbx_report *report)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(gbx_bare_triangle));
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[gbx_collider_owner(scene, i)];
        const gbx_collider *collider = gbx_scene_node_built_in(actor, "Collider");
        if (!collider || !collider->enabled || collider->trigger ||
            !(mask >> collider->layer & 1) || !gbx_scene_node_is_active(scene, actor))
            continue;
        bool may_move = false;
        for (const gbx_scene_node *each = actor; each; each = gbx_scene_node_anchor(scene, each))
            may_move = may_move || gbx_scene_node_mover(each) || each->is_animated;
        if (may_move && !gbx_has_indexed_collider(scene, actor)) continue;

        const gbx_reference *model = gbx_collider_model(scene->actors->pdata[i]);
        g_autoptr(GArray) triangles = model ? gbx_bare_mesh_of(bank, model, NULL, report)
                                            : g_array_new(FALSE, FALSE, sizeof(gbx_bare_triangle));
        if (collider->shape != GBX_SHAPE_MESH && collider->shape != GBX_SHAPE_HULL)
            replace_with_solid(triangles, collider);
        gbx_bare_mesh_to_world(triangles, scene, (gint32)i);
        for (guint j = 0; j < triangles->len; j++)
            g_array_index(triangles, gbx_bare_triangle, j).owner = (guint16)i;
        g_array_append_vals(all, triangles->data, triangles->len);
    }
    return all;
}
