/* An actor's own copy of a mesh. It has the same chunks and faces at the same offsets, so the
 * packets that were built for either serve both. */
#include "runtime/core/scalar.h"
#include "runtime/effects/damage.h"

static bool is_flat(const gbx_mesh_face *face)
{
    const uint8_t *shades = face->shades;
    return shades[0] == shades[1] && shades[0] == shades[2] && shades[0] == shades[3];
}

static uint32_t shade_count_of_copy(const gbx_mesh_header *mesh, const gbx_mesh_chunk *chunk)
{
    uint32_t wanted = chunk->shade_count + 2U,
             room = (uint32_t)gbx_min(GBX_CHUNK_MAX_SHADES,
                                      GBX_SCRATCHPAD_WORDS - (int32_t)gbx_first_shade(chunk));
    GBX_EACH_FACE (mesh, chunk, face) wanted += is_flat(&face);
    return (wanted < room ? wanted : room) / 3 * 3;
}

/* Normals, colours, and any baked ones. */
static uint32_t shade_arrays(const gbx_mesh_header *mesh)
{
    return mesh->baked_tint ? 3 : 2;
}

/* The table of textures is the last thing that drawing reads. */
static uint32_t drawn_bytes(const gbx_mesh_header *mesh)
{
    return mesh->textures_at + (mesh->texture_count + 1) / 2 * 4;
}

uint32_t gbx_dent_copy_bytes(const gbx_mesh_header *mesh)
{
    uint32_t bytes = drawn_bytes(mesh);
    GBX_EACH_CHUNK (mesh, chunk) bytes += 4 * shade_arrays(mesh) * shade_count_of_copy(mesh, chunk);
    return bytes;
}

static void copy_shade(gbx_mesh_header *copy, const gbx_mesh_chunk *own, uint32_t number,
                       const uint32_t *original, uint32_t original_count)
{
    uint32_t *shades = (uint32_t *)gbx_at(copy, own->shades_at);
    for (uint32_t array = 0; array < shade_arrays(copy); array++)
        shades[array * own->shade_count + number] = original[array * original_count];
}

void gbx_make_dent_copy(gbx_mesh_header *copy, const gbx_mesh_header *mesh)
{
    uint32_t end = drawn_bytes(mesh);
    __builtin_memcpy(copy, mesh, end);
    copy->edges_at = 0;
    gbx_mesh_chunk *own = (gbx_mesh_chunk *)gbx_chunk_at(copy, 0);
    GBX_EACH_CHUNK (mesh, chunk) {
        const uint32_t *shades = gbx_at(mesh, chunk->shades_at);
        uint32_t next = chunk->shade_count;
        own->shade_count = (uint8_t)shade_count_of_copy(mesh, chunk);
        own->shades_at = end;
        end += 4 * shade_arrays(mesh) * own->shade_count;
        for (uint32_t i = 0; i < own->shade_count; i++)
            copy_shade(copy, own, i, &shades[i < next ? i : 0], chunk->shade_count);
        GBX_EACH_FACE (copy, own, face) {
            if (!is_flat(&face) || next == own->shade_count) continue;
            copy_shade(copy, own, next, &shades[face.shades[0]], chunk->shade_count);
            ((uint32_t *)face.word)[face.batch->face_count] =
                (gbx_first_shade(own) + next++) * 0x01010101U;
        }
        own++;
    }
}

static void find_diagonals(gbx_vec3 diagonals[2], const gbx_mesh_header *mesh,
                           const gbx_mesh_chunk *chunk, const gbx_mesh_face *face)
{
    for (int i = 0; i < 2; i++)
        diagonals[i] = gbx_vec3_subtract(gbx_chunk_vertex(mesh, chunk, face->vertices[i + 2]),
                                         gbx_chunk_vertex(mesh, chunk, face->vertices[i]));
}

static uint32_t pack_normal(gbx_vec3 unit)
{
    gbx_vec3 normal = gbx_vec3_scale(unit, GBX_NORMAL_ONE >> 8);
    return (uint32_t)(normal.z & 0xFF) | (uint32_t)(normal.x & 0xFF) << 8 |
           (uint32_t)normal.y << 24;
}

void gbx_renew_normals(gbx_mesh_header *copy, const gbx_mesh_header *mesh, uint32_t chunk_number)
{
    const gbx_mesh_chunk *chunk = gbx_chunk_at(mesh, chunk_number),
                         *own = gbx_chunk_at(copy, chunk_number);
    const uint32_t *normals = gbx_at(mesh, chunk->shades_at);
    struct {
        gbx_vec3 change;
        uint16_t faces, original;
    } shades[GBX_CHUNK_MAX_SHADES];
    __builtin_memset(shades, 0, own->shade_count * sizeof *shades);

    gbx_mesh_face before = {0};
    GBX_EACH_FACE (copy, own, face) {
        gbx_vec3 now[2], then[2], change = {0};
        gbx_next_face(mesh, chunk, &before);
        find_diagonals(now, copy, own, &face);
        find_diagonals(then, mesh, chunk, &before);
        if (__builtin_memcmp(now, then, sizeof now) != 0)
            change = gbx_vec3_subtract(gbx_normal_of_diagonals(now[0], now[1]),
                                       gbx_normal_of_diagonals(then[0], then[1]));
        for (uint32_t i = 0; i < (is_flat(&face) ? 1 : face.count); i++) {
            __auto_type shade = &shades[face.shades[i]];
            shade->change = gbx_vec3_add(shade->change, change);
            shade->faces++;
            shade->original = before.shades[i];
        }
    }
    for (uint32_t i = 0; i < own->shade_count; i++) {
        const gbx_vec3 change = shades[i].change;
        if (!(change.x | change.y | change.z)) continue;
        gbx_vec3 turned = gbx_vec3_add(gbx_unpack_normal(normals[shades[i].original]),
                                       gbx_vec3_scale(change, GBX_NORMAL_ONE / shades[i].faces));
        ((uint32_t *)gbx_at(copy, own->shades_at))[i] = pack_normal(gbx_vec3_normalize(turned));
    }
}
