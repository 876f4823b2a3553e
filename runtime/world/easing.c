#include <greybox/easing.h>
#include <greybox/math.h>

typedef gbx_fixed curve(gbx_fixed t);

static gbx_fixed quad(gbx_fixed t)
{
    return gbx_mul(t, t);
}

static gbx_fixed cubic(gbx_fixed t)
{
    return gbx_mul(quad(t), t);
}

static gbx_fixed sine(gbx_fixed t)
{
    return GBX_ONE - gbx_cos(90 * t);
}

/* This much pull draws back by a tenth. */
static gbx_fixed back(gbx_fixed t)
{
    return gbx_mul(quad(t), t + gbx_mul(GBX_FX(1.70158), t - GBX_ONE));
}

/* A fall, then three hops, each half as long and a quarter as high as the last. */
static gbx_fixed bounce(gbx_fixed t)
{
    gbx_fixed time = 11 * t, landing = 4 * GBX_ONE, half_hop = 4 * GBX_ONE;
    while (time > landing) {
        half_hop /= 2;
        landing += 2 * half_hop;
    }
    return GBX_ONE - (quad(half_hop) - quad(time - landing + half_hop)) / 16;
}

/* 2^-x; a cubic fits it between whole numbers. */
static gbx_fixed halved(gbx_fixed times)
{
    gbx_fixed part = times % GBX_ONE;
    gbx_fixed slope =
        GBX_FX(-0.6916) + gbx_mul(part, GBX_FX(0.2311) - gbx_mul(part, GBX_FX(0.0395)));
    return (GBX_ONE + gbx_mul(part, slope)) >> gbx_to_int(times);
}

static gbx_fixed elastic(gbx_fixed t)
{
    return GBX_ONE - gbx_mul(halved(10 * t), gbx_cos(1200 * t));
}

static gbx_fixed out(curve *in, gbx_fixed t)
{
    return GBX_ONE - in(GBX_ONE - t);
}

static gbx_fixed in_out(curve *in, gbx_fixed t)
{
    return t < GBX_ONE / 2 ? in(2 * t) / 2 : GBX_ONE - in(2 * (GBX_ONE - t)) / 2;
}

gbx_fixed gbx_ease(gbx_easing easing, gbx_fixed t)
{
    if (t <= 0) return 0;
    if (t >= GBX_ONE) return GBX_ONE;
    switch (easing) {
    case GBX_EASE_IN_QUAD: return quad(t);
    case GBX_EASE_OUT_QUAD: return out(quad, t);
    case GBX_EASE_IN_OUT_QUAD: return in_out(quad, t);
    case GBX_EASE_IN_CUBIC: return cubic(t);
    case GBX_EASE_OUT_CUBIC: return out(cubic, t);
    case GBX_EASE_IN_OUT_CUBIC: return in_out(cubic, t);
    case GBX_EASE_IN_SINE: return sine(t);
    case GBX_EASE_OUT_SINE: return out(sine, t);
    case GBX_EASE_IN_OUT_SINE: return in_out(sine, t);
    case GBX_EASE_IN_BACK: return back(t);
    case GBX_EASE_OUT_BACK: return out(back, t);
    case GBX_EASE_IN_OUT_BACK: return in_out(back, t);
    case GBX_EASE_OUT_BOUNCE: return bounce(t);
    case GBX_EASE_OUT_ELASTIC: return elastic(t);
    default: return t;
    }
}
