/* A face in fog has its packet made afresh, with each corner's colour moved towards the fog's.
 *
 * That colour multiplies a texture, so it can darken one to nothing but never hide it. A textured
 * face is therefore darkened, and the fog is then added to it by a second, plain polygon: a veil.
 */
#include <greybox/fog.h>

#include "runtime/core/system.h"
#include "runtime/render/fog.h"
#include "runtime/render/near_faces.h"
#include "runtime/world/components.h"

GBX_DEFINE(gbx_fog, .roots = GBX_ON_3D | GBX_ON_NONE);

/* A colour that has none of these bits is black on screen. */
#define VISIBLE_BITS 0xF8F8F8U

/* The GPU rounds a face and its veil down apart, which this makes up for. */
#define HALF_A_STEP 0x040404U

/* For each of the chunk's vertices. They are read by its offset in the scratchpad. */
typedef struct {
    uint32_t amount, veil;
} vertex_fog;
_Static_assert(sizeof(vertex_fog) == sizeof(gbx_projected), "one offset serves for both");

static vertex_fog vertices[GBX_CHUNK_MAX_VERTICES];

typedef struct {
    const gbx_chunk_job *job;
    gbx_face_source source;
    gbx_texture_binding binding;
    int32_t end; /* of the fog, in the object's units */
    bool veiled;
    bool vanishes; /* in full fog, a face is a plain polygon of the fog's colour */
} batch_in_fog;

static void set_far_color(uint32_t color)
{
    GTE_CONTROL(GTE_FAR_COLOR, (color & 0xFF) << 4);
    GTE_CONTROL(GTE_FAR_COLOR + 1, (color >> 8 & 0xFF) << 4);
    GTE_CONTROL(GTE_FAR_COLOR + 2, (color >> 16 & 0xFF) << 4);
}

GBX_INLINE void start_fogging(uint32_t color, uint32_t amount)
{
    GTE_SET(GTE_COLOR, color);
    GTE_SET(GTE_IR0, amount);
    GTE_RUN(GTE_FOG);
}

static void measure_vertices(const gbx_chunk_job *job)
{
    const gbx_fixed depth = gbx_max(gbx_frame_fog.end - gbx_frame_fog.start, 1);
    const int32_t start = gbx_object_depth(job->object, gbx_frame_fog.start);
    /* The fog may end too far away to have a depth, so its rate is found from a part of it. */
    const gbx_fixed part = gbx_min(depth, job->object->view->far);
    const int32_t span = gbx_max(gbx_object_depth(job->object, part), 1),
                  rate = (part == depth ? GBX_ONE : gbx_div(part, depth)) * (1 << 16) / span;
    set_far_color(gbx_frame_fog.color);
    for (uint32_t i = 0; i < job->chunk->vertex_count; i++) {
        int32_t beyond = gbx_max(GBX_PROJECTED[i].depth - start, 0);
        uint32_t amount = (uint32_t)gbx_min(gbx_multiply_shift(beyond, rate + 1, 16), GBX_ONE);
        start_fogging(HALF_A_STEP, amount);
        vertices[i].amount = amount;
        GTE_STORE(GTE_RGB2, vertices[i].veil);
    }
}

static void start_batch(batch_in_fog *fogged, const gbx_mesh_batch *batch, const uint32_t *colors)
{
    const gbx_object *object = fogged->job->object;
    const uint32_t blend = batch->effect | object->blend ? gbx_blend_of(object, batch) : 0;
    const bool solid = !blend && !(batch->flags & GBX_BATCH_CUT_OUT),
               textured = batch->flags & GBX_BATCH_TEXTURED,
               black = !(gbx_frame_fog.color & VISIBLE_BITS);
    fogged->source = gbx_face_source_of(object, batch, colors);
    fogged->source.style |= GBX_STYLE_GOURAUD;
    fogged->binding = *fogged->source.texture;
    fogged->source.texture = &fogged->binding;
    fogged->veiled = solid && textured && gbx_frame_fog.veil && !black;
    fogged->vanishes = solid && (!textured || fogged->veiled || black);
    /* The face does not blend, but leaves the mode that its veil needs. */
    if (fogged->veiled) fogged->binding.page |= gp0_blend(GBX_BLEND_ADD) << 16;
    set_far_color(fogged->veiled || blend > GBX_BLEND_AVERAGE ? 0 : gbx_frame_fog.color);
}

GBX_INLINE const vertex_fog *fog_at(uint32_t face, int corner)
{
    return (const void *)((const uint8_t *)vertices + gbx_corner_offset(face, corner));
}

/* Returns the bits of all its veil's colours. */
GBX_INLINE uint32_t fog_corners(uint32_t colors[4], uint32_t veil[4], const gbx_face_source *source,
                                const uint32_t *face, bool quad, bool veiled)
{
    const uint32_t indices = *face, shades = face[source->face_count], *given = source->colors;
    uint32_t bits = 0;
    const int count = quad ? 4 : 3;
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        start_fogging(given[shades >> 8 * i & 0xFF], fog_at(indices, i)->amount);
        if (veiled) bits |= veil[i] = fog_at(indices, i)->veil;
        colors[i] = (uint32_t)GTE_GET(GTE_RGB2);
    }
    return bits;
}

GBX_INLINE const uint32_t *uvs_of(const gbx_face_source *source, const uint32_t *face)
{
    return face + (face - source->faces) + 2 * source->face_count;
}

/* Returns the end of the faces that are to be split. */
GBX_INLINE const uint32_t **draw_faces(const batch_in_fog *fogged, const uint32_t **to_split,
                                       const uint32_t shape, const bool veiled)
{
    const gbx_face_source *source = &fogged->source;
    const gbx_object *object = fogged->job->object;
    const bool quad = shape & GBX_BATCH_QUADS;
    const uint32_t style = (source->style & (GBX_BATCH_WINDOWED | GBX_STYLE_BLENDED)) | shape |
                           GBX_STYLE_GOURAUD,
                   last_pixel = object->view->last_pixel;
    const int32_t mirror = object->mirror, far = object->far,
                  safe = source->decals ? INT32_MAX : fogged->job->split_depth;
    for (const uint32_t *face = source->faces, *end = face + source->face_count; face != end;
         face++) {
        const uint32_t indices = *face;
        const gbx_projected *a = gbx_corner_of(indices, 0), *b = gbx_corner_of(indices, 1),
                            *c = gbx_corner_of(indices, 2),
                            *d = quad ? gbx_corner_of(indices, 3) : c;
        gbx_polygon polygon = {.xy = {a->xy, b->xy, c->xy, d->xy}};
        if (gbx_off_screen(polygon.xy, last_pixel)) continue;
        int32_t nearest = gbx_least(a->depth, b->depth, c->depth, d->depth), slot;
        gbx_verdict verdict = nearest >= far ? GBX_FACE_HIDDEN : GBX_FACE_FACES_AWAY;
        if (nearest < safe) {
            verdict = gbx_judge_face(fogged->job, indices, source, &slot);
        } else if (nearest < far && gbx_faces_camera(a->xy, b->xy, c->xy, d->xy, quad, mirror)) {
            verdict = GBX_FACE_WHOLE;
            slot = gbx_greatest(a->depth, b->depth, c->depth, d->depth) >> object->slot_shift;
        }
        if (verdict == GBX_FACE_TO_SPLIT) *to_split++ = face;
        if (verdict == GBX_FACE_FACES_AWAY) gbx_mesh_counters.back_faces += quad ? 2 : 1;
        if (verdict != GBX_FACE_WHOLE) continue;

        const uint32_t place =
            (uint32_t)gbx_clamp(slot + source->slot_bias, 0, GBX_DEPTH_SLOTS - 1);
        if (fogged->vanishes && nearest >= fogged->end) {
            polygon.color[0] = gbx_frame_fog.color;
            gbx_draw_polygon(place, shape & GBX_BATCH_QUADS, NULL, &polygon);
            continue;
        }
        gbx_polygon veil = {.xy = {a->xy, b->xy, c->xy, d->xy}};
        uint32_t bits = fog_corners(polygon.color, veil.color, source, face, quad, veiled);
        /* What is linked first is drawn last. */
        if (bits & VISIBLE_BITS && gbx_frame.triangles_left >= 4)
            gbx_draw_polygon(place,
                             (shape & GBX_BATCH_QUADS) | GBX_STYLE_GOURAUD | GBX_STYLE_BLENDED,
                             NULL, &veil);
        if (shape & GBX_BATCH_TEXTURED) {
            polygon.uv01 = uvs_of(source, face)[0];
            polygon.uv23 = uvs_of(source, face)[1];
        }
        gbx_draw_polygon(place, style, &fogged->binding, &polygon);
    }
    return to_split;
}

typedef const uint32_t **face_loop(const batch_in_fog *fogged, const uint32_t **to_split);

#define FACE_LOOP(name, shape, veiled)                                                  \
    static const uint32_t **name(const batch_in_fog *fogged, const uint32_t **to_split) \
    {                                                                                   \
        return draw_faces(fogged, to_split, shape, veiled);                             \
    }
FACE_LOOP(plain_triangles, 0, false)
FACE_LOOP(plain_quads, GBX_BATCH_QUADS, false)
FACE_LOOP(textured_triangles, GBX_BATCH_TEXTURED, false)
FACE_LOOP(textured_quads, GBX_BATCH_TEXTURED | GBX_BATCH_QUADS, false)
FACE_LOOP(veiled_triangles, GBX_BATCH_TEXTURED, true)
FACE_LOOP(veiled_quads, GBX_BATCH_TEXTURED | GBX_BATCH_QUADS, true)

static face_loop *const face_loops[] = {plain_triangles, plain_quads,      textured_triangles,
                                        textured_quads,  veiled_triangles, veiled_quads};

/* The splitter gets the face as a batch of its own, whose four shades are its corners' colours. */
static void split_in_fog(const batch_in_fog *fogged, const uint32_t *face)
{
    const gbx_face_source *source = &fogged->source;
    const bool quad = source->style & GBX_BATCH_QUADS;
    uint32_t colors[4], veil_colors[4], words[4] = {*face, 0x03020100};
    if (source->style & GBX_BATCH_TEXTURED) __builtin_memcpy(words + 2, uvs_of(source, face), 8);
    uint32_t bits = fog_corners(colors, veil_colors, source, face, quad, true);
    gbx_face_source alone = *source;
    alone.faces = words;
    alone.face_count = 1;
    if (fogged->veiled && bits & VISIBLE_BITS) {
        gbx_face_source veil = alone;
        gbx_texture_binding mode = {0};
        veil.style &= GBX_BATCH_QUADS | GBX_STYLE_GOURAUD;
        veil.colors = veil_colors;
        gbx_blend_source(&veil, &mode, GBX_BLEND_ADD);
        gbx_split_lone_face(fogged->job, &veil);
    }
    alone.colors = colors;
    gbx_split_lone_face(fogged->job, &alone);
}

static void draw_chunk(const gbx_chunk_job *job)
{
    static const uint32_t *to_split[GBX_CHUNK_MAX_FACES];
    const gbx_object *object = job->object;
    const gbx_mesh_batch *batches = gbx_at(object->mesh, job->chunk->batches_at);
    batch_in_fog fogged = {.job = job};
    fogged.end = gbx_frame_fog.end > object->view->far
                     ? INT32_MAX
                     : gbx_object_depth(object, gbx_frame_fog.end);
    const uint32_t **end = to_split;
    measure_vertices(job);
    for (const gbx_mesh_batch *batch = batches; batch != batches + job->chunk->batch_count;
         batch++) {
        start_batch(&fogged, batch, job->colors);
        uint32_t loop =
            (batch->flags & (GBX_BATCH_QUADS | GBX_BATCH_TEXTURED)) + 2U * fogged.veiled;
        if (!job->oversized) end = face_loops[loop](&fogged, end);
        for (uint32_t i = 0; job->oversized && i < batch->face_count; i++)
            *end++ = fogged.source.faces + i;
    }
    if (end == to_split) return;

    const uint32_t *colors = gbx_start_splitting(job), **face = to_split;
    for (const gbx_mesh_batch *batch = batches; face != end; batch++) {
        if (!gbx_batch_has(object, batch, *face)) continue;
        start_batch(&fogged, batch, colors);
        for (; face != end && gbx_batch_has(object, batch, *face); face++)
            split_in_fog(&fogged, *face);
    }
}

static void draw(void)
{
    gbx_frame_fog.draw_chunk = NULL;
    GBX_EACH (gbx_fog, fog) {
        if (!fog->enabled || !gbx_component_is_active(fog)) continue;
        gbx_fixed start = gbx_clamp(fog->start, 0, GBX_FX(8000));
        gbx_frame_fog =
            (gbx_fog_state){gbx_pack_color(fog->color), start,
                            gbx_clamp(fog->end, start + 1, GBX_FX(8001)), fog->veil, draw_chunk};
        return;
    }
}

const gbx_system gbx_fog_system = {.name = "fog", .stage = GBX_STAGE_RESOURCES, .draw = draw};
