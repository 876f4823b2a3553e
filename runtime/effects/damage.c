#include "runtime/effects/damage.h"

#include "runtime/collision/geometry.h"
#include "runtime/core/bank.h"
#include "runtime/core/scalar.h"
#include "runtime/core/system.h"

gbx_damage_stats gbx_damage_counters;
void (*gbx_after_dent)(gbx_actor actor, gbx_vec3 point, gbx_fixed reach);

const gbx_system gbx_damage_system = {.name = "damage",
                                      .counters = &gbx_damage_counters,
                                      .counter_names = GBX_DAMAGE_COUNTERS(GBX_COUNTER_NAME)};

const gbx_mesh_header *gbx_mesh_of(gbx_actor actor)
{
    const gbx_mesh *instance = gbx_get(actor, gbx_mesh);
    return instance ? gbx_unpaged_entry(instance->model.id, GBX_ENTRY_MESH) : NULL;
}

static gbx_fixed axis_length(const gbx_transform *transform, int axis)
{
    if (!transform->flags) return transform->size;
    return gbx_multiply_shift(gbx_vec3_length(gbx_basis_axis(&transform->basis, axis)),
                              transform->size, GBX_BASIS_BITS);
}

gbx_vec3 gbx_axis_lengths(const gbx_transform *transform)
{
    return (gbx_vec3){axis_length(transform, 0), axis_length(transform, 1),
                      axis_length(transform, 2)};
}

static gbx_fixed along_axis(const gbx_transform *transform, int axis, gbx_vec3 offset)
{
    gbx_vec3 direction = gbx_basis_axis(&transform->basis, axis);
    return gbx_div(gbx_div(gbx_vec3_dot(direction, offset), gbx_vec3_length(direction)),
                   axis_length(transform, axis));
}

gbx_vec3 gbx_local_offset(const gbx_transform *transform, gbx_vec3 offset)
{
    return (gbx_vec3){along_axis(transform, 0, offset), along_axis(transform, 1, offset),
                      along_axis(transform, 2, offset)};
}

int32_t gbx_to_steps(const gbx_mesh_header *mesh, gbx_fixed metres)
{
    enum { MOST = 1 << 24 };
    int64_t steps = (int64_t)metres * (1 << mesh->grid_bits) >> GBX_FIXED_BITS;
    return gbx_clamp(gbx_saturate(steps), -MOST, MOST);
}

gbx_fixed gbx_from_steps(const gbx_mesh_header *mesh, int32_t steps)
{
    int excess = mesh->grid_bits - GBX_FIXED_BITS;
    return excess > 0 ? gbx_round_shift(steps, excess) : steps * (1 << -excess);
}

gbx_vec3 gbx_point_to_grid(const gbx_mesh_header *mesh, gbx_vec3 point)
{
    return (gbx_vec3){gbx_to_steps(mesh, point.x - mesh->center[0]),
                      gbx_to_steps(mesh, point.y - mesh->center[1]),
                      gbx_to_steps(mesh, point.z - mesh->center[2])};
}

gbx_vec3 gbx_point_from_grid(const gbx_mesh_header *mesh, gbx_vec3 steps)
{
    return (gbx_vec3){mesh->center[0] + gbx_from_steps(mesh, steps.x),
                      mesh->center[1] + gbx_from_steps(mesh, steps.y),
                      mesh->center[2] + gbx_from_steps(mesh, steps.z)};
}

gbx_vec3 gbx_quick_normal(int32_t x, int32_t y, int32_t z)
{
    gbx_vec3 unit;
    gbx_unit_of(&unit, x, y, z);
    return gbx_shifted_down(unit, GBX_UNIT_BITS - GBX_FIXED_BITS);
}

GBX_INLINE gbx_vec3 within_14_bits(gbx_vec3 vector)
{
    uint32_t bits = (uint32_t)(gbx_abs(vector.x) | gbx_abs(vector.y) | gbx_abs(vector.z));
    int excess = 32 - 14 - gbx_leading_zeros(bits | 1 << 13);
    return (gbx_vec3){vector.x >> excess, vector.y >> excess, vector.z >> excess};
}

gbx_vec3 gbx_normal_of_diagonals(gbx_vec3 first, gbx_vec3 second)
{
    gbx_vec3 a = within_14_bits(second), b = within_14_bits(first);
    return gbx_quick_normal(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
