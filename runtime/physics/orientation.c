/* A body's rotation is a quaternion with 30 bits, so that the slowest turns still add up. */
#include "runtime/physics/rigid.h"

enum { X, Y, Z, W, ONE = 1 << 30 };

/* Newton's steps towards a length of one. A product of two parts has 28 bits. */
static void normalize(int32_t *q)
{
    for (int pass = 0; pass < 4; pass++) {
        int32_t excess = -(ONE >> 2);
        for (int i = 0; i < 4; i++) excess += gbx_multiply_high(q[i], q[i]);
        if (gbx_abs(excess) < 1 << 10) return;
        for (int i = 0; i < 4; i++) q[i] -= gbx_multiply_high(q[i], excess * 8);
    }
}

void gbx_orientation_from_basis(int32_t orientation[4], const gbx_basis *basis)
{
    const int16_t(*m)[3] = basis->m;
    const int32_t one = GBX_BASIS_ONE;
    /* Each row is the quaternion times four of one of its parts; the longest is the most precise.
     */
    const int32_t rows[4][4] = {{one + m[0][0] - m[1][1] - m[2][2], m[0][1] + m[1][0],
                                 m[0][2] + m[2][0], m[2][1] - m[1][2]},
                                {m[0][1] + m[1][0], one - m[0][0] + m[1][1] - m[2][2],
                                 m[1][2] + m[2][1], m[0][2] - m[2][0]},
                                {m[0][2] + m[2][0], m[1][2] + m[2][1],
                                 one - m[0][0] - m[1][1] + m[2][2], m[1][0] - m[0][1]},
                                {m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1],
                                 one + m[0][0] + m[1][1] + m[2][2]}};
    int best = 0;
    for (int i = 1; i < 4; i++)
        if (rows[i][i] > rows[best][best]) best = i;
    int32_t factor = ONE / (2 * gbx_quick_root((uint32_t)rows[best][best] << GBX_BASIS_BITS));
    for (int i = 0; i < 4; i++) orientation[i] = rows[best][i] * factor;
    normalize(orientation);
}

GBX_INLINE int16_t twice(int32_t product)
{
    return (int16_t)gbx_round_shift(product, 28 - 1 - GBX_BASIS_BITS);
}

GBX_INLINE void to_basis(gbx_basis *basis, const int32_t *q)
{
    int32_t x = q[X], y = q[Y], z = q[Z], w = q[W], half = ONE >> 3;
    int32_t xx = gbx_multiply_high(x, x), yy = gbx_multiply_high(y, y),
            zz = gbx_multiply_high(z, z);
    basis->m[0][0] = twice(half - yy - zz);
    basis->m[1][1] = twice(half - xx - zz);
    basis->m[2][2] = twice(half - xx - yy);
    int32_t xy = gbx_multiply_high(x, y), zw = gbx_multiply_high(z, w);
    basis->m[0][1] = twice(xy - zw);
    basis->m[1][0] = twice(xy + zw);
    int32_t xz = gbx_multiply_high(x, z), yw = gbx_multiply_high(y, w);
    basis->m[0][2] = twice(xz + yw);
    basis->m[2][0] = twice(xz - yw);
    int32_t yz = gbx_multiply_high(y, z), xw = gbx_multiply_high(x, w);
    basis->m[1][2] = twice(yz - xw);
    basis->m[2][1] = twice(yz + xw);
}

void gbx_orientation_turn(int32_t orientation[4], gbx_basis *basis, const gbx_vec3 *turn)
{
    /* Half the angle, with 32 bits after the point. Beyond this a step's turn would overflow. */
    gbx_vec3 half = gbx_shifted_up(gbx_within(*turn, GBX_FINE(0.99)), 31 - GBX_FINE_BITS);
    int32_t x = orientation[X], y = orientation[Y], z = orientation[Z], w = orientation[W];
    orientation[X] = x + gbx_multiply_high(half.x, w) + gbx_multiply_high(half.y, z) -
                     gbx_multiply_high(half.z, y);
    orientation[Y] = y + gbx_multiply_high(half.y, w) + gbx_multiply_high(half.z, x) -
                     gbx_multiply_high(half.x, z);
    orientation[Z] = z + gbx_multiply_high(half.z, w) + gbx_multiply_high(half.x, y) -
                     gbx_multiply_high(half.y, x);
    orientation[W] = w - gbx_multiply_high(half.x, x) - gbx_multiply_high(half.y, y) -
                     gbx_multiply_high(half.z, z);
    normalize(orientation);
    to_basis(basis, orientation);
}
