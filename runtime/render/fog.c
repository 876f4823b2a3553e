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

#define HOT GBX_HOT("6_doubtful.2")

/* Any less fog than this adds nothing that shows. */
enum { FAINTEST_VEIL = GBX_ONE / 64 };

/* How much fog lies before each of the chunk's vertices. */
static uint16_t amounts[GBX_CHUNK_MAX_VERTICES];

typedef struct {
    const gbx_chunk_job *job;
    gbx_face_source source;
    gbx_texture_binding binding;
    bool veiled;
    bool vanishes; /* in full fog, a face is a plain polygon of the fog's colour */
} batch_in_fog;

GBX_INLINE void set_far_color(uint32_t color)
{
    GTE_CONTROL(GTE_FAR_COLOR, (color & 0xFF) << 4);
    GTE_CONTROL(GTE_FAR_COLOR + 1, (color >> 8 & 0xFF) << 4);
    GTE_CONTROL(GTE_FAR_COLOR + 2, (color >> 16 & 0xFF) << 4);
}

GBX_INLINE uint32_t towards_far_color(uint32_t color, uint32_t amount)
{
    GTE_SET(GTE_COLOR, color);
    GTE_SET(GTE_IR0, amount);
    GTE_RUN(GTE_FOG);
    return (uint32_t)GTE_GET(GTE_RGB2);
}

/* False if the fog reaches none of them. */
static bool measure_vertices(const gbx_chunk_job *job)
{
    /* The fog may end too far away to have a depth, so its rate is found from a part of it. */
    const gbx_fixed depth = gbx_frame_fog.end - gbx_frame_fog.start,
                    part = gbx_min(depth, job->object->view->far);
    const int32_t start = job->object->fog_start,
                  span = gbx_max(gbx_object_depth(job->object, part), 1),
                  rate = (part == depth ? GBX_ONE : gbx_div(part, depth)) * (1 << 16) / span + 1;
    int32_t any = 0;
    for (uint32_t i = 0, count = job->chunk->vertex_count; i < count; i++) {
        int32_t beyond = GBX_PROJECTED[i].depth - start,
                amount = beyond <= 0 ? 0 : gbx_min(gbx_multiply_shift(beyond, rate, 16), GBX_ONE);
        amounts[i] = (uint16_t)amount;
        any |= amount;
    }
    return any;
}

static HOT __attribute__((noinline)) void
start_batch(batch_in_fog *fogged, const gbx_mesh_batch *batch, const uint32_t *colors)
{
    const gbx_object *object = fogged->job->object;
    const uint32_t blend = batch->effect | object->blend ? gbx_blend_of(object, batch) : 0,
                   color = gbx_frame_fog.color;
    const bool solid = !blend && !(batch->flags & GBX_BATCH_CUT_OUT),
               textured = batch->flags & GBX_BATCH_TEXTURED, black = !(color & VISIBLE_BITS),
               veiled = solid && textured && gbx_frame_fog.veil && !black;
    fogged->source = gbx_face_source_of(object, batch, colors);
    fogged->source.style |= GBX_STYLE_GOURAUD;
    fogged->veiled = veiled;
    fogged->vanishes = solid && (!textured || veiled || black);
    set_far_color(veiled || blend > GBX_BLEND_AVERAGE ? 0 : color);
    if (!veiled) return;
    /* The face does not blend, but leaves the mode that its veil needs. */
    fogged->binding = *fogged->source.texture;
    fogged->binding.page |= gp0_blend(GBX_BLEND_ADD) << 16;
    fogged->source.texture = &fogged->binding;
}

GBX_INLINE uint32_t amount_at(uint32_t indices, int corner)
{
    return amounts[gbx_corner_offset(indices, corner) / sizeof(gbx_projected)];
}

/* With black as the far colour. The GPU rounds a face and its veil down apart, which half a step
 * makes up for. */
GBX_INLINE uint32_t veil_color(uint32_t amount)
{
    const uint32_t half_a_step = 0x040404, most = 0xFBFBFB;
    return towards_far_color(gbx_frame_fog.color & most, GBX_ONE - amount) + half_a_step;
}

GBX_INLINE const uint32_t *uvs_of(const gbx_face_source *source, const uint32_t *face)
{
    return face + (face - source->faces) + 2 * source->face_count;
}

GBX_INLINE void link_up_to(uint32_t *slot, uint32_t *end, int corners)
{
    uint32_t *packet = gbx_frame.next_packet;
    gbx_frame.next_packet = end;
    gbx_frame.triangles_left -= corners - 2;
    gbx_link_packet(slot, packet, gbx_packet_length((uint32_t)(end - packet) * 4));
}

/* One loop writes every kind of packet, as several would not fit the instruction cache. */
GBX_INLINE void draw_face(const batch_in_fog *fogged, const uint32_t *face, uint32_t *slot)
{
    const gbx_face_source *source = &fogged->source;
    const uint32_t style = source->style, indices = *face;
    const int corners = style & GBX_BATCH_QUADS ? 4 : 3;
    const uint32_t a = amount_at(indices, 0), b = amount_at(indices, 1), c = amount_at(indices, 2),
                   d = corners == 4 ? amount_at(indices, 3) : c;
    const uint32_t shape = GP0(GP0_POLYGON | (corners == 4 ? GP0_QUAD : 0));
    if (gbx_frame.triangles_left < 2 * (corners - 2)) {
        gbx_mesh_counters.triangles_dropped += (uint32_t)corners - 2;
        return;
    }
    uint32_t *word = gbx_frame.next_packet + 1;
    if (a & b & c & d & GBX_ONE && fogged->vanishes) {
        *word++ = shape | gbx_frame_fog.color;
        for (int i = 0; i < corners; i++) *word++ = gbx_corner_of(indices, i)->xy;
        link_up_to(slot, word, corners);
        return;
    }
    /* What is linked first is drawn last. */
    if (fogged->veiled && (a | b | c | d) >= FAINTEST_VEIL) {
        uint32_t command = shape | GP0(GP0_GOURAUD | GP0_BLENDED);
        for (int i = 0; i < corners; i++, command = 0) {
            *word++ = veil_color(amount_at(indices, i)) | command;
            *word++ = gbx_corner_of(indices, i)->xy;
        }
        link_up_to(slot, word++, corners);
    }
    const gbx_texture_binding *texture = source->texture;
    const uint32_t *colors = source->colors;
    const uint16_t *uvs = (const uint16_t *)uvs_of(source, face),
                   offset = (uint16_t)texture->uv_offset;
    uint32_t command = GP0(GBX_POLYGON_COMMAND(style)), shades = face[source->face_count],
             extra = texture->palette, page = texture->page;
    if (style & GBX_BATCH_WINDOWED) *word++ = texture->window;
    for (int i = 0; i < corners; i++, command = 0, shades >>= 8, extra = page) {
        *word++ = towards_far_color(colors[shades & 0xFF], amount_at(indices, i)) | command;
        *word++ = gbx_corner_of(indices, i)->xy;
        if (style & GBX_BATCH_TEXTURED) *word++ = (uint16_t)(uvs[i] + offset) | extra;
    }
    if (style & GBX_BATCH_WINDOWED) *word++ = GP0(GP0_TEXTURE_WINDOW);
    link_up_to(slot, word, corners);
}

/* Keeps the faces that are to be split, at `kept`, and returns their end. */
static HOT __attribute__((noinline)) const uint32_t **
draw_whole_faces(const gbx_chunk_job *job, const uint32_t **face, const uint32_t **end)
{
    const uint32_t **kept = face;
    batch_in_fog fogged;
    fogged.job = job;
    const gbx_face_source *source = &fogged.source;
    for (const gbx_mesh_batch *batch = gbx_at(job->object->mesh, job->chunk->batches_at);
         face != end; batch++) {
        if (!gbx_batch_has(job->object, batch, *face)) continue;
        start_batch(&fogged, batch, job->colors);
        for (; face != end && (uintptr_t)(*face - source->faces) < source->face_count; face++) {
            uint32_t xy[4];
            int32_t slot = 0;
            gbx_verdict found = gbx_judge_face(job, **face, source, xy, &slot);
            if (found == GBX_FACE_TO_SPLIT) *kept++ = *face;
            if (found == GBX_FACE_FACES_AWAY)
                gbx_mesh_counters.back_faces += source->style & GBX_BATCH_QUADS ? 2 : 1;
            if (found == GBX_FACE_WHOLE)
                draw_face(
                    &fogged, *face,
                    &gbx_frame.slots[gbx_clamp(slot + source->slot_bias, 0, GBX_DEPTH_SLOTS - 1)]);
        }
    }
    return kept;
}

/* The splitter gets the face as a batch of its own, whose four shades are its corners' colours. */
static void split_in_fog(const batch_in_fog *fogged, const uint32_t *face)
{
    const gbx_face_source *source = &fogged->source;
    uint32_t colors[4], veil_colors[4], words[4] = {*face, 0x03020100}, any = 0;
    if (source->style & GBX_BATCH_TEXTURED) __builtin_memcpy(words + 2, uvs_of(source, face), 8);
    for (int i = 0; i < (source->style & GBX_BATCH_QUADS ? 4 : 3); i++) {
        uint32_t amount = amount_at(*face, i), shade = face[source->face_count] >> 8 * i & 0xFF;
        colors[i] = towards_far_color(source->colors[shade], amount);
        veil_colors[i] = veil_color(amount);
        any |= amount;
    }
    gbx_face_source alone = *source;
    alone.faces = words;
    alone.face_count = 1;
    if (fogged->veiled && any >= FAINTEST_VEIL) {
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

static void draw_faces(const gbx_chunk_job *job, const uint32_t **face, const uint32_t **end)
{
    if (!measure_vertices(job)) {
        gbx_draw_doubtful_faces(job, face, end);
        return;
    }
    if (!job->oversized) end = draw_whole_faces(job, face, end);
    if (face == end) return;
    const uint32_t *colors = gbx_start_splitting(job);
    batch_in_fog fogged = {.job = job};
    for (const gbx_mesh_batch *batch = gbx_at(job->object->mesh, job->chunk->batches_at);
         face != end; batch++) {
        if (!gbx_batch_has(job->object, batch, *face)) continue;
        start_batch(&fogged, batch, colors);
        for (; face != end && gbx_batch_has(job->object, batch, *face); face++)
            split_in_fog(&fogged, *face);
    }
}

static void draw(void)
{
    gbx_frame_fog.draw_faces = NULL;
    GBX_EACH (gbx_fog, fog) {
        if (!fog->enabled || !gbx_component_is_active(fog)) continue;
        gbx_fixed start = gbx_clamp(fog->start, 0, GBX_FX(8000));
        gbx_frame_fog =
            (gbx_fog_state){gbx_pack_color(fog->color), start,
                            gbx_clamp(fog->end, start + 1, GBX_FX(8001)), fog->veil, draw_faces};
        return;
    }
}

const gbx_system gbx_fog_system = {.name = "fog", .stage = GBX_STAGE_RESOURCES, .draw = draw};
