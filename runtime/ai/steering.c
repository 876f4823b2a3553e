#include <greybox/steering.h>

/* `length` is the vector's own. The product comes first, so that long ways lose nothing. */
static gbx_vec3 resized(gbx_vec3 way, gbx_fixed length, gbx_fixed wanted)
{
    if (length == 0) return (gbx_vec3){0};
    while (length >> 16) {
        way = (gbx_vec3){way.x / 2, way.y / 2, way.z / 2};
        length /= 2;
    }
    enum { UNIT = 1 << 14 };
    const int32_t unit[3] = {way.x * UNIT / length, way.y * UNIT / length, way.z * UNIT / length};
    return (gbx_vec3){(gbx_fixed)((int64_t)unit[0] * wanted / UNIT),
                      (gbx_fixed)((int64_t)unit[1] * wanted / UNIT),
                      (gbx_fixed)((int64_t)unit[2] * wanted / UNIT)};
}

gbx_vec3 gbx_seek(gbx_vec3 position, gbx_vec3 target, gbx_fixed speed)
{
    return gbx_arrive(position, target, speed, 0);
}

gbx_vec3 gbx_flee(gbx_vec3 position, gbx_vec3 threat, gbx_fixed speed)
{
    return gbx_arrive(position, threat, -speed, 0);
}

gbx_vec3 gbx_arrive(gbx_vec3 position, gbx_vec3 target, gbx_fixed speed, gbx_fixed slow_radius)
{
    gbx_vec3 way = gbx_vec3_subtract(target, position);
    gbx_fixed distance = gbx_vec3_length(way);
    if (distance < slow_radius) speed = gbx_mul(speed, gbx_div(distance, slow_radius));
    return resized(way, distance, speed);
}

gbx_vec3 gbx_separate(gbx_vec3 position, const gbx_vec3 *others, uint32_t count, gbx_fixed radius,
                      gbx_fixed strength)
{
    gbx_vec3 sum = {0};
    for (const gbx_vec3 *other = others; other != others + count; other++) {
        if (gbx_abs(position.x - other->x) >= radius || gbx_abs(position.z - other->z) >= radius)
            continue;
        gbx_vec3 away = gbx_vec3_subtract(position, *other);
        gbx_fixed distance = gbx_vec3_length(away);
        if (distance >= radius) continue;
        sum = gbx_vec3_add(
            sum, resized(away, distance, gbx_mul(strength, gbx_div(radius - distance, radius))));
    }
    return sum;
}

static gbx_vec3 mean_of(gbx_vec3 sum, int32_t count)
{
    return (gbx_vec3){sum.x / count, sum.y / count, sum.z / count};
}

gbx_vec3 gbx_flock(uint32_t index, const gbx_vec3 *positions, const gbx_vec3 *velocities,
                   uint32_t count, const gbx_flock_rules *rules)
{
    const gbx_vec3 here = positions[index];
    gbx_vec3 ways = {0}, motion = {0};
    int32_t neighbours = 0;
    for (uint32_t other = 0; other < count; other++) {
        if (other == index || !gbx_vec3_within(here, positions[other], rules->sight)) continue;
        ways = gbx_vec3_add(ways, gbx_vec3_subtract(positions[other], here));
        motion = gbx_vec3_add(motion, velocities[other]);
        neighbours++;
    }
    if (neighbours == 0) return (gbx_vec3){0};
    const gbx_vec3 together =
        gbx_vec3_add(gbx_vec3_scale(mean_of(ways, neighbours), rules->cohesion),
                     gbx_vec3_scale(mean_of(motion, neighbours), rules->alignment));
    return gbx_vec3_add(together,
                        gbx_separate(here, positions, count, rules->spacing, rules->separation));
}

gbx_vec3 gbx_steer(gbx_vec3 velocity, gbx_vec3 desired, gbx_fixed max_change)
{
    gbx_vec3 change = gbx_vec3_subtract(desired, velocity);
    gbx_fixed size = gbx_vec3_length(change);
    if (size <= max_change) return desired;
    return gbx_vec3_add(velocity, resized(change, size, gbx_max(max_change, 0)));
}
