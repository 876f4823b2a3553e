/* Picks each view's mask of hidden meshes, while all that it was worked out from still holds. */
#include "formats/visibility.h"

#include "runtime/core/bank.h"
#include "runtime/core/system.h"
#include "runtime/render/mesh/object_hooks.h"
#include "runtime/world/components.h"

#define VISIBILITY_COUNTERS(COUNTER) \
    COUNTER(meshes_hidden)           \
    COUNTER(views_unmasked) /* as a wall has changed, or the camera does not suit the masks */

static struct {
    VISIBILITY_COUNTERS(GBX_COUNTER_MEMBER_)
} counters;

static const gbx_visibility_header *grid;
static const uint16_t *wall_actors;
static const uint32_t *mask;
static gbx_model *wall_models;

/* A scene's actors take the first slots in order, and whatever reuses a slot is younger. */
static const gbx_mesh *mesh_of_wall(uint32_t place)
{
    const gbx_actor_slot *actor = &gbx_actors.slots[place];
    gbx_component_slot *slot =
        actor->order == place ? gbx_component_on(actor, &gbx_mesh_type) : NULL;
    return slot ? gbx_component_fields(slot) : NULL;
}

static bool is_hidden(const gbx_actor_slot *actor)
{
    const uint32_t place = actor->order;
    return place < grid->actor_count && mask[place / 32] >> place % 32 & 1 &&
           actor->flags & GBX_ACTOR_STATIC;
}

static bool walls_stand(void)
{
    const uint32_t wanted = GBX_ACTOR_ACTIVE | GBX_ACTOR_STATIC;
    for (uint32_t i = 0; i < grid->wall_count; i++) {
        if ((gbx_actors.slots[wall_actors[i]].flags & wanted) != wanted) return false;
        const gbx_mesh *mesh = mesh_of_wall(wall_actors[i]);
        if (!mesh || !mesh->enabled || mesh->blend || mesh->sort_bias ||
            mesh->model.id != wall_models[i].id)
            return false;
    }
    return true;
}

static bool suits_masks(const gbx_view *view)
{
    const gbx_fixed deepest_near = gbx_multiply_shift(
        gbx_multiply_shift(GBX_VISIBILITY_CLEARANCE, view->x.half_angle.cosine, GBX_SINE_BITS),
        view->y.half_angle.cosine, GBX_SINE_BITS);
    return view->near <= deepest_near && gbx_min(view->x.focal_length, view->y.focal_length) >>
                                             GBX_STRETCH_BITS >= GBX_VISIBILITY_FOCAL_LENGTH;
}

/* Zero hides nothing. */
static uint32_t mask_at(gbx_vec3 eye)
{
    const int32_t parts[] = {eye.x, eye.y, eye.z};
    uint32_t cell = 0;
    for (int axis = 2; axis >= 0; axis--) {
        const uint32_t along =
            (uint32_t)(parts[axis] - grid->origin[axis]) >> grid->cell_bits[axis];
        if (along >= grid->counts[axis]) return 0;
        cell = cell * grid->counts[axis] + along;
    }
    return ((const uint16_t *)gbx_at(grid, grid->cells_at))[cell];
}

static void draw(void)
{
    gbx_is_hidden = NULL;
    const gbx_view *view = grid ? gbx_current_view() : NULL;
    const uint32_t number = view ? mask_at(view->position) : 0;
    if (!number) return;
    if (!suits_masks(view) || !walls_stand()) {
        counters.views_unmasked++;
        return;
    }
    mask = (const uint32_t *)gbx_at(grid, grid->masks_at) + number * grid->mask_words;
    gbx_is_hidden = is_hidden;
    for (uint32_t i = 0; i < grid->mask_words; i++)
        for (uint32_t bits = mask[i]; bits; bits &= bits - 1) counters.meshes_hidden++;
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    gbx_is_hidden = NULL;
    grid = scene->visibility_at ? gbx_at(scene, scene->visibility_at) : NULL;
    if (!grid) return;
    wall_actors = gbx_at(grid, grid->walls_at);
    wall_models = GBX_ARENA_ARRAY(arena, gbx_model, grid->wall_count);
    for (uint32_t i = 0; i < grid->wall_count; i++)
        wall_models[i] = mesh_of_wall(wall_actors[i])->model;
}

/* The build lists it before streaming, which need not wait for what is hidden. */
const gbx_system gbx_visibility_system = {
    .name = "visibility",
    .stage = GBX_STAGE_RESOURCES,
    .enter_scene = enter_scene,
    .draw = draw,
    .in_each_view = true,
    .counters = &counters,
    .counter_names = VISIBILITY_COUNTERS(GBX_COUNTER_NAME),
};
