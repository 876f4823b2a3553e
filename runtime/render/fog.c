/* A face in fog has each corner's colour moved towards the fog's, by the painters of fog_loops.S.
 *
 * That colour multiplies a texture, so it can darken one to nothing but never hide it. A textured
 * face is therefore darkened, and the fog is then added to it by a second, plain polygon: a veil.
 */
#include <greybox/fog.h>

#include "runtime/core/system.h"
#include "runtime/render/mesh/fog_steps.h"
#include "runtime/render/mesh/loop_offsets.h"
#include "runtime/render/near/near_faces.h"
#include "runtime/world/components.h"

GBX_DEFINE(gbx_fog, .roots = GBX_ON_3D | GBX_ON_NONE);

/* A colour that has none of these bits is black on screen. */
#define VISIBLE_BITS 0xF8F8F8U

enum { LOOK_TINTING = 1 << 24, LOOK_BLACK = 2 << 24, LOOK_VEILED = 3 << 24 };
enum { RATE_BITS = 18 };
enum { FAINTEST_VEIL = GBX_ONE / 64, VEIL_SHIFT = 4, VEIL_STEPS = GBX_ONE >> VEIL_SHIFT };

/** By amount, with the command of a veil's triangle. */
uint32_t gbx_veil_colors[VEIL_STEPS + 1];

/** By GBX_BATCH_QUADS, and then plain, textured or veiled. */
extern const gbx_painter gbx_fog_painters[6];

/** A vertex's amount is its depth beyond `start`, up to `span`, times `rate`. */
void gbx_measure_fog(uint32_t count, int32_t start, int32_t span, uint32_t rate);

GBX_INLINE uint32_t towards_far_color(uint32_t color, uint32_t amount)
{
    GTE_SET(GTE_COLOR, color);
    GTE_SET(GTE_IR0, amount);
    GTE_RUN(GTE_FOG);
    return (uint32_t)GTE_GET(GTE_RGB2);
}

static void set_far_color(uint32_t color)
{
    GTE_CONTROL(GTE_FAR_COLOR, (color & 0xFF) << 4);
    GTE_CONTROL(GTE_FAR_COLOR + 1, (color >> 8 & 0xFF) << 4);
    GTE_CONTROL(GTE_FAR_COLOR + 2, (color >> 16 & 0xFF) << 4);
}

/* The GPU rounds a face and its veil down apart, which half a step makes up for. */
static void mix_veil_colors(uint32_t fog)
{
    const uint32_t half_a_step = 0x040404, most = 0xFBFBFB;
    set_far_color(0);
    for (uint32_t i = 0; i <= VEIL_STEPS; i++)
        gbx_veil_colors[i] =
            (towards_far_color(fog & most, GBX_ONE - (i << VEIL_SHIFT)) + half_a_step) |
            GP0(GP0_POLYGON | GP0_GOURAUD | GP0_BLENDED);
}

static GBX_HOT("1_fog") void measure(const gbx_object *object)
{
    /* The fog may end too far away to have a depth; then its span is only roughly known. */
    enum { WHOLE = GBX_ONE << RATE_BITS, SPARE_BITS = 12 };
    const uint64_t fine = (uint64_t)(uint32_t)(gbx_frame_fog.end - gbx_frame_fog.start) *
                              (uint32_t)object->view->depth_scale >>
                          SPARE_BITS;
    const uint32_t span =
        (fine > WHOLE ? WHOLE : (uint32_t)fine) >> (SPARE_BITS - object->slot_shift) | 1;
    gbx_measure_fog(object->job.chunk->vertex_count, gbx_object_depth(object, gbx_frame_fog.start),
                    (int32_t)span, WHOLE / span + 1);
}

static void adapt(const gbx_object *object, const gbx_mesh_batch *batch, gbx_face_source *source,
                  gbx_batch_record *record)
{
    static gbx_texture_binding binding;
    const uint32_t blend = gbx_blend_of(object, batch), look = gbx_frame_fog.look;
    const bool solid = !blend && !(batch->flags & GBX_BATCH_CUT_OUT),
               textured = batch->flags & GBX_BATCH_TEXTURED,
               veiled = solid && textured && look == LOOK_VEILED;
    source->style |= GBX_STYLE_GOURAUD;
    record->painter = gbx_fog_painters[(batch->flags & GBX_BATCH_QUADS) + 2 * (textured + veiled)];
    record->flags |= RECORD_FOGGED;
    if (veiled || blend > GBX_BLEND_AVERAGE) record->flags |= RECORD_FADES_TO_BLACK;
    if (solid && (!textured || look != LOOK_TINTING)) record->flags |= RECORD_VANISHES;
    if (!veiled) return;
    /* The face does not blend, but leaves the mode that its veil needs. */
    binding = *source->texture;
    binding.page |= gp0_blend(GBX_BLEND_ADD) << 16;
    source->texture = &binding;
}

/* A listed face becomes a batch of its own, whose four shades are its corners' colours. */
typedef struct {
    const gbx_object *object;
    gbx_face_source source;
    bool is_being_split;                      /* the splitter is set up for `source` */
    uint32_t flags;                           /* of its batch's record */
    uint16_t amounts[GBX_CHUNK_MAX_VERTICES]; /* which splitting would overwrite */
} listed_batch;

static void draw_alone(const gbx_face_source *source, uint32_t *slot)
{
    if (slot) {
        gbx_draw_whole_face(slot, source, source->faces);
        return;
    }
    gbx_start_splitting_batch(source);
    gbx_split_face(source->faces);
}

/* Most faces that are split lie nearer than the fog. */
static bool split_if_clear(listed_batch *batch, const uint32_t *face)
{
    const uint32_t indices = *face, quad = batch->source.style & GBX_BATCH_QUADS;
    uint32_t any = 0;
    for (int i = 0; i < 4; i++)
        any |= batch->amounts[gbx_corner_vertex(indices, i < 3 || quad ? i : 0)];
    if (any) return batch->is_being_split = false;
    if (!batch->is_being_split) gbx_start_splitting_batch(&batch->source);
    gbx_split_face(face);
    return batch->is_being_split = true;
}

static __attribute__((noinline)) void draw_listed_face(const listed_batch *batch,
                                                       const gbx_listed_face *listed)
{
    const gbx_face_source *source = &batch->source;
    const uint32_t *face = listed->word;
    uint32_t colors[4], veil_colors[4], words[4] = {*face, 0x03020100}, any = 0, all = GBX_ONE;
    if (source->style & GBX_BATCH_TEXTURED)
        __builtin_memcpy(words + 2, face + (face - source->faces) + 2 * source->face_count, 8);
    for (int i = 0; i < (source->style & GBX_BATCH_QUADS ? 4 : 3); i++) {
        uint32_t amount = batch->amounts[gbx_corner_vertex(*face, i)];
        colors[i] =
            towards_far_color(source->colors[face[source->face_count] >> 8 * i & 0xFF], amount);
        veil_colors[i] = gbx_veil_colors[amount >> VEIL_SHIFT] & 0xFFFFFF;
        any |= amount;
        all &= amount;
    }
    gbx_face_source alone = *source;
    alone.faces = words;
    alone.face_count = 1;
    alone.colors = colors;
    const uint32_t both = RECORD_VANISHES | RECORD_FADES_TO_BLACK;
    if (all && batch->flags & RECORD_VANISHES) {
        alone.style &= GBX_BATCH_QUADS;
        colors[0] = gbx_frame_fog.color;
    } else if ((batch->flags & both) == both && any >= FAINTEST_VEIL) {
        /* What is linked first is drawn last. */
        gbx_face_source veil = alone;
        gbx_texture_binding mode = {0};
        veil.style &= GBX_BATCH_QUADS | GBX_STYLE_GOURAUD;
        veil.colors = veil_colors;
        gbx_blend_source(&veil, &mode, GBX_BLEND_ADD);
        draw_alone(&veil, listed->slot);
    }
    draw_alone(&alone, listed->slot);
}

static void draw_those(listed_batch *batch, const gbx_listed_face *face, const gbx_listed_face *end,
                       bool whole)
{
    const gbx_object *object = batch->object;
    for (const gbx_batch_record *started = NULL; face != end; face++) {
        if ((face->slot != NULL) != whole) continue;
        if (!started || face->record != started) {
            const gbx_mesh_batch *own = gbx_batch_at(object, face->record->batch);
            started = face->record;
            gbx_batch_record record = {0};
            gbx_find_face_source(&batch->source, object, own);
            adapt(object, own, &batch->source, &record);
            batch->flags = record.flags;
            batch->is_being_split = false;
            set_far_color(record.flags & RECORD_FADES_TO_BLACK ? 0 : gbx_frame_fog.color);
        }
        if (whole || !split_if_clear(batch, face->word)) draw_listed_face(batch, face);
    }
}

static void draw_listed(gbx_object *object, gbx_listed_face *first, const gbx_listed_face *end)
{
    listed_batch batch;
    batch.object = object;
    for (uint32_t i = 0, count = object->job.chunk->vertex_count; i < count; i++)
        batch.amounts[i] = GBX_PROJECTED[i].fog;
    draw_those(&batch, first, end, true);
    gbx_start_splitting(object);
    gbx_start_splitting_chunk(object);
    draw_those(&batch, first, end, false);
}

static void draw(void)
{
    static const gbx_fog_steps steps = {measure, adapt, draw_listed};
    static uint32_t veil_color; /* that gbx_veil_colors holds */
    gbx_frame_fog.steps = NULL;
    GBX_EACH (gbx_fog, fog) {
        if (!fog->enabled || !gbx_component_is_active(fog)) continue;
        const gbx_fixed start = gbx_clamp(fog->start, 0, GBX_FX(8000));
        const uint32_t color = gbx_color_word(fog->color), look = !(color & VISIBLE_BITS)
                                                                      ? LOOK_BLACK
                                                                  : fog->veil ? LOOK_VEILED
                                                                              : LOOK_TINTING;
        gbx_frame_fog = (gbx_fog_state){color, start, gbx_clamp(fog->end, start + 1, GBX_FX(8001)),
                                        look, &steps};
        if (look == LOOK_VEILED && color != veil_color) mix_veil_colors(veil_color = color);
        return;
    }
}

const gbx_system gbx_fog_system = {.name = "fog", .stage = GBX_STAGE_RESOURCES, .draw = draw};
