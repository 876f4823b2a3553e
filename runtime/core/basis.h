/* A basis is a 3×3 matrix that lengthens no vector: a rotation, perhaps squashed or mirrored. It
 * is laid out as the GTE loads it, with two more bits of precision than Q12. */
#pragma once

#include <greybox/math.h>

enum { GBX_BASIS_BITS = 14, GBX_BASIS_ONE = 1 << GBX_BASIS_BITS };

typedef union {
    int16_t m[3][3]; /* [row][column] */
    uint32_t words[5];
} gbx_basis;

#define GBX_BASIS_IDENTITY \
    ((gbx_basis){.words = {GBX_BASIS_ONE, 0, GBX_BASIS_ONE, 0, GBX_BASIS_ONE}})

/** Takes its angles in registers, where a struct would go through RAM. */
void gbx_basis_from_angles(gbx_basis *basis, gbx_fixed x, gbx_fixed y, gbx_fixed z);

static inline void gbx_basis_from_euler(gbx_basis *basis, gbx_vec3 degrees)
{
    gbx_basis_from_angles(basis, degrees.x, degrees.y, degrees.z);
}

void gbx_basis_transpose(gbx_basis *result, const gbx_basis *basis);

/** Where the basis takes a unit axis, with GBX_BASIS_BITS after the point. */
static inline gbx_vec3 gbx_basis_axis(const gbx_basis *basis, int axis)
{
    return (gbx_vec3){basis->m[0][axis], basis->m[1][axis], basis->m[2][axis]};
}

/** As an actor's rotation. */
gbx_vec3 gbx_basis_to_degrees(const gbx_basis *rotation);

/** The rotation that has the same +Z, and the nearest +Y. */
void gbx_basis_straighten(gbx_basis *result, const gbx_basis *basis);

/* The console does these two on the GTE (psx/basis_gte.c), and overwrites its rotation matrix. The
 * desktop's twins (basis_portable.c) give the same bits. */

/** Applies `b`, then `a`. `result` may be either of them. */
void gbx_basis_multiply(gbx_basis *result, const gbx_basis *a, const gbx_basis *b);

/** The vector's parts lie within ±2^30. */
gbx_vec3 gbx_basis_apply(const gbx_basis *basis, gbx_vec3 vector);
