#include "tools/cook/point.h"

#include <glib.h>
#include <math.h>

#include "tools/base/fixed.h"

double gbx_point_length(gbx_point point)
{
    return sqrt(gbx_point_dot(point, point));
}

double gbx_point_normal(gbx_point *normal, gbx_point a, gbx_point b, gbx_point c)
{
    gbx_point product = gbx_point_cross(gbx_point_minus(b, a), gbx_point_minus(c, a));
    double length = gbx_point_length(product);
    *normal = gbx_point_times(product, length > 0 ? 1 / length : 0);
    return length;
}

gbx_vec3 gbx_point_to_fixed(gbx_point point)
{
    return (gbx_vec3){gbx_to_fixed(point.x), gbx_to_fixed(point.y), gbx_to_fixed(point.z)};
}

gbx_point gbx_point_from_fixed(gbx_vec3 vector)
{
    return (gbx_point){gbx_from_fixed(vector.x), gbx_from_fixed(vector.y),
                       gbx_from_fixed(vector.z)};
}

gbx_packed_unit gbx_point_to_unit(gbx_point unit)
{
    return (gbx_packed_unit){(int16_t)lround(unit.x * GBX_UNIT), (int16_t)lround(unit.y * GBX_UNIT),
                             (int16_t)lround(unit.z * GBX_UNIT)};
}

gbx_point gbx_box_middle(gbx_world_box box)
{
    return gbx_point_minus(box.high, gbx_point_times(gbx_point_minus(box.high, box.low), 0.5));
}

gbx_world_box gbx_box_around_both(gbx_world_box a, gbx_world_box b)
{
    return (gbx_world_box){
        {MIN(a.low.x, b.low.x), MIN(a.low.y, b.low.y), MIN(a.low.z, b.low.z)},
        {MAX(a.high.x, b.high.x), MAX(a.high.y, b.high.y), MAX(a.high.z, b.high.z)}};
}

gbx_world_box gbx_box_grown(gbx_world_box box, double metres)
{
    const gbx_point margin = {metres, metres, metres};
    return (gbx_world_box){gbx_point_minus(box.low, margin), gbx_point_plus(box.high, margin)};
}
