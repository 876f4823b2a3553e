/* A mesh's triangles become debris. Where it has more than are wanted, they are picked evenly.
 * Together they have about half its area. */
#include "runtime/effects/debris.h"
#include "runtime/render/lines/line.h"
#include "runtime/render/mesh/object_hooks.h"
#include "runtime/render/textures.h"

typedef struct {
    const gbx_mesh *instance;
    const gbx_mesh_header *mesh;
    const gbx_transform *world;
    const gbx_wireframe *wireframe; /* or NULL */
    gbx_vec3 point;
    gbx_shatter_style style;
    gbx_fixed growth, lowest;
} shattering;

/* A piece has no texture window, so what repeats is squeezed into one repeat. */
static void fit_texels(uint32_t parts[3], uint32_t window_mask)
{
    if (!window_mask) return;
    const uint32_t last = GBX_PAGE_TEXELS - 8 * window_mask - 1;
    const uint32_t least = (uint32_t)gbx_min((int32_t)parts[0],
                                             gbx_min((int32_t)parts[1], (int32_t)parts[2])),
                   most = (uint32_t)gbx_max((int32_t)parts[0],
                                            gbx_max((int32_t)parts[1], (int32_t)parts[2]));
    for (int i = 0; i < 3; i++)
        parts[i] = (parts[i] - least) * last / (most - least > last ? most - least : last);
}

static void give_texture(gbx_piece *piece, const gbx_mesh_header *mesh, const gbx_mesh_face *face,
                         const int corners[3])
{
    const gbx_mesh_batch *batch = face->batch;
    const uint32_t *faces = gbx_at(mesh, batch->faces_at);
    const uint16_t *texels =
        (const uint16_t *)(faces + 2 * (batch->face_count + (face->word - faces)));
    piece->texture = ((const uint16_t *)gbx_at(mesh, mesh->textures_at))[batch->texture];
    const gbx_texture_binding *binding = gbx_texture_binding_of(piece->texture);
    uint32_t u[3], v[3];
    for (int i = 0; i < 3; i++) {
        u[i] = texels[gbx_gpu_corner(face, corners[i])] & 0xFFU;
        v[i] = texels[gbx_gpu_corner(face, corners[i])] >> 8U;
    }
    uint32_t offset = binding->uv_offset & 0xFFFF;
    if (batch->flags & GBX_BATCH_WINDOWED) {
        const uint32_t window = binding->window, mask_u = window & 31, mask_v = window >> 5 & 31;
        fit_texels(u, mask_u);
        fit_texels(v, mask_v);
        offset |= 8 * (window >> 10 & mask_u) | 8 * (window >> 15 & mask_v) << 8;
    }
    for (int i = 0; i < 3; i++) piece->texels[i] = (uint16_t)((u[i] | v[i] << 8) + offset);
}

static void give_look(gbx_piece *piece, const shattering *job, const gbx_mesh_chunk *chunk,
                      const gbx_mesh_face *face, const int corners[3])
{
    const gbx_mesh *instance = job->instance;
    const uint32_t tint = gbx_color_word(instance->color);
    if (job->wireframe) {
        piece->kind = GBX_PIECE_OUTLINE;
        piece->color = gbx_brightened(tint, job->wireframe->brightness);
        return;
    }
    const uint32_t *colors =
        (const uint32_t *)gbx_at(job->mesh, chunk->shades_at) + chunk->shade_count;
    gbx_tint_colors(&piece->color, &colors[face->shades[corners[0]]], 1, tint, GBX_NO_TINT);
    piece->kind = instance->lighting == GBX_LIGHTING_UNLIT ? GBX_PIECE_UNLIT : GBX_PIECE_LIT;
    piece->blend = instance->blend;
    if (!piece->blend && face->batch->effect)
        piece->blend = (uint8_t)((const gbx_mesh_effect *)gbx_at(
            job->mesh, job->mesh->effects_at))[face->batch->effect - 1]
                           .blend;
    if (face->batch->flags & GBX_BATCH_TEXTURED) give_texture(piece, job->mesh, face, corners);
}

static void add_piece(shattering *job, const gbx_mesh_chunk *chunk, const gbx_mesh_face *face,
                      uint32_t half)
{
    static const int halves[2][3] = {{0, 1, 3}, {1, 2, 3}};
    gbx_vec3 corners[3];
    for (int i = 0; i < 3; i++) {
        gbx_vec3 steps = gbx_chunk_vertex(job->mesh, chunk, face->vertices[halves[half][i]]);
        corners[i] = gbx_transform_point(job->world, gbx_point_from_grid(job->mesh, steps));
        job->lowest = gbx_min(job->lowest, corners[i].y);
    }
    const gbx_vec3 middle = gbx_vec3_lerp(gbx_vec3_lerp(corners[0], corners[1], GBX_ONE / 2),
                                          corners[2], GBX_ONE / 3),
                   away = gbx_quick_normal(middle.x - job->point.x, middle.y - job->point.y,
                                           middle.z - job->point.z);
    const gbx_fixed speed = job->style.speed;
    gbx_piece *piece = gbx_pieces_end++;
    *piece = (gbx_piece){
        .position = middle,
        .velocity = gbx_vec3_add(gbx_vec3_add(job->style.velocity, gbx_vec3_scale(away, speed)),
                                 gbx_debris_scatter(speed / 2)),
        .spin = gbx_debris_scatter(GBX_FX(500)),
        .seconds_left = gbx_mul(job->style.seconds,
                                gbx_rng_between(&gbx_debris_dice, GBX_FX(0.75), GBX_FX(1.25))),
        .normal = gbx_normal_of_diagonals(gbx_vec3_subtract(corners[2], corners[0]),
                                          gbx_vec3_subtract(corners[2], corners[1]))};
    piece->velocity.y += speed / 2;
    for (int i = 0; i < 3; i++)
        piece->corners[i] = gbx_vec3_scale(gbx_vec3_subtract(corners[i], middle), job->growth);
    give_look(piece, job, chunk, face, halves[half]);
}

static void add_pieces(shattering *job, int32_t count)
{
    const int32_t triangles = (int32_t)job->mesh->triangle_count;
    int32_t owed = triangles / 2;
    job->growth = gbx_min(gbx_sqrt(gbx_div(triangles, 2 * count)), GBX_FX(3));
    GBX_EACH_CHUNK (job->mesh, chunk) {
        GBX_EACH_FACE (job->mesh, chunk, face) {
            for (uint32_t half = 0; half < (face.count == 4 ? 2U : 1U); half++) {
                if ((owed += count) < triangles) continue;
                owed -= triangles;
                add_piece(job, chunk, &face, half);
            }
        }
    }
}

int32_t gbx_shatter(gbx_actor actor, gbx_vec3 point, gbx_shatter_style style)
{
    gbx_mesh *instance = gbx_get(actor, gbx_mesh);
    const gbx_mesh_header *mesh = gbx_mesh_of(actor);
    if (!mesh || !instance->enabled) return 0;
    gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    const gbx_wireframe *wireframe = gbx_get(actor, gbx_wireframe);
    if (!style.speed) style.speed = GBX_FX(3);
    if (!style.seconds) style.seconds = GBX_FX(1.5);
    shattering job = {instance,
                      gbx_shape_of ? gbx_shape_of(slot, mesh) : mesh,
                      gbx_actor_world(slot),
                      wireframe && wireframe->enabled ? wireframe : NULL,
                      point,
                      style,
                      GBX_ONE,
                      INT32_MAX};
    int32_t count =
        gbx_debris_room(gbx_min(style.pieces ? style.pieces : 24, (int32_t)mesh->triangle_count));
    if (count) add_pieces(&job, count);
    for (gbx_piece *piece = gbx_pieces_end - count; piece != gbx_pieces_end; piece++)
        piece->floor = job.lowest - style.drop;
    instance->enabled = false;
    return count;
}
