/* A seeded calculation that the desktop and the console both run, to compare their bits. */
#pragma once

#include "formats/hash.h"
#include "runtime/core/basis.h"
#include "runtime/psx/vector_unit.h"

typedef struct {
    uint32_t basis, wide, maths;
} twin_hashes;

static inline int32_t twin_random(void)
{
    static uint32_t bits = 2463534242;
    bits ^= bits << 13;
    bits ^= bits >> 17;
    bits ^= bits << 5;
    return (int32_t)bits;
}

static inline gbx_vec3 twin_vector(int shift)
{
    int32_t x = twin_random() >> shift, y = twin_random() >> shift, z = twin_random() >> shift;
    return (gbx_vec3){x, y, z};
}

static inline uint64_t twin_wide(void)
{
    uint64_t high = (uint32_t)twin_random();
    return high << 32 | (uint32_t)twin_random();
}

static inline uint32_t twin_mix(uint32_t hash, gbx_vec3 v)
{
    return gbx_hash_word(gbx_hash_word(gbx_hash_word(hash, v.x), v.y), v.z);
}

static inline twin_hashes twin_calculate(void)
{
    twin_hashes hashes = {GBX_HASH_START, GBX_HASH_START, GBX_HASH_START};
    for (int i = 0; i < 400; i++) {
        gbx_basis a, b;
        gbx_basis_from_euler(&a, twin_vector(10));
        gbx_basis_from_euler(&b, twin_vector(10));
        gbx_basis_multiply(i % 2 ? &a : &b, &a, &b);
        for (int axis = 0; axis < 3; axis++)
            hashes.basis = twin_mix(hashes.basis, gbx_basis_axis(i % 2 ? &a : &b, axis));
        hashes.basis = twin_mix(hashes.basis, gbx_basis_apply(&a, twin_vector(1 + i % 30)));

        gbx_matrix any = {
            .words = {twin_random(), twin_random(), twin_random(), twin_random(), twin_random()}};
        gbx_matrix_load(&any);
        gbx_vec3 w = twin_vector(4 + i % 24);
        hashes.basis =
            twin_mix(twin_mix(hashes.basis, gbx_matrix_times(w)), gbx_matrix_times_q12(w));
        hashes.basis = twin_mix(hashes.basis, gbx_matrix_times_wide(w));
        hashes.basis = gbx_hash_word(hashes.basis, gbx_leading_zeros(gbx_abs(w.x) | 1));

        uint64_t n = twin_wide(), d = twin_wide() >> i % 64 | 1;
        int64_t signed_n = (int64_t)n, signed_d = (int64_t)twin_wide() >> i % 61 | 1;
        const uint64_t results[] = {n / d,
                                    n % d,
                                    (uint64_t)(signed_n / signed_d),
                                    (uint64_t)(signed_n % signed_d),
                                    n << i % 64,
                                    (uint64_t)(signed_n >> i % 64),
                                    (uint64_t)__builtin_clz((uint32_t)d),
                                    (uint64_t)__builtin_clzll(d),
                                    (uint64_t)__builtin_ctzll(d << i % 64),
                                    (uint64_t)__builtin_popcountll(n),
                                    __builtin_bswap64(n)};
        for (size_t j = 0; j < sizeof results / sizeof *results; j++)
            hashes.wide = gbx_hash_word(gbx_hash_word(hashes.wide, (uint32_t)results[j]),
                                        (uint32_t)(results[j] >> 32));

        gbx_vec3 v = twin_vector(i % 31);
        hashes.maths = twin_mix(hashes.maths, gbx_vec3_normalize(v));
        hashes.maths = twin_mix(
            hashes.maths, (gbx_vec3){gbx_div(v.x, v.y), gbx_atan2(v.y, v.z), gbx_vec3_length(v)});
    }
    return hashes;
}
