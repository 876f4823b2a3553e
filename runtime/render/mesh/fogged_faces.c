/* Does for listed faces what the painters of fog_loops.S do for prebuilt ones. */
#include "runtime/render/mesh/fogging.h"
#include "runtime/render/mesh/loop_offsets.h"
#include "runtime/render/near/near_faces.h"

enum { FAINTEST_VEIL = GBX_ONE / 64 };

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
            gbx_towards_far_color(source->colors[face[source->face_count] >> 8 * i & 0xFF], amount);
        veil_colors[i] = gbx_veil_colors[amount >> GBX_VEIL_SHIFT] & 0xFFFFFF;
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
            gbx_adapt_to_fog(object, own, &batch->source, &record);
            batch->flags = record.flags;
            batch->is_being_split = false;
            gbx_set_far_color(record.flags & RECORD_FADES_TO_BLACK ? 0 : gbx_frame_fog.color);
        }
        if (whole || !split_if_clear(batch, face->word)) draw_listed_face(batch, face);
    }
}

void gbx_draw_fogged_faces(gbx_object *object, gbx_listed_face *first, const gbx_listed_face *end)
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
