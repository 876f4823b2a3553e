#include "runtime/render/near_faces.h"

#include "runtime/psx/gte.h"
#include "runtime/render/near_vertex.h"
#include "runtime/render/split_rule.h"

typedef gbx_near_vertex vertex;

static void load_corner(vertex *corner, const gbx_near_job *job, uint32_t index, uint32_t color,
                        uint32_t uv)
{
    const gbx_vertex_trio *trios = gbx_at(job->object->mesh, job->chunk->vertices_at);
    uint32_t trio_index = index * 171 >> 9, within = index - 3 * trio_index; /* index / 3 */
    const gbx_vertex_trio *trio = &trios[trio_index];
    gbx_vec3 turned = gte_rotate_exact(trio->xy[within], ((const uint16_t *)&trio->z01)[within]);
    corner->x =
        job->origin.x * (1 << GBX_FINE_BITS) + (turned.x >> (GBX_FIXED_BITS - GBX_FINE_BITS));
    corner->y =
        job->origin.y * (1 << GBX_FINE_BITS) + (turned.y >> (GBX_FIXED_BITS - GBX_FINE_BITS));
    corner->z =
        job->origin.z * (1 << GBX_FINE_BITS) + (turned.z >> (GBX_FIXED_BITS - GBX_FINE_BITS));
    corner->color = color;
    corner->uv = (uv & 0xFF) << 8 | (uv & 0xFF00) << 16;
    gbx_project_near_vertex(GBX_SPLITTER, corner);
}

static int32_t size_of(gbx_vec3 vector)
{
    return gbx_abs(vector.x) + gbx_abs(vector.y) + gbx_abs(vector.z);
}

static gbx_vec3 between(const vertex *from, const vertex *to)
{
    return (gbx_vec3){to->x - from->x, to->y - from->y, to->z - from->z};
}

static gbx_vec3 shrunk(gbx_vec3 vector, int bits)
{
    return (gbx_vec3){vector.x >> bits, vector.y >> bits, vector.z >> bits};
}

/* Whether the camera is well behind the triangle's plane. A face seen almost edge-on is left to
 * its pieces: rounding may turn some of them to the front, and then they are what covers a gap. */
static bool clearly_faces_away(const vertex *a, const vertex *b, const vertex *c)
{
    int32_t mirror = GBX_SPLITTER->mirror;
    if (!((a->outside | b->outside | c->outside) & GBX_UNPROJECTED)) {
        gte_start_screen_area(a->xy, b->xy, c->xy);
        int32_t outline = gbx_abs(gbx_screen_x(b->xy) - gbx_screen_x(a->xy)) +
                          gbx_abs(gbx_screen_y(b->xy) - gbx_screen_y(a->xy)) +
                          gbx_abs(gbx_screen_x(c->xy) - gbx_screen_x(a->xy)) +
                          gbx_abs(gbx_screen_y(c->xy) - gbx_screen_y(a->xy));
        return (GTE_GET(GTE_MAC0) ^ mirror) < -2 * outline;
    }
    gbx_vec3 u = between(a, b), v = between(a, c), corner = {a->x, a->y, a->z};
    int32_t extent = size_of(u) + size_of(v) + size_of(corner);
    int excess = gbx_max(0, 32 - 15 - __builtin_clz((uint32_t)extent | 1));
    u = shrunk(u, excess), v = shrunk(v, excess), corner = shrunk(corner, excess);
    gbx_vec3 normal = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    int64_t volume =
        (int64_t)normal.x * corner.x + (int64_t)normal.y * corner.y + (int64_t)normal.z * corner.z;
    /* The second term bounds what shrinking can have changed. */
    int64_t margin = (int64_t)size_of(normal) * (extent >> excess >> 8) +
                     (int64_t)(size_of(u) + size_of(v)) * (extent >> excess) * 2;
    return (mirror ? -volume : volume) < -margin;
}

/* Halving a quad's sides keeps its shape and its texture only if it is nearly a parallelogram. */
static bool is_parallelogram(const vertex *a, const vertex *b, const vertex *c, const vertex *d)
{
    int32_t twist = size_of(gbx_vec3_subtract(between(a, b), between(d, c)));
    int32_t skew_u =
        (int32_t)((a->uv & 0xFFFF) + (c->uv & 0xFFFF) - (b->uv & 0xFFFF) - (d->uv & 0xFFFF));
    int32_t skew_v = (int32_t)((a->uv >> 16) + (c->uv >> 16) - (b->uv >> 16) - (d->uv >> 16));
    return 8 * twist <= size_of(between(b, d)) && gbx_abs(skew_u) <= 1 << 8 &&
           gbx_abs(skew_v) <= 1 << 8;
}

static void draw_face(const gbx_near_job *job, const gbx_face_source *source, const uint32_t *face)
{
    const gbx_splitter *splitter = GBX_SPLITTER;
    const bool quad = source->style & GBX_BATCH_QUADS;
    const uint32_t triangles = quad ? 2 : 1;
    vertex *corners = GBX_NEAR_VERTICES, *spare = corners + 4;
    gbx_polygon polygon;
    gbx_read_face(&polygon, source, (uint32_t)(face - source->faces));

    uint32_t all_outside = ~0U, any_outside = 0;
    for (int i = 0; i < (quad ? 4 : 3); i++) {
        load_corner(&corners[i], job, gbx_corner_offset(*face, i) >> GBX_CORNER_SHIFT,
                    polygon.color[i], (i < 2 ? polygon.uv01 : polygon.uv23) >> 16 * (i % 2));
        all_outside &= corners[i].outside;
        any_outside |= corners[i].outside;
    }
    if (all_outside & GBX_OUT_OF_VIEW) return;
    const vertex *a = &corners[0], *b = &corners[1], *d = &corners[2], *c = &corners[3];
    if (clearly_faces_away(a, b, d) && (!quad || clearly_faces_away(b, c, d))) {
        gbx_mesh_counters.back_faces += triangles;
        return;
    }
    if (any_outside & GBX_UNPROJECTED) gbx_mesh_counters.triangles_clipped += triangles;

    if (quad && is_parallelogram(a, b, c, d)) {
        gbx_split_polygon(splitter, a, b, c, d, spare);
        return;
    }
    gbx_split_polygon(splitter, a, b, d, NULL, spare);
    if (quad) gbx_split_polygon(splitter, b, c, d, NULL, spare);
}

void gbx_draw_near_faces(const gbx_near_job *job)
{
    const gbx_object *object = job->object;
    /* The least depth that can be scaled up to where the GTE divides. */
    const int32_t least_near = 1 << GBX_FINE_BITS;
    gbx_splitter *splitter = GBX_SPLITTER;
    splitter->view = object->view;
    splitter->near = gbx_max(object->near << GBX_FINE_BITS, least_near);
    splitter->far = object->far << GBX_FINE_BITS;
    splitter->screen_distance = object->view->screen_distance;
    splitter->width = gbx_frame.video.width;
    splitter->height = gbx_frame.video.height;
    splitter->slot_shift = object->slot_shift + GBX_FINE_BITS;
    splitter->mirror = object->mirror;
    splitter->tolerance = job->tolerance;

    const gbx_mesh_batch *batch = gbx_at(object->mesh, job->chunk->batches_at);
    const uint32_t *const *face = job->faces, *const *end = face + job->face_count;
    for (; face != end; batch++) {
        const gbx_face_source source = gbx_face_source_of(object, batch, job->colors);
        splitter->style = source.style & ~(uint32_t)GBX_BATCH_QUADS;
        splitter->texture = *source.texture;
        for (; face != end && (uintptr_t)(*face - source.faces) < source.face_count; face++)
            draw_face(job, &source, *face);
    }
}
