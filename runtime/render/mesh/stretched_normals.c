/* Under an uneven scale or a shear, a normal is turned by the cofactors of the object's matrix, and
 * then has to be made a unit long again. The build links this only if a scene, a script or a clip
 * may stretch something. */
#include "formats/bank.h"
#include "runtime/core/system.h"
#include "runtime/render/mesh/object.h"
#include "runtime/render/mesh/projected.h"
#include "runtime/world/actors.h"

/* One over the root of each 256th of the range of a squared length. */
enum { LENGTH_BITS = 13, TABLE_SHIFT = 2 * LENGTH_BITS - 8, TABLE_SIZE = 3 << 8 };
static uint16_t inverse_roots[TABLE_SIZE + 1];

static int32_t inverse_root(uint32_t squared)
{
    uint32_t index = squared >> TABLE_SHIFT;
    if (!inverse_roots[index])
        inverse_roots[index] = (uint16_t)((uint32_t)GBX_NORMAL_ONE * GBX_ONE /
                                          gbx_sqrt32((2 * index + 1) << (TABLE_SHIFT - 1)));
    return inverse_roots[index];
}

GBX_INLINE int32_t all_bits(gbx_vec3 vector)
{
    return gbx_abs(vector.x) | gbx_abs(vector.y) | gbx_abs(vector.z);
}

/* Its loops stay rolled, as the default template links it. */
static void load_cofactors(const gbx_transform *object)
{
    const int16_t(*m)[3] = object->basis.m;
    int32_t parts[9], *next = parts, bits = 1;
#pragma GCC unroll 1
    for (int row = 0, u = 1, v = 2; row < 3; u = v, v = row++) {
#pragma GCC unroll 1
        for (int column = 0, a = 1, b = 2; column < 3; a = b, b = column++) {
            *next = m[u][a] * m[v][b] - m[v][a] * m[u][b];
            bits |= gbx_abs(*next++);
        }
    }
    const int excess = gbx_max(0, 32 - GBX_BASIS_BITS - gte_leading_zeros(bits));
    const int32_t sign = object->flags & GBX_TRANSFORM_MIRRORED ? -1 : 1;
    gbx_basis cofactors = {.words = {0}};
#pragma GCC unroll 1
    for (int i = 0; i < 9; i++)
        ((int16_t *)cofactors.words)[i] = (int16_t)(sign * (parts[i] >> excess));
    GTE_SET_MATRIX(GTE_LIGHT_DIRECTIONS, cofactors.words);
}

/* Returns x and y, and leaves z where it is told. */
GBX_INLINE uint32_t turn(uint32_t normal, uint32_t *z)
{
    /* Unlike the lighting loops, this would magnify the byte of z that lies below x. */
    gte_set_vector((normal & 0xFFFF0000) | ((normal + 0x80) & 0xFF00), normal << 8);
    GTE_RUN(GTE_LIGHT_EXACT);
    gbx_vec3 way = gte_result();
    int excess = gbx_max(0, 32 - LENGTH_BITS - gte_leading_zeros(all_bits(way) | 1));
    way = (gbx_vec3){way.x >> excess, way.y >> excess, way.z >> excess};
    int32_t scale = inverse_root((uint32_t)(way.x * way.x + way.y * way.y + way.z * way.z));
    GTE_SET(GTE_IR0, scale);
    gte_set_accumulators(way);
    GTE_RUN(GTE_SCALE);
    way = gte_result();
    *z = (uint32_t)way.z;
    return gbx_pack_xy(way.x, way.y);
}

static void light_chunk(const gbx_object *object, const gbx_mesh_chunk *chunk)
{
    const uint32_t *normals = gbx_at(object->mesh, chunk->shades_at), count = chunk->shade_count;
    uint32_t *lit = GBX_SCRATCHPAD + gbx_first_shade(chunk);
    uint32_t heights[GBX_CHUNK_MAX_SHADES];
    load_cofactors(&object->actor->world);
    for (uint32_t i = 0; i < count; i++) lit[i] = turn(normals[i], &heights[i]);
    GTE_SET_MATRIX(GTE_LIGHT_DIRECTIONS, object->light.directions);
    for (uint32_t i = 0; i < count; i++) {
        gte_set_vector(lit[i], heights[i]);
        GTE_SET(GTE_COLOR, normals[count + i]);
        GTE_RUN(GTE_LIGHT_ONE);
        GTE_STORE(GTE_RGB2, lit[i]);
    }
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena, (void)settings;
    gbx_light_stretched = light_chunk;
}

const gbx_system gbx_stretched_normals_system = {.name = "stretched_normals", .start = start};
