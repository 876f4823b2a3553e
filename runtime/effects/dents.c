/* The pool holds the dented actors' copies end to end, and closes up when one goes. */
#include "formats/hash.h"
#include "runtime/core/system.h"
#include "runtime/effects/damage.h"
#include "runtime/render/mesh/object_hooks.h"

typedef struct {
    gbx_actor actor;
    const gbx_mesh_header *shared;
    uint32_t bytes; /* with this record */
    gbx_mesh_header mesh;
} dented;

static uint8_t *pool, *pool_end, *first_free;

#define EACH_DENTED(each)                                              \
    for (dented *each = (dented *)pool; (uint8_t *)each != first_free; \
         each = (dented *)((uint8_t *)each + each->bytes))

/* In a mesh's steps. */
typedef struct {
    gbx_vec3 center, radii, push;
    int32_t limit;
} blow;

static dented *find(gbx_actor actor, const gbx_mesh_header *shared)
{
    EACH_DENTED (each)
        if (gbx_same_actor(each->actor, actor) && each->shared == shared) return each;
    return NULL;
}

static void release(dented *record)
{
    const uint8_t *next = (uint8_t *)record + record->bytes;
    const size_t rest = (size_t)(first_free - next);
    first_free -= record->bytes;
    __builtin_memmove(record, next, rest);
}

static void release_the_stale(void)
{
    for (dented *each = (dented *)pool; (uint8_t *)each != first_free;) {
        if (gbx_mesh_of(each->actor) == each->shared)
            each = (dented *)((uint8_t *)each + each->bytes);
        else
            release(each);
    }
    gbx_damage_counters.dent_bytes = (uint32_t)(first_free - pool);
}

static dented *make_copy(gbx_actor actor, const gbx_mesh_header *shared)
{
    release_the_stale();
    uint32_t bytes =
        (uint32_t)gbx_arena_aligned(offsetof(dented, mesh) + gbx_dent_copy_bytes(shared));
    if (bytes > (size_t)(pool_end - first_free)) return NULL;
    dented *record = (dented *)first_free;
    first_free += bytes;
    *record = (dented){actor, shared, bytes, {.radius = 0}};
    gbx_make_dent_copy(&record->mesh, shared);
    return record;
}

/* From GBX_ONE at the blow's centre to zero at its edge. */
static gbx_fixed share_at(const blow *hit, gbx_vec3 vertex)
{
    gbx_vec3 offset = gbx_vec3_subtract(vertex, hit->center);
    if (gbx_abs(offset.x) >= hit->radii.x || gbx_abs(offset.y) >= hit->radii.y ||
        gbx_abs(offset.z) >= hit->radii.z)
        return 0;
    gbx_vec3 part = {gbx_div(offset.x, hit->radii.x), gbx_div(offset.y, hit->radii.y),
                     gbx_div(offset.z, hit->radii.z)};
    return gbx_max(GBX_ONE - gbx_vec3_dot(part, part), 0);
}

static bool reaches_chunk(const blow *hit, const gbx_mesh_header *mesh, const gbx_mesh_chunk *chunk)
{
    enum { STEP = 1 << GBX_CHUNK_BOUNDS_SHIFT };
    const uint32_t xy = chunk->center_xy, z = chunk->center_and_half_z, half = chunk->half_xy;
    if (gbx_abs((int16_t)xy * STEP - hit->center.x) > (int16_t)half * STEP + hit->radii.x ||
        gbx_abs((int16_t)(xy >> 16) * STEP - hit->center.y) >
            (int16_t)(half >> 16) * STEP + hit->radii.y ||
        gbx_abs((int16_t)z * STEP - hit->center.z) > (int16_t)(z >> 16) * STEP + hit->radii.z)
        return false;
    for (uint32_t i = 0; i < chunk->vertex_count; i++)
        if (share_at(hit, gbx_chunk_vertex(mesh, chunk, i))) return true;
    return false;
}

/* Returns how far it now is from where it began. */
static int32_t push_part(gbx_mesh_header *copy, const gbx_mesh_header *shared, uint32_t at,
                         int32_t push, int32_t limit)
{
    int16_t *part = (int16_t *)gbx_at(copy, at);
    const int32_t original = *(const int16_t *)gbx_at(shared, at);
    *part = (int16_t)gbx_clamp(*part + push, gbx_max(original - limit, -INT16_MAX),
                               gbx_min(original + limit, INT16_MAX));
    return gbx_abs(*part - original);
}

/* Culling and splitting rely on a chunk's bounds and on its longest edges. */
static void allow_for(gbx_mesh_header *copy, const gbx_mesh_header *shared, uint32_t number,
                      int32_t strayed)
{
    const gbx_mesh_chunk *chunk = gbx_chunk_at(shared, number);
    gbx_mesh_chunk *own = (gbx_mesh_chunk *)gbx_chunk_at(copy, number);
    const uint32_t more = (uint32_t)(strayed >> GBX_CHUNK_BOUNDS_SHIFT) + 1;
    if (chunk->longest_edge + more <= own->longest_edge) return;
    const uint16_t growth = (uint16_t)(chunk->longest_edge + more - own->longest_edge);
    gbx_mesh_batch *batches = (gbx_mesh_batch *)gbx_at(copy, own->batches_at);
    for (uint32_t i = 0; i < own->batch_count; i++) batches[i].longest_edge += growth;
    own->longest_edge += growth;
    copy->longest_edge = (uint16_t)gbx_max(copy->longest_edge, own->longest_edge);
    own->half_xy += gbx_pack_xy(growth, growth);
    own->center_and_half_z += gbx_pack_xy(0, growth);
}

static void dent_chunk(const blow *hit, dented *record, uint32_t number)
{
    gbx_mesh_header *copy = &record->mesh;
    const gbx_mesh_header *shared = record->shared;
    const gbx_mesh_chunk *chunk = gbx_chunk_at(copy, number);
    int32_t strayed = 0;
    for (uint32_t i = 0; i < chunk->vertex_count; i++) {
        gbx_fixed share = share_at(hit, gbx_chunk_vertex(copy, chunk, i));
        if (!share) continue;
        const gbx_vec3 push = gbx_vec3_scale(hit->push, share);
        const uint32_t xy_at = gbx_vertex_xy_at(chunk, i);
        strayed = gbx_max(
            strayed, push_part(copy, shared, xy_at, push.x, hit->limit) +
                         push_part(copy, shared, xy_at + 2, push.y, hit->limit) +
                         push_part(copy, shared, gbx_vertex_z_at(chunk, i), push.z, hit->limit));
    }
    allow_for(copy, shared, number, strayed);
    gbx_renew_normals(copy, shared, number);
}

static gbx_vec3 in_steps(const gbx_mesh_header *mesh, gbx_fixed x, gbx_fixed y, gbx_fixed z)
{
    return (gbx_vec3){gbx_to_steps(mesh, x), gbx_to_steps(mesh, y), gbx_to_steps(mesh, z)};
}

static blow make_blow(const gbx_mesh_header *mesh, const gbx_transform *world, gbx_vec3 point,
                      gbx_vec3 push, gbx_fixed radius)
{
    const gbx_vec3 lengths = gbx_axis_lengths(world);
    push = gbx_local_offset(world, push);
    return (blow){
        gbx_point_to_grid(mesh, gbx_local_offset(world, gbx_vec3_subtract(point, world->position))),
        in_steps(mesh, gbx_div(radius, lengths.x), gbx_div(radius, lengths.y),
                 gbx_div(radius, lengths.z)),
        in_steps(mesh, push.x, push.y, push.z), gbx_to_steps(mesh, mesh->radius) / 4};
}

bool gbx_dent(gbx_actor actor, gbx_vec3 point, gbx_vec3 push, gbx_fixed radius)
{
    GBX_ASSERT_SIMULATING();
    const gbx_mesh_header *shared = gbx_mesh_of(actor);
    if (!shared) return false;
    const blow hit =
        make_blow(shared, gbx_actor_world(gbx_actor_slot_of(actor)), point, push, radius);
    dented *record = find(actor, shared);
    bool landed = false, refused = shared->skeleton_at;
    for (uint32_t i = 0; i < shared->chunk_count && !refused; i++) {
        const gbx_mesh_header *mesh = record ? &record->mesh : shared;
        if (!reaches_chunk(&hit, mesh, gbx_chunk_at(mesh, i))) continue;
        if (!record) record = make_copy(actor, shared);
        if (record) dent_chunk(&hit, record, i);
        landed = record;
        refused = !record;
    }
    gbx_damage_counters.dents += landed;
    gbx_damage_counters.dents_refused += refused;
    gbx_damage_counters.dents_missed += !landed && !refused;
    /* A face moves with any of its corners. */
    if (landed && gbx_after_dent) gbx_after_dent(actor, point, gbx_min(radius, INT32_MAX / 2) * 2);
    return landed;
}

bool gbx_is_dented(gbx_actor actor)
{
    return find(actor, gbx_mesh_of(actor)) != NULL;
}

void gbx_undent(gbx_actor actor)
{
    GBX_ASSERT_SIMULATING();
    dented *record = find(actor, gbx_mesh_of(actor));
    if (!record) return;
    release(record);
    if (gbx_after_dent) gbx_after_dent(actor, (gbx_vec3){0}, INT32_MAX);
}

static const gbx_mesh_header *shape_of(const gbx_actor_slot *actor, const gbx_mesh_header *mesh)
{
    const dented *record = find(actor->handle, mesh);
    return record ? &record->mesh : mesh;
}

static bool use_copy(gbx_object *object)
{
    const gbx_mesh_header *own = shape_of(object->actor, object->mesh);
    /* Its edges may have grown. */
    if (own != object->mesh) object->needs.checks = GBX_CHECK_PLACE;
    object->mesh = own;
    object->job.chunk = gbx_chunk_at(own, 0);
    return true;
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    const size_t bytes = settings->damage.dent_kib * 1024U;
    pool = first_free = gbx_arena_take(arena, bytes);
    pool_end = pool + bytes;
    gbx_shape_of = shape_of;
    gbx_hook_objects(GBX_OBJECT_DENT, use_copy);
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)arena, (void)scene;
    first_free = pool;
}

/* Scripts can tell who is dented. */
static uint32_t hash(uint32_t so_far)
{
    EACH_DENTED (each) so_far = gbx_hash_word(so_far, each->actor.index);
    return so_far;
}

const gbx_system gbx_dents_system = {.name = "dents",
                                     .start = start,
                                     .enter_scene = enter_scene,
                                     .tick = {[GBX_PHASE_FINISH] = release_the_stale},
                                     .hash = hash};
