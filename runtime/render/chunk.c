#include "runtime/render/chunk.h"

#include "runtime/psx/gte.h"
#include "runtime/psx/system.h"
#include "runtime/render/face_loops.h"
#include "runtime/render/lighting.h"
#include "runtime/render/near_faces.h"
#include "runtime/render/split_rule.h"

/* A chunk's colours, when they are neither the cooked ones nor in the scratchpad. */
static uint32_t color_buffer[GBX_CHUNK_MAX_SHADES];
static const uint32_t *near_faces[GBX_CHUNK_MAX_FACES];

/* How far outside one pair of the screen's edges a point lies, measured along that axis. */
GBX_INLINE int32_t beyond_edge(const gbx_view_axis *axis, int32_t across, int32_t ahead)
{
    return gbx_abs(across) - gbx_multiply_high(2 * ahead, axis->edge_slope);
}

/* False if the chunk cannot be seen; otherwise says what its faces must be tested for. */
GBX_INLINE bool classify(const gbx_object *object, const gbx_mesh_chunk *chunk, int32_t *nearest,
                         gbx_face_tests *tests)
{
    const gbx_view *view = object->view;
    gte_set_vector(chunk->center_xy, (uint32_t)chunk->center_z);
    GTE_RUN(GTE_ROTATE);
    /* The centre is only good to one bounds step in each direction. */
    int32_t radius =
        gbx_multiply_shift(chunk->radius, object->step, 16) + (2 << GBX_CHUNK_BOUNDS_SHIFT);
    gbx_vec3 center = gte_result();
    int32_t z = center.z * (1 << GBX_CHUNK_BOUNDS_SHIFT) + object->translation.z;
    if (z + radius < object->near || z - radius > object->far) return false;

    int32_t outside_x =
        beyond_edge(&view->x, center.x * (1 << GBX_CHUNK_BOUNDS_SHIFT) + object->translation.x, z);
    int32_t reach_x = gbx_multiply_shift(radius, view->x.reach, 16);
    if (outside_x > reach_x) return false;
    int32_t outside_y =
        beyond_edge(&view->y, center.y * (1 << GBX_CHUNK_BOUNDS_SHIFT) + object->translation.y, z);
    int32_t reach_y = gbx_multiply_shift(radius, view->y.reach, 16);
    if (outside_y > reach_y) return false;

    *nearest = gbx_max(*nearest, z - radius);
    if (outside_x < -reach_x && outside_y < -reach_y && z + radius < object->far)
        *tests = GBX_TEST_NOTHING;
    return true;
}

/* Loads each three vertices while the GTE projects the last. The final load reads past them, into
 * the rest of the mesh. */
GBX_INLINE void project(const gbx_vertex_trio *vertices, uint32_t count)
{
    const volatile gbx_vertex_trio *next = vertices;
    uint32_t xy0 = next->xy[0], xy1 = next->xy[1], xy2 = next->xy[2], z01 = next->z01,
             z2 = next->z2;
    for (gbx_projected *out = GBX_PROJECTED, *end = out + count; out != end; out += 3) {
        gte_set_vector(xy0, z01);
        GTE_SET(GTE_V1_XY, xy1);
        GTE_SET(GTE_V1_Z, z01 >> 16);
        GTE_SET(GTE_V2_XY, xy2);
        GTE_SET(GTE_V2_Z, z2);
        GTE_RUN(GTE_PROJECT_THREE);
        next++;
        xy0 = next->xy[0], xy1 = next->xy[1], xy2 = next->xy[2], z01 = next->z01, z2 = next->z2;
        GTE_STORE(GTE_SCREEN_XY0, out[0].xy);
        GTE_STORE(GTE_SCREEN_XY1, out[1].xy);
        GTE_STORE(GTE_SCREEN_XY2, out[2].xy);
        GTE_STORE(GTE_DEPTH1, out[0].depth);
        GTE_STORE(GTE_DEPTH2, out[1].depth);
        GTE_STORE(GTE_DEPTH3, out[2].depth);
    }
}

GBX_INLINE const uint32_t *light(const gbx_object *object, const gbx_mesh_chunk *chunk,
                                 uint32_t scratchpad_used)
{
    uint32_t *lit = GBX_SCRATCHPAD + scratchpad_used;
    gbx_light_shades(lit, gbx_at(object->mesh, chunk->shades_at), chunk->shade_count,
                     chunk->flags & GBX_CHUNK_ONE_COLOR);
    return lit;
}

/* Prebuilt packets hold an unlit chunk's colours already, so these are found only when needed. */
static const uint32_t *colors_of(gbx_face_job *job, const gbx_mesh_chunk *chunk)
{
    const gbx_object *object = job->object;
    if (job->colors) return job->colors;
    const uint32_t *normals = gbx_at(object->mesh, chunk->shades_at);
    job->colors = normals + chunk->shade_count;
    if (object->tint != GBX_NO_TINT) {
        gbx_tint_colors(color_buffer, job->colors, chunk->shade_count, object->tint);
        job->colors = color_buffer;
    }
    return job->colors;
}

static __attribute__((noinline)) void rebuild_packets(gbx_face_job *job,
                                                      const gbx_mesh_chunk *chunk,
                                                      gbx_cached_chunk *cached, uint32_t tint)
{
    if (!cached->packets)
        gbx_packet_cache_allocate(cached, gbx_chunk_packet_bytes(job->object, chunk));
    if (!cached->packets) return;
    gbx_prebuild_packets(cached->packets, job->object, chunk, colors_of(job, chunk));
    cached->tint = tint;
}

GBX_INLINE uint8_t *prebuilt_packets(gbx_face_job *job, const gbx_mesh_chunk *chunk,
                                     gbx_cached_chunk *cached)
{
    if (!cached) return NULL;
    uint32_t tint = job->object->lit ? GBX_NO_TINT : job->object->tint;
    if (cached->tint != tint) rebuild_packets(job, chunk, cached, tint);
    if (!cached->packets) return NULL;
    gbx_packet_cache_used += cached->bytes;
    /* Only packets made afresh are checked against the budget one by one. */
    return chunk->triangle_count <= gbx_frame.triangles_left ? (uint8_t *)cached->packets : NULL;
}

static __attribute__((noinline)) uint32_t
draw_afresh(gbx_face_job *job, const gbx_mesh_chunk *chunk, const gbx_mesh_batch *batch)
{
    gbx_face_source source = gbx_face_source_of(job->object, batch, colors_of(job, chunk));
    return gbx_draw_faces(job, &source);
}

GBX_INLINE void draw_batches(gbx_face_job *job, const gbx_mesh_chunk *chunk, uint8_t *packets,
                             gbx_face_tests tests)
{
    const gbx_object *object = job->object;
    const gbx_mesh_batch *batch = gbx_at(object->mesh, chunk->batches_at);
    for (const gbx_mesh_batch *end = batch + chunk->batch_count; batch != end; batch++) {
        const uint32_t **first_near = job->next_near;
        uint32_t count = batch->face_count, style = gbx_style_of(batch->flags, object->lit);
        uint32_t to_triangles = style & GBX_BATCH_QUADS, drawn;
        job->faces = gbx_at(object->mesh, batch->faces_at);
        job->face_count = count;
        job->style = style;
        job->packets = packets;
        if (packets) {
            drawn = gbx_link_faces(job, tests);
            gbx_frame.triangles_left -= (int32_t)(drawn << to_triangles);
            packets += count * gbx_packet_layouts[style].size;
        } else {
            drawn = draw_afresh(job, chunk, batch);
        }
        gbx_mesh_counters.back_faces +=
            (count - drawn - job->out_of_view - (uint32_t)(job->next_near - first_near))
            << to_triangles;
    }
}

static __attribute__((noinline)) void draw_near_faces(gbx_face_job *job,
                                                      const gbx_mesh_chunk *chunk, gbx_vec3 origin)
{
    const uint32_t *colors = colors_of(job, chunk);
    /* Splitting takes over the scratchpad. */
    if (job->object->lit)
        colors = __builtin_memcpy(color_buffer, colors, chunk->shade_count * sizeof *colors);
    gbx_draw_near_faces(&(gbx_near_job){.object = job->object,
                                        .chunk = chunk,
                                        .origin = origin,
                                        .colors = colors,
                                        .tolerance = job->tolerance,
                                        .faces = near_faces,
                                        .face_count = (uint32_t)(job->next_near - near_faces)});
}

/* For faces so large that the depths of their corners may not fit the GTE's 16 bits. */
static __attribute__((noinline)) void list_all_as_near(gbx_face_job *job,
                                                       const gbx_mesh_chunk *chunk)
{
    const gbx_mesh_batch *batches = gbx_at(job->object->mesh, chunk->batches_at);
    for (uint32_t i = 0; i < chunk->batch_count; i++) {
        const uint32_t *faces = gbx_at(job->object->mesh, batches[i].faces_at);
        for (uint32_t face = 0; face < batches[i].face_count; face++)
            *job->next_near++ = &faces[face];
    }
}

GBX_INLINE void draw_chunk(gbx_face_job *job, const gbx_mesh_chunk *chunk, gbx_cached_chunk *cached,
                           int32_t nearest, gbx_face_tests tests)
{
    const gbx_object *object = job->object;
    uint32_t vertex_count = chunk->vertex_count;
    int32_t longest_edge = gbx_multiply_shift(chunk->longest_edge, object->step, 16) + 1;
    bool oversized =
        (longest_edge >= GBX_FAR_DEPTH / 2 && tests != GBX_TEST_NOTHING) || object->slot_shift < 0;
    job->split_depth =
        gbx_max(gbx_max(object->near, object->view->screen_distance) + 1,
                gbx_multiply_shift(longest_edge, GBX_SPLIT_RANGE * object->view->max_stretch,
                                   GBX_STRETCH_BITS));
    if (nearest < job->split_depth) tests = GBX_TEST_NEAR;

    gbx_vec3 origin = object->translation;
    if (chunk->origin_xy | (uint16_t)chunk->origin_z)
        origin =
            gbx_vec3_add(origin, gte_rotate_exact(chunk->origin_xy, (uint32_t)chunk->origin_z));
    gte_set_translation(origin.x, origin.y, origin.z);
    project(gbx_at(object->mesh, chunk->vertices_at), vertex_count);
    gbx_mesh_counters.vertices += vertex_count;

    job->colors =
        object->lit ? light(object, chunk, vertex_count * GBX_PROJECTED_VERTEX_WORDS) : NULL;
    job->next_near = near_faces;
    if (oversized)
        list_all_as_near(job, chunk);
    else
        draw_batches(job, chunk, prebuilt_packets(job, chunk, cached), tests);
    if (job->next_near != near_faces) draw_near_faces(job, chunk, origin);
}

void gbx_draw_chunks(const gbx_object *object, gbx_cached_chunk *cached)
{
    const gbx_mesh_header *mesh = object->mesh;
    const gbx_mesh_chunk *chunks = gbx_at(mesh, mesh->chunks_at);
    const uint32_t count = mesh->chunk_count;
    const int32_t tolerance = mesh->texture_count ? GBX_TEXTURED_TOLERANCE : GBX_PLAIN_TOLERANCE;
    /* A lone chunk's bounds are the object's. */
    const bool classified = object->on_screen || count == 1;
    gbx_face_job job;
    job.object = object;
    job.tolerance = tolerance * (gbx_frame.video.width >= 512 ? 2 : 1);

    uint32_t visible = 0;
    for (uint32_t i = 0; i < count; i++) {
        int32_t nearest = object->nearest;
        gbx_face_tests tests = object->on_screen ? GBX_TEST_NOTHING : GBX_TEST_EDGES;
        if (!classified && !classify(object, &chunks[i], &nearest, &tests)) continue;
        draw_chunk(&job, &chunks[i], cached ? &cached[i] : NULL, nearest, tests);
        visible++;
    }
    gbx_mesh_counters.chunks_tested += count;
    gbx_mesh_counters.chunks_visible += visible;
}
