#include "runtime/core/basis.h"

#include "runtime/core/sine.h"

/* From the product of two sines to a basis entry. */
static int16_t entry(int32_t product)
{
    return (int16_t)gbx_round_shift(product, 2 * GBX_SINE_BITS - GBX_BASIS_BITS);
}

GBX_INLINE gbx_sine_cosine sine_cosine(gbx_fixed degrees)
{
    if (degrees == 0) return (gbx_sine_cosine){0, 1 << GBX_SINE_BITS};
    uint32_t turn = to_turn(degrees);
    return (gbx_sine_cosine){sine_of_turn(turn), sine_of_turn(turn + QUARTER_TURN)};
}

/* Most actors stand upright. This gives the same bits for them in far less time. */
GBX_INLINE void from_heading(gbx_basis *basis, gbx_fixed degrees)
{
    const int extra_bits = GBX_SINE_BITS - GBX_BASIS_BITS;
    uint32_t turn = to_turn(degrees);
    int32_t sine = sine_of_turn(turn);
    uint16_t cosine = (uint16_t)gbx_round_shift(sine_of_turn(turn + QUARTER_TURN), extra_bits);
    /* Every other entry is zero, so each word holds just one. */
    basis->words[0] = basis->words[4] = cosine;
    basis->words[1] = (uint16_t)gbx_round_shift(sine, extra_bits);
    basis->words[2] = GBX_BASIS_ONE;
    basis->words[3] = (uint16_t)gbx_round_shift(-sine, extra_bits);
}

static GBX_HOT_IN_PLACING __attribute__((noinline)) void
from_any_angles(gbx_basis *basis, gbx_fixed pitch, gbx_fixed heading, gbx_fixed roll)
{
    gbx_sine_cosine x = sine_cosine(pitch), y = sine_cosine(heading), z = sine_cosine(roll);
    int32_t sy_sx = gbx_round_shift(y.sine * x.sine, GBX_SINE_BITS);
    int32_t cy_sx = gbx_round_shift(y.cosine * x.sine, GBX_SINE_BITS);
    basis->words[4] = 0;
    basis->m[0][0] = entry(y.cosine * z.cosine + sy_sx * z.sine);
    basis->m[0][1] = entry(sy_sx * z.cosine - y.cosine * z.sine);
    basis->m[0][2] = entry(y.sine * x.cosine);
    basis->m[1][0] = entry(x.cosine * z.sine);
    basis->m[1][1] = entry(x.cosine * z.cosine);
    basis->m[1][2] = entry(-x.sine * (1 << GBX_SINE_BITS));
    basis->m[2][0] = entry(cy_sx * z.sine - y.sine * z.cosine);
    basis->m[2][1] = entry(y.sine * z.sine + cy_sx * z.cosine);
    basis->m[2][2] = entry(y.cosine * x.cosine);
}

GBX_HOT_IN_PLACING void gbx_basis_from_angles(gbx_basis *basis, gbx_fixed x, gbx_fixed y,
                                              gbx_fixed z)
{
    if ((x | z) == 0)
        from_heading(basis, y);
    else
        from_any_angles(basis, x, y, z);
}

void gbx_basis_transpose(gbx_basis *result, const gbx_basis *basis)
{
    gbx_basis transposed = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            transposed.m[row][column] = basis->m[column][row];
    *result = transposed;
}

static void set_axis(gbx_basis *basis, int axis, gbx_vec3 unit)
{
    const int32_t factor = GBX_BASIS_ONE / GBX_ONE;
    basis->m[0][axis] = (int16_t)(unit.x * factor);
    basis->m[1][axis] = (int16_t)(unit.y * factor);
    basis->m[2][axis] = (int16_t)(unit.z * factor);
}

/* Of unit vectors, whose products fit in 32 bits. */
static __attribute__((noinline)) gbx_vec3 cross(const gbx_vec3 *a, const gbx_vec3 *b)
{
    return (gbx_vec3){gbx_round_shift(a->y * b->z - a->z * b->y, GBX_FIXED_BITS),
                      gbx_round_shift(a->z * b->x - a->x * b->z, GBX_FIXED_BITS),
                      gbx_round_shift(a->x * b->y - a->y * b->x, GBX_FIXED_BITS)};
}

void gbx_basis_straighten(gbx_basis *result, const gbx_basis *basis)
{
    gbx_vec3 z = gbx_vec3_normalize(gbx_basis_axis(basis, 2));
    gbx_vec3 up = gbx_vec3_normalize(gbx_basis_axis(basis, 1));
    gbx_vec3 x = gbx_vec3_normalize(cross(&up, &z));
    result->words[4] = 0;
    set_axis(result, 0, x);
    set_axis(result, 1, cross(&z, &x));
    set_axis(result, 2, z);
}

gbx_vec3 gbx_basis_to_degrees(const gbx_basis *rotation)
{
    /* Only ratios count, so the extra bits can stay. */
    gbx_mat3 matrix;
    for (int row = 0; row < 3; row++)
        matrix.rows[row] =
            (gbx_vec3){rotation->m[row][0], rotation->m[row][1], rotation->m[row][2]};
    return gbx_mat3_to_euler(&matrix);
}
