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
        own->shade_count = (uint8_t)shade_count_of_copy(mesh, chunk);
        own->shades_at = end;
        own->flags &= (uint8_t)~GBX_CHUNK_SMOOTH;
        end += 4 * shade_arrays(mesh) * own->shade_count;
        for (uint32_t i = 0; i < own->shade_count; i++)
            copy_shade(copy, own, i, &shades[i < chunk->shade_count ? i : 0], chunk->shade_count);
        own++;
    }
}

static gbx_vec3 normal_of(const gbx_vec3 *points, const gbx_mesh_face *face)
{
    const uint8_t *corners = face->vertices;
    return gbx_normal_of_diagonals(gbx_vec3_subtract(points[corners[2]], points[corners[0]]),
                                   gbx_vec3_subtract(points[corners[3]], points[corners[1]]));
}

static uint32_t pack_normal(gbx_vec3 unit)
{
    gbx_vec3 normal = gbx_vec3_scale(unit, GBX_NORMAL_ONE >> 8);
    return (uint32_t)(normal.z & 0xFF) | (uint32_t)(normal.x & 0xFF) << 8 |
           (uint32_t)normal.y << 24;
}

typedef struct {
    gbx_mesh_header *copy;
    const gbx_mesh_chunk *chunk, *own;
    const uint32_t *originals; /* the shared chunk's shades */
    uint32_t *normals;
    uint32_t used;                            /* of the copy's shades */
    uint8_t stands_for[GBX_CHUNK_MAX_SHADES]; /* the original of each spare shade */
    struct {
        gbx_vec3 change;
        int32_t faces;
    } smooth[GBX_CHUNK_MAX_SHADES];
    gbx_vec3 now[GBX_CHUNK_MAX_VERTICES], before[GBX_CHUNK_MAX_VERTICES];
    bool moved[GBX_CHUNK_MAX_VERTICES];
} renewal;

static uint32_t turned(uint32_t normal, gbx_vec3 change, int32_t faces)
{
    gbx_vec3 sum =
        gbx_vec3_add(gbx_unpack_normal(normal), gbx_vec3_scale(change, GBX_NORMAL_ONE / faces));
    return pack_normal(gbx_quick_normal(sum.x, sum.y, sum.z));
}

static int32_t difference(uint32_t a, uint32_t b)
{
    gbx_vec3 apart = gbx_vec3_subtract(gbx_unpack_normal(a), gbx_unpack_normal(b));
    return gbx_abs(apart.x) + gbx_abs(apart.y) + gbx_abs(apart.z);
}

/* The flat faces of one plane share a shade, so one that turns needs a spare, or the likest. */
static uint32_t shade_for_flat_face(renewal *job, uint32_t original, gbx_vec3 change)
{
    enum { UNNOTICED = GBX_NORMAL_ONE / 12 };
    const uint32_t wanted = turned(job->originals[original], change, 1);
    uint32_t likest = original;
    int32_t least = difference(wanted, job->originals[original]);
    for (uint32_t i = job->chunk->shade_count; i < job->used; i++) {
        if (job->stands_for[i] != original || difference(wanted, job->normals[i]) >= least)
            continue;
        least = difference(wanted, job->normals[i]);
        likest = i;
    }
    if (least < UNNOTICED || job->used == job->own->shade_count) return likest;
    copy_shade(job->copy, job->own, job->used, &job->originals[original], job->chunk->shade_count);
    job->normals[job->used] = wanted;
    job->stands_for[job->used] = (uint8_t)original;
    return job->used++;
}

static void renew_face(renewal *job, const gbx_mesh_header *mesh, const gbx_mesh_face *face)
{
    const uint8_t *corners = face->vertices;
    const bool moved = job->moved[corners[0]] || job->moved[corners[1]] || job->moved[corners[2]] ||
                       job->moved[corners[3]];
    const gbx_vec3 change =
        moved ? gbx_vec3_subtract(normal_of(job->now, face), normal_of(job->before, face))
              : (gbx_vec3){0};
    if (is_flat(face)) {
        uint32_t shade =
            moved ? shade_for_flat_face(job, face->shades[0], change) : face->shades[0];
        uint32_t *word = (uint32_t *)job->copy + (face->word - (const uint32_t *)mesh);
        word[face->batch->face_count] = (gbx_first_shade(job->own) + shade) * 0x01010101U;
        return;
    }
    for (uint32_t i = 0; i < face->count; i++) {
        __auto_type shade = &job->smooth[face->shades[i]];
        shade->change = gbx_vec3_add(shade->change, change);
        shade->faces++;
    }
}

void gbx_renew_normals(gbx_mesh_header *copy, const gbx_mesh_header *mesh, uint32_t chunk_number)
{
    renewal job;
    job.copy = copy;
    job.chunk = gbx_chunk_at(mesh, chunk_number);
    job.own = gbx_chunk_at(copy, chunk_number);
    job.originals = gbx_at(mesh, job.chunk->shades_at);
    job.normals = (uint32_t *)gbx_at(copy, job.own->shades_at);
    job.used = job.chunk->shade_count;
    __builtin_memset(job.smooth, 0, job.used * sizeof *job.smooth);
    for (uint32_t i = 0; i < job.chunk->vertex_count; i++) {
        const gbx_vec3 now = job.now[i] = gbx_chunk_vertex(copy, job.own, i),
                       before = job.before[i] = gbx_chunk_vertex(mesh, job.chunk, i);
        job.moved[i] = now.x != before.x || now.y != before.y || now.z != before.z;
    }
    GBX_EACH_FACE (mesh, job.chunk, face) renew_face(&job, mesh, &face);
    for (uint32_t i = 0; i < job.chunk->shade_count; i++) {
        const gbx_vec3 change = job.smooth[i].change;
        if (change.x | change.y | change.z)
            job.normals[i] = turned(job.originals[i], change, job.smooth[i].faces);
    }
}
