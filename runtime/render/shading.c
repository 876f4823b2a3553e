/* An object's lights become the GTE's registers: a light is a row of one matrix, and a column of
 * the other. */
#include "runtime/psx/stopwatch.h"
#include "runtime/render/object.h"
#include "runtime/render/probes.h"
#include "runtime/world/actors.h"

/* A unit light direction, such that its product with a cooked normal is Q12. */
enum { DIRECTION_ONE = GBX_ONE * GBX_ONE / GBX_NORMAL_ONE };

GBX_INLINE int32_t along_axis(const gbx_basis *basis, int axis, gbx_vec3 direction)
{
    return (basis->m[0][axis] * direction.x + basis->m[1][axis] * direction.y +
            basis->m[2][axis] * direction.z) >>
           GBX_BASIS_BITS;
}

GBX_INLINE int32_t to_direction_part(int32_t part)
{
    return gbx_round_shift(part * DIRECTION_ONE, GBX_BASIS_BITS);
}

/* From the world's axes, with GBX_BASIS_BITS, to those that the normals will have. */
GBX_INLINE gbx_vec3 to_direction(const gbx_transform *object, gbx_vec3 way)
{
    if (!(object->flags & GBX_TRANSFORM_STRETCHED))
        way = (gbx_vec3){along_axis(&object->basis, 0, way), along_axis(&object->basis, 1, way),
                         along_axis(&object->basis, 2, way)};
    return (gbx_vec3){to_direction_part(way.x), to_direction_part(way.y), to_direction_part(way.z)};
}

/* 255 must leave a value as it is. */
GBX_INLINE int32_t tinted_part(int32_t value, uint32_t tint, int shift)
{
    int32_t factor = (int32_t)(tint >> shift & 0xFF);
    return gbx_round_shift(value * (factor * 257), 16);
}

static __attribute__((noinline)) gbx_vec3 tinted(gbx_vec3 factors, uint32_t tint)
{
    return (gbx_vec3){tinted_part(factors.x, tint, 0), tinted_part(factors.y, tint, 8),
                      tinted_part(factors.z, tint, 16)};
}

GBX_INLINE const gbx_transform *if_stretched(const gbx_transform *object)
{
    return object->flags & GBX_TRANSFORM_STRETCHED ? object : NULL;
}

static gbx_vec3 way_between(gbx_vec3 from, gbx_vec3 to)
{
    gbx_vec3 way = gbx_vec3_subtract(to, from);
    while ((gbx_abs(way.x) | gbx_abs(way.y) | gbx_abs(way.z)) >> 15)
        way = (gbx_vec3){way.x >> 1, way.y >> 1, way.z >> 1};
    int32_t length = (int32_t)gbx_sqrt32((uint32_t)(way.x * way.x) + (uint32_t)(way.y * way.y) +
                                         (uint32_t)(way.z * way.z));
    if (length == 0) return way;
    int32_t scale = (1 << 30) / length;
    enum { EXCESS = 30 - GBX_BASIS_BITS };
    return (gbx_vec3){way.x * scale >> EXCESS, way.y * scale >> EXCESS, way.z * scale >> EXCESS};
}

static __attribute__((noinline)) void see_lights(gbx_object *object, const gbx_lighting *lighting)
{
    const gbx_transform *transform = &object->actor->world;
    const int32_t *local = object->mesh->center;
    gbx_object_light *seen = &object->light;
    gbx_vec3 center = transform->position, ambient = lighting->ambient;
    if (local[0] | local[1] | local[2])
        center = gbx_transform_point(transform, (gbx_vec3){local[0], local[1], local[2]});
    gbx_arriving_light lights[3] = {{&lighting->sun, GBX_ONE}};
    gbx_choose_lamps(lights + 1, object->light_memory, lighting->points, lighting->points_end,
                     &center);
    if (object->probed && gbx_scene_probes) ambient = gbx_probe_light(center, ambient, lights);

    gbx_basis directions = {.words = {0}}, colors = {.words = {0}};
    for (int i = 0; i < 3; i++) {
        const gbx_lamp *lamp = lights[i].lamp;
        if (!lamp) continue;
        gbx_vec3 way =
            to_direction(transform, i == 0 ? lamp->place : way_between(center, lamp->place));
        gbx_vec3 color = tinted(gbx_vec3_scale(lamp->color, lights[i].share), object->tint);
        directions.m[i][0] = (int16_t)way.x, colors.m[0][i] = (int16_t)color.x;
        directions.m[i][1] = (int16_t)way.y, colors.m[1][i] = (int16_t)color.y;
        directions.m[i][2] = (int16_t)way.z, colors.m[2][i] = (int16_t)color.z;
    }
    for (int i = 0; i < 5; i++) {
        seen->directions[i] = directions.words[i];
        seen->colors[i] = colors.words[i];
    }
    seen->ambient = tinted(ambient, object->tint);
    seen->stretched = if_stretched(transform);
}

GBX_INLINE void see_sun(gbx_object_light *seen, const gbx_lighting *lighting,
                        const gbx_transform *object, uint32_t tint)
{
    seen->stretched = if_stretched(object);
    gbx_vec3 way = to_direction(object, lighting->sun.place);
    gbx_vec3 ambient = lighting->ambient, color = lighting->sun.color;
    if (tint != GBX_NO_TINT) {
        ambient = tinted(ambient, tint);
        color = tinted(color, tint);
    }
    seen->directions[0] = gbx_pack_xy(way.x, way.y);
    seen->directions[1] = gbx_pack_xy(way.z, 0);
    seen->colors[0] = (uint32_t)color.x;
    seen->colors[1] = (uint32_t)color.y << 16;
    seen->colors[3] = (uint32_t)color.z;
    /* The other rows of directions may hold anything, as their colours are black. */
    seen->colors[2] = seen->colors[4] = 0;
    seen->ambient = ambient;
}

void gbx_light_objects(gbx_object *object, const gbx_object *end)
{
    while (object != end && !object->lit) object++;
    if (object == end) return;
    const gbx_lighting *lighting = gbx_frame_lighting();
    const bool has_points = lighting->points != lighting->points_end;
    uint32_t count = 0, cycles = 0;
    for (; object != end; object++) {
        if (!object->lit) continue;
        uint32_t started = gbx_stopwatch_start();
        if (has_points || object->probed)
            see_lights(object, lighting);
        else
            see_sun(&object->light, lighting, &object->actor->world, object->tint);
        cycles += gbx_stopwatch_read(started);
        count++;
    }
    gbx_light_counters.objects_lit += count;
    gbx_light_counters.cycles += cycles;
}

static int32_t ratio_of_part(uint32_t tint, uint32_t before, int shift)
{
    return (int32_t)(((tint >> shift & 0xFF) << GBX_FIXED_BITS) / (before >> shift & 0xFF));
}

void gbx_tint_colors(uint32_t *tinted_colors, const uint32_t *colors, uint32_t count, uint32_t tint,
                     uint32_t before)
{
    /* The GTE rounds down, so each ratio is rounded up. */
    const int32_t red = gbx_min(ratio_of_part(tint, before, 0) + 1, INT16_MAX),
                  green = gbx_min(ratio_of_part(tint, before, 8) + 1, INT16_MAX),
                  blue = gbx_min(ratio_of_part(tint, before, 16) + 1, INT16_MAX);
    GTE_SET(GTE_IR0, 0);
    for (uint32_t i = 0; i < count; i++) {
        GTE_SET(GTE_COLOR, colors[i]);
        GTE_SET(GTE_IR1, red);
        GTE_SET(GTE_IR2, green);
        GTE_SET(GTE_IR3, blue);
        GTE_RUN(GTE_MODULATE);
        GTE_STORE(GTE_RGB2, tinted_colors[i]);
    }
}
