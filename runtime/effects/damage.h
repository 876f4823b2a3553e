/* What dents, marks and debris share. */
#pragma once

#include <greybox/damage.h>
#include <greybox/mesh.h>

#include "formats/mesh_reading.h"
#include "runtime/world/components.h"

typedef struct {
    GBX_DAMAGE_COUNTERS(GBX_COUNTER_MEMBER_)
} gbx_damage_stats;

extern gbx_damage_stats gbx_damage_counters;

/** Set where marks are linked. The actor's surface has moved within `reach` of `point`. */
extern void (*gbx_after_dent)(gbx_actor actor, gbx_vec3 point, gbx_fixed reach);

/** The shared mesh that the actor shows, or NULL. */
const gbx_mesh_header *gbx_mesh_of(gbx_actor actor);

/** How long each of the transform's axes is in the world. */
gbx_vec3 gbx_axis_lengths(const gbx_transform *transform);

/** An offset in the world, in the transform's own space. It takes no account of shear. */
gbx_vec3 gbx_local_offset(const gbx_transform *transform, gbx_vec3 offset);

/** Between metres and a mesh's steps. Lengths beyond 2^24 steps are cut short. */
int32_t gbx_to_steps(const gbx_mesh_header *mesh, gbx_fixed metres);
gbx_fixed gbx_from_steps(const gbx_mesh_header *mesh, int32_t steps);

/** Between the actor's space and its mesh's grid. */
gbx_vec3 gbx_point_to_grid(const gbx_mesh_header *mesh, gbx_vec3 point);
gbx_vec3 gbx_point_from_grid(const gbx_mesh_header *mesh, gbx_vec3 steps);

/** gbx_vec3_normalize, less exact and several times as fast. */
gbx_vec3 gbx_quick_normal(int32_t x, int32_t y, int32_t z);

/** The unit normal of a clockwise face with these diagonals: first to third, and second to last. */
gbx_vec3 gbx_normal_of_diagonals(gbx_vec3 first, gbx_vec3 second);

/* dent_copy.c */

/** A copy has spare shades for its flat faces, as far as its chunks have room, so that dents show.
 */
uint32_t gbx_dent_copy_bytes(const gbx_mesh_header *mesh);
void gbx_make_dent_copy(gbx_mesh_header *copy, const gbx_mesh_header *mesh);

/** Turns the normals of a copy's chunk as far as its faces have turned. */
void gbx_renew_normals(gbx_mesh_header *copy, const gbx_mesh_header *mesh, uint32_t chunk);
