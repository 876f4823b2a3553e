/* Each occluder in view becomes the planes round the space that it hides. */
#include "runtime/core/bank.h"
#include "runtime/render/lines/line.h"
#include "runtime/render/mesh/object_hooks.h"
#include "runtime/render/mesh/placing.h"
#include "runtime/render/polygon.h"
#include "runtime/world/components.h"

enum { MOST_PLANES = 1024, SPHERE_SIDES = 16 };

GBX_DEFINE(gbx_occluder, .roots = GBX_ON_3D);

gbx_cover gbx_covers[GBX_MOST_OCCLUDERS];
const gbx_cover *gbx_covers_end;

static gbx_cut_plane planes[MOST_PLANES], *next_plane;
/* Those of the occluder being built follow those that wireframes will use again. */
static gbx_line_point all_points[2 * GBX_MOST_HULL_POINTS], *points;

typedef struct {
    uint32_t point_count, face_count, edge_count;
    const gbx_net_face *faces;
    const gbx_net_edge *edges;
    bool mirrored;
} solid;

/* NULL if there is no room. */
static gbx_cover *open_cover(const gbx_actor_slot *owner, uint32_t point_count,
                             uint32_t most_planes)
{
    if (gbx_covers_end == gbx_covers + GBX_MOST_OCCLUDERS ||
        most_planes > (uint32_t)(planes + MOST_PLANES - next_plane))
        return NULL;
    gbx_cover *cover = (gbx_cover *)gbx_covers_end;
    *cover = (gbx_cover){GBX_EMPTY_BOX, INT32_MAX, INT32_MIN, next_plane, .owner = owner};
    for (const gbx_line_point *point = points; point != points + point_count; point++) {
        cover->box = gbx_box_union(cover->box, gbx_box_of_point(point));
        cover->nearest = gbx_min(cover->nearest, point->at.z);
        cover->farthest = gbx_max(cover->farthest, point->at.z);
    }
    return cover;
}

static bool close_cover(gbx_cover *cover)
{
    cover->end = next_plane;
    gbx_covers_end++;
    gbx_vector_counters.occluders++;
    return true;
}

/* From inside it, no face is seen, and it cannot hide. */
static bool add_solid(const gbx_actor_slot *owner, const solid *shape)
{
    const int second = shape->mirrored ? 2 : 1, third = 3 - second;
    bool is_seen[GBX_MOST_HULL_FACES];
    uint32_t seen_count = 0;
    for (uint32_t i = 0; i < shape->face_count; i++) {
        const uint16_t *face = shape->faces[i].points;
        is_seen[i] =
            gbx_runs_clockwise(&points[face[0]], &points[face[second]], &points[face[third]]);
        seen_count += is_seen[i];
    }
    gbx_cover *cover =
        seen_count ? open_cover(owner, shape->point_count, seen_count + shape->edge_count) : NULL;
    if (!cover) return false;
    for (const gbx_net_edge *edge = shape->edges; edge != shape->edges + shape->edge_count;
         edge++) {
        if (is_seen[edge->left] == is_seen[edge->right]) continue;
        bool forwards = is_seen[edge->left] != shape->mirrored;
        gbx_side_plane(next_plane++, &points[forwards ? edge->from : edge->to].at,
                       &points[forwards ? edge->to : edge->from].at);
    }
    cover->faces = next_plane;
    for (uint32_t i = 0; i < shape->face_count; i++) {
        const uint16_t *face = shape->faces[i].points;
        if (is_seen[i])
            gbx_face_plane(next_plane++, &points[face[0]].at, &points[face[second]].at,
                           &points[face[third]].at);
    }
    return close_cover(cover);
}

/* Each of these returns false if it is in view and cannot hide. */

static bool add_hull(gbx_actor_slot *owner, const gbx_mesh_header *mesh, bool if_concave)
{
    if (!mesh) return false;
    gbx_object object;
    object.view = gbx_lines.view;
    gbx_start_placing(gbx_lines.view);
    if (!gbx_object_place(&object, gbx_lines.view, mesh, &owner->world, 0)) return true;
    const gbx_mesh_edges *edges = gbx_at(mesh, mesh->edges_at);
    if (!mesh->edges_at || !edges->hull.face_count || !(if_concave || edges->is_convex) ||
        !gbx_fits_line_space(&object))
        return false;
    const gbx_net *hull = &edges->hull;
    gbx_place_net(points, &object, gbx_shape_of ? gbx_shape_of(owner, mesh) : mesh,
                  gbx_at(edges, hull->points_at), hull->point_count);
    if (!add_solid(owner, &(solid){hull->point_count, hull->face_count, hull->edge_count,
                                   gbx_at(edges, hull->faces_at), gbx_at(edges, hull->edges_at),
                                   object.mirror}))
        return false;
    if (hull->points_at == edges->lines.points_at &&
        points + hull->point_count <= all_points + GBX_MOST_HULL_POINTS) {
        gbx_covers[gbx_covers_end - gbx_covers - 1].placed = points;
        points += hull->point_count;
    }
    return true;
}

static bool is_too_large(gbx_fixed radius)
{
    return radius / 8 > gbx_lines.view->far;
}

static gbx_vec3 seen_at(const gbx_actor_slot *owner, gbx_vec3 local)
{
    return gbx_to_view(gbx_lines.view, gbx_transform_point(&owner->world, local));
}

/* A corner's number has a bit for each axis along which it is at the far end. */
static bool add_box(const gbx_actor_slot *owner, gbx_vec3 center, gbx_vec3 half)
{
    static const gbx_net_face faces[] = {{{0, 2, 6}}, {{1, 5, 7}}, {{0, 4, 5}},
                                         {{2, 3, 7}}, {{0, 1, 3}}, {{4, 6, 7}}};
    static const gbx_net_edge edges[] = {{0, 2, 0, 4}, {2, 6, 0, 3}, {6, 4, 0, 5}, {4, 0, 0, 2},
                                         {1, 5, 1, 2}, {5, 7, 1, 5}, {7, 3, 1, 3}, {3, 1, 1, 4},
                                         {4, 5, 2, 5}, {1, 0, 2, 4}, {2, 3, 3, 4}, {7, 6, 3, 5}};
    gbx_fixed radius = gbx_mul(half.x + half.y + half.z, owner->world.size);
    if (!gbx_is_in_view(seen_at(owner, center), radius)) return true;
    if (is_too_large(radius)) return false;
    const gbx_vec3 least = gbx_vec3_subtract(center, half), most = gbx_vec3_add(center, half);
    points[0].at = gbx_to_line_space(seen_at(owner, least));
    points[1].at = gbx_to_line_space(seen_at(owner, (gbx_vec3){most.x, least.y, least.z}));
    points[2].at = gbx_to_line_space(seen_at(owner, (gbx_vec3){least.x, most.y, least.z}));
    points[4].at = gbx_to_line_space(seen_at(owner, (gbx_vec3){least.x, least.y, most.z}));
    for (int corner = 0; corner < 8; corner++) {
        int lowest = corner & -corner;
        if (corner != lowest)
            points[corner].at = gbx_vec3_add(points[corner - lowest].at,
                                             gbx_vec3_subtract(points[lowest].at, points[0].at));
        gbx_set_line_point(&points[corner], points[corner].at);
    }
    return add_solid(owner,
                     &(solid){8, 6, 12, faces, edges, owner->world.flags & GBX_TRANSFORM_MIRRORED});
}

/* It hides what a disc within its outline does. Stretched, it stays within its shortest axis. */
static bool add_sphere(const gbx_actor_slot *owner, gbx_vec3 local_center, gbx_fixed radius)
{
    const gbx_transform *world = &owner->world;
    gbx_fixed shortest = GBX_BASIS_ONE;
    for (int axis = 0; axis < 3 && world->flags; axis++)
        shortest = gbx_min(shortest, gbx_vec3_length(gbx_basis_axis(&world->basis, axis)));
    radius = gbx_multiply_shift(gbx_mul(radius, world->size), shortest, GBX_BASIS_BITS);
    gbx_vec3 center = seen_at(owner, local_center);
    if (!gbx_is_in_view(center, radius)) return true;
    gbx_fixed sine = gbx_div(radius, gbx_vec3_length(center));
    if (sine >= GBX_ONE || radius == 0 || is_too_large(radius)) return false;

    gbx_fixed cosine_squared = GBX_ONE - gbx_mul(sine, sine),
              rim = gbx_mul(radius, gbx_sqrt(cosine_squared));
    gbx_vec3 ahead = gbx_vec3_normalize(center),
             right = gbx_vec3_normalize(ahead.x | ahead.z ? (gbx_vec3){ahead.z, 0, -ahead.x}
                                                          : GBX_VEC3(1, 0, 0)),
             down = gbx_vec3_cross(ahead, right);
    center = gbx_to_line_space(gbx_vec3_scale(center, cosine_squared));
    right = gbx_to_line_space(gbx_vec3_scale(right, rim));
    down = gbx_to_line_space(gbx_vec3_scale(down, rim));
    for (int i = 0; i < SPHERE_SIDES; i++) {
        gbx_fixed degrees = i * (GBX_FX(360) / SPHERE_SIDES);
        gbx_set_line_point(
            &points[i], gbx_vec3_add(center, gbx_vec3_add(gbx_vec3_scale(right, gbx_cos(degrees)),
                                                          gbx_vec3_scale(down, gbx_sin(degrees)))));
    }
    gbx_cover *cover = open_cover(owner, SPHERE_SIDES, SPHERE_SIDES + 1);
    if (!cover) return false;
    /* In this order, a line that misses it is soon found out. */
    for (int i = 0; i < SPHERE_SIDES; i++) {
        int side = i * 7 % SPHERE_SIDES;
        gbx_side_plane(next_plane++, &points[side].at, &points[(side + 1) % SPHERE_SIDES].at);
    }
    cover->faces = next_plane;
    gbx_face_plane(next_plane++, &points[0].at, &points[SPHERE_SIDES / 3].at,
                   &points[2 * SPHERE_SIDES / 3].at);
    return close_cover(cover);
}

static const gbx_mesh_header *mesh_of(const gbx_actor_slot *owner, bool *enabled)
{
    gbx_component_slot *slot = gbx_component_on(owner, &gbx_mesh_type);
    const gbx_mesh *instance = slot ? gbx_component_fields(slot) : NULL;
    *enabled = !instance || instance->enabled;
    return instance ? gbx_entry(instance->model.id, GBX_ENTRY_MESH) : NULL;
}

static bool add_occluder(gbx_actor_slot *owner, const gbx_occluder *occluder)
{
    bool enabled;
    const gbx_mesh_header *mesh = mesh_of(owner, &enabled);
    if (!enabled || occluder->shape >= GBX_OCCLUDER_NONE) return true;
    if (occluder->shape == GBX_OCCLUDER_HULL) return add_hull(owner, mesh, true);

    gbx_vec3 center = occluder->center, half = GBX_VEC3(0.5, 0.5, 0.5), size = occluder->size;
    if (mesh && mesh->edges_at) {
        const gbx_mesh_edges *edges = gbx_at(mesh, mesh->edges_at);
        center = gbx_vec3_add(center, edges->center);
        half = edges->half_size;
    }
    if (occluder->shape == GBX_OCCLUDER_SPHERE)
        return add_sphere(owner, center,
                          occluder->radius ? occluder->radius
                                           : gbx_min(half.x, gbx_min(half.y, half.z)));
    return add_box(owner, center,
                   (gbx_vec3){size.x ? size.x / 2 : half.x, size.y ? size.y / 2 : half.y,
                              size.z ? size.z / 2 : half.z});
}

void gbx_gather_occluders(void)
{
    gbx_covers_end = gbx_covers;
    next_plane = planes;
    points = all_points;
    GBX_EACH (gbx_occluder, occluder)
        if (gbx_component_is_active(occluder) &&
            !add_occluder(gbx_component_owner(occluder), occluder))
            gbx_vector_counters.occluders_missing++;
    GBX_EACH (gbx_wireframe, wireframe) {
        gbx_actor_slot *owner = gbx_component_owner(wireframe);
        bool enabled;
        const gbx_mesh_header *mesh = mesh_of(owner, &enabled);
        if (mesh && enabled && wireframe->enabled && gbx_component_is_active(wireframe) &&
            !gbx_component_on(owner, &gbx_occluder_type) && !add_hull(owner, mesh, false))
            gbx_vector_counters.occluders_missing++;
    }
}

/* A sphere is an ellipsoid in line space. */
static bool is_inside(const gbx_cover *cover, gbx_vec3 center, gbx_vec3 radii)
{
    for (const gbx_cut_plane *plane = cover->planes; plane != cover->end; plane++) {
        int32_t height = gbx_plane_height(plane, center);
        if (height <= 0) return false;
        gbx_vec3 reach = gbx_plane_products(plane, radii);
        if ((int64_t)height * height <=
            (int64_t)reach.x * reach.x + (int64_t)reach.y * reach.y + (int64_t)reach.z * reach.z)
            return false;
    }
    return true;
}

bool gbx_is_occluded(const gbx_object *object)
{
    if (gbx_covers_end == gbx_covers || !gbx_fits_line_space(object)) return false;
    const int32_t unit = gbx_line_units(object);
    gbx_line_point center;
    gbx_project_line_point(&center, object->translation.x * unit, object->translation.y * unit,
                           object->translation.z * unit);
    const uint32_t query = gbx_box_query(gbx_box_of_point(&center));
    const gbx_fixed radius = gbx_mul(object->mesh->radius, object->size);
    const int32_t nearest = object->nearest * unit;
    for (const gbx_cover *cover = gbx_covers; cover != gbx_covers_end; cover++)
        if (gbx_box_meets(query, cover->box) && cover->nearest < nearest &&
            cover->owner != object->actor &&
            is_inside(cover, center.at, gbx_to_line_space((gbx_vec3){radius, radius, radius})))
            return true;
    return false;
}
