#include "runtime/core/sine.h"

/* 32768 sin(90° i / 128), and one more entry so that 90° can be interpolated like the rest. */
const uint16_t gbx_quarter_wave[QUARTER_STEPS + 2] = {
    0,     402,   804,   1206,  1608,  2009,  2411,  2811,  3212,  3612,  4011,  4410,  4808,
    5205,  5602,  5998,  6393,  6787,  7180,  7571,  7962,  8351,  8740,  9127,  9512,  9896,
    10279, 10660, 11039, 11417, 11793, 12167, 12540, 12910, 13279, 13646, 14010, 14373, 14733,
    15091, 15447, 15800, 16151, 16500, 16846, 17190, 17531, 17869, 18205, 18538, 18868, 19195,
    19520, 19841, 20160, 20475, 20788, 21097, 21403, 21706, 22006, 22302, 22595, 22884, 23170,
    23453, 23732, 24008, 24279, 24548, 24812, 25073, 25330, 25583, 25833, 26078, 26320, 26557,
    26791, 27020, 27246, 27467, 27684, 27897, 28106, 28311, 28511, 28707, 28899, 29086, 29269,
    29448, 29622, 29792, 29957, 30118, 30274, 30425, 30572, 30715, 30853, 30986, 31114, 31238,
    31357, 31471, 31581, 31686, 31786, 31881, 31972, 32058, 32138, 32214, 32286, 32352, 32413,
    32470, 32522, 32568, 32610, 32647, 32679, 32706, 32729, 32746, 32758, 32766, 32768, 32766};

/* atan(2^-i) in Q12 degrees. */
static const gbx_fixed halving_angles[] = {
    184320, 108810, 57492, 29184, 14649, 7331, 3667, 1833, 917, 458, 229, 115, 57, 29, 14, 7, 4, 2};

gbx_sine_cosine gbx_precise_sine_cosine(gbx_fixed degrees)
{
    uint32_t turn = to_turn(degrees);
    return (gbx_sine_cosine){sine_of_turn(turn), sine_of_turn(turn + QUARTER_TURN)};
}

gbx_fixed gbx_sin(gbx_fixed degrees)
{
    return gbx_round_shift(sine_of_turn(to_turn(degrees)), GBX_SINE_BITS - GBX_FIXED_BITS);
}

gbx_fixed gbx_cos(gbx_fixed degrees)
{
    uint32_t turn = to_turn(degrees) + QUARTER_TURN;
    return gbx_round_shift(sine_of_turn(turn), GBX_SINE_BITS - GBX_FIXED_BITS);
}

/* CORDIC: turns (x, y), which lies in the first quadrant, onto the X axis in halving steps. */
static gbx_fixed first_quadrant_angle(uint32_t rise, uint32_t run)
{
    if (rise == 0) return 0;
    if (run == 0) return GBX_FX(90);
    /* The steps lengthen the vector 2.3 times at most, which leaves three bits of headroom. */
    int spare_bits = __builtin_clz(rise | run) - 3;
    int32_t x = (int32_t)(spare_bits < 0 ? run >> -spare_bits : run << spare_bits);
    int32_t y = (int32_t)(spare_bits < 0 ? rise >> -spare_bits : rise << spare_bits);
    gbx_fixed angle = 0;
    for (size_t i = 0; i < sizeof halving_angles / sizeof *halving_angles && y != 0; i++) {
        int32_t x_part = x >> i, y_part = y >> i;
        x += y > 0 ? y_part : -y_part;
        angle += y > 0 ? halving_angles[i] : -halving_angles[i];
        y += y > 0 ? -x_part : x_part;
    }
    return gbx_clamp(angle, 0, GBX_FX(90));
}

gbx_fixed gbx_atan2(gbx_fixed y, gbx_fixed x)
{
    gbx_fixed angle = first_quadrant_angle(gbx_magnitude(y), gbx_magnitude(x));
    if (x < 0) angle = GBX_FX(180) - angle;
    return y < 0 ? -angle : angle;
}

GBX_HOT_IN_TICKS gbx_fixed gbx_wrap_degrees(gbx_fixed degrees)
{
    if (degrees > GBX_FX(-180) && degrees <= GBX_FX(180)) return degrees;
    degrees %= GBX_FX(360);
    if (degrees > GBX_FX(180)) return degrees - GBX_FX(360);
    return degrees <= GBX_FX(-180) ? degrees + GBX_FX(360) : degrees;
}
