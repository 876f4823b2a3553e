#include "runtime/effects/marks.h"

#include "formats/hash.h"
#include "runtime/collision/geometry.h"
#include "runtime/core/system.h"
#include "runtime/render/mesh/object_hooks.h"

_Static_assert(sizeof(gbx_surface_mark) <= GBX_BYTES_PER_MARK, "the build's RAM check must know");

gbx_surface_mark *gbx_marks, *gbx_marks_end;
static uint32_t capacity, made;

#define EACH_MARK(mark) for (gbx_surface_mark *mark = gbx_marks; mark != gbx_marks_end; mark++)

/* `z` is the axis that the mark faces most nearly along. */
static gbx_vec3 with_axis_last(gbx_vec3 point, int axis)
{
    return axis == 0   ? (gbx_vec3){point.y, point.z, point.x}
           : axis == 1 ? (gbx_vec3){point.z, point.x, point.y}
                       : point;
}

/* How far along z the triangle lies from the origin, if that is nearer than `nearest`. */
static int32_t nearer_triangle(gbx_vec3 a, gbx_vec3 b, gbx_vec3 c, int32_t nearest)
{
    int64_t at_a = gbx_turning(b.x, b.y, c.x, c.y), at_b = gbx_turning(c.x, c.y, a.x, a.y),
            at_c = gbx_turning(a.x, a.y, b.x, b.y), whole = at_a + at_b + at_c;
    if (whole == 0 || ((at_a < 0 || at_b < 0 || at_c < 0) && (at_a > 0 || at_b > 0 || at_c > 0)))
        return nearest;
    int32_t z = (int32_t)((at_a * a.z + at_b * b.z + at_c * c.z) / whole);
    return gbx_abs(z) < gbx_abs(nearest) ? z : nearest;
}

static int32_t nearer_in_chunk(const gbx_mesh_header *mesh, const gbx_mesh_chunk *chunk,
                               gbx_vec3 origin, int axis, int32_t nearest)
{
    gbx_vec3 points[GBX_CHUNK_MAX_VERTICES];
    for (uint32_t i = 0; i < chunk->vertex_count; i++)
        points[i] =
            with_axis_last(gbx_vec3_subtract(gbx_chunk_vertex(mesh, chunk, i), origin), axis);
    GBX_EACH_FACE (mesh, chunk, face) {
        const gbx_vec3 *a = &points[face.vertices[0]], *b = &points[face.vertices[1]],
                       *c = &points[face.vertices[2]], *d = &points[face.vertices[3]];
        if ((a->x & b->x & c->x & d->x) < 0 || (-a->x & -b->x & -c->x & -d->x) < 0 ||
            (a->y & b->y & c->y & d->y) < 0 || (-a->y & -b->y & -c->y & -d->y) < 0)
            continue;
        nearest = nearer_triangle(*a, *b, *d, nearer_triangle(*b, *c, *d, nearest));
    }
    return nearest;
}

/* A collider knows nothing of dents, so a point on it may hang over the surface. */
static void settle(gbx_surface_mark *mark, const gbx_mesh_header *mesh)
{
    const gbx_vec3 normal = gbx_normal_of_diagonals(mark->up, mark->across),
                   origin = gbx_point_to_grid(mesh, mark->center);
    const int32_t too_far = gbx_to_steps(mesh, mesh->radius) / 2;
    const int axis = gbx_largest_axis(normal);
    if (gbx_vec3_length(origin) > 4 * too_far) return;
    int32_t nearest = too_far;
    GBX_EACH_CHUNK (mesh, chunk) nearest = nearer_in_chunk(mesh, chunk, origin, axis, nearest);
    if (nearest == too_far) return;
    *(axis == 0   ? &mark->center.x
      : axis == 1 ? &mark->center.y
                  : &mark->center.z) += gbx_from_steps(mesh, nearest);
}

static const gbx_mesh_header *drawn_mesh(gbx_actor actor)
{
    const gbx_mesh_header *mesh = gbx_mesh_of(actor);
    return mesh && gbx_shape_of ? gbx_shape_of(gbx_actor_slot_of(actor), mesh) : mesh;
}

static void settle_all_on(gbx_actor actor, gbx_vec3 point, gbx_fixed reach)
{
    EACH_MARK (mark) {
        if (!gbx_same_actor(mark->actor, actor)) continue;
        gbx_vec3 place = gbx_to_world(actor, mark->center);
        if (gbx_vec3_distance(place, point) < reach) settle(mark, drawn_mesh(actor));
    }
}

/* Those on `actor` go, and those whose actor has gone. */
void gbx_clear_marks(gbx_actor actor)
{
    GBX_ASSERT_SIMULATING();
    gbx_surface_mark *kept = gbx_marks;
    EACH_MARK (mark) {
        if (!gbx_actor_slot_of(mark->actor) || gbx_same_actor(mark->actor, actor)) continue;
        if (kept != mark) *kept = *mark;
        kept++;
    }
    gbx_marks_end = kept;
}

static gbx_surface_mark *make_room(void)
{
    gbx_clear_marks(GBX_NO_ACTOR);
    if (gbx_marks_end != gbx_marks + capacity) return gbx_marks_end++;
    gbx_damage_counters.marks_replaced++;
    __builtin_memmove(gbx_marks, gbx_marks + 1, (capacity - 1) * sizeof *gbx_marks);
    return gbx_marks_end - 1;
}

bool gbx_mark(gbx_actor actor, gbx_vec3 point, gbx_vec3 normal, gbx_mark_style style)
{
    gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    if (!slot || slot->root != GBX_ROOT_3D || !capacity) return false;
    const gbx_transform *world = gbx_actor_world(slot);
    const gbx_fixed radius = style.radius ? style.radius : GBX_FX(0.08),
                    turn = (gbx_fixed)(made++ * 137 % 360) * GBX_ONE;
    normal = gbx_vec3_normalize(normal);
    const gbx_vec3 level = gbx_vec3_normalize(gbx_vec3_cross(
                       gbx_abs(normal.y) < GBX_FX(0.9) ? GBX_VEC3(0, 1, 0) : GBX_VEC3(1, 0, 0),
                       normal)),
                   across =
                       gbx_vec3_add(gbx_vec3_scale(level, gbx_cos(turn)),
                                    gbx_vec3_scale(gbx_vec3_cross(normal, level), gbx_sin(turn)));
    gbx_surface_mark *mark = make_room();
    *mark = (gbx_surface_mark){
        actor,
        gbx_local_offset(world, gbx_vec3_subtract(point, world->position)),
        gbx_local_offset(world, gbx_vec3_scale(across, radius)),
        gbx_local_offset(world, gbx_vec3_scale(gbx_vec3_cross(normal, across), radius)),
        gbx_color_word(style.color),
        style.shape};
    if (drawn_mesh(actor) != gbx_mesh_of(actor)) settle(mark, drawn_mesh(actor));
    return true;
}

uint32_t gbx_mark_count(gbx_actor actor)
{
    uint32_t count = 0;
    EACH_MARK (mark) count += gbx_same_actor(mark->actor, actor);
    return gbx_alive(actor) ? count : 0;
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    capacity = settings->damage.marks;
    gbx_marks = gbx_marks_end = GBX_ARENA_ARRAY(arena, gbx_surface_mark, capacity);
    gbx_after_dent = settle_all_on;
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)arena, (void)scene;
    gbx_marks_end = gbx_marks;
    made = 0;
}

/* Scripts can count them. */
static uint32_t hash(uint32_t so_far)
{
    EACH_MARK (mark) so_far = gbx_hash_word(so_far, mark->actor.index);
    return so_far;
}

const gbx_system gbx_marks_system = {.name = "marks",
                                     .stage = GBX_STAGE_LATE,
                                     .start = start,
                                     .enter_scene = enter_scene,
                                     .draw = gbx_draw_marks,
                                     .in_each_view = true,
                                     .hash = hash};
