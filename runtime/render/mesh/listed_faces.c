#include "runtime/render/mesh/fog_steps.h"
#include "runtime/render/near/near_faces.h"

enum { MOST_WAITING_CHUNKS = 8, MOST_WAITING_FACES = 64 };

static gbx_listed_face listed_faces[MOST_WAITING_FACES + GBX_CHUNK_MAX_FACES];
gbx_listed_face *gbx_next_listed = listed_faces;

/* Each one's faces follow the last's in the list. */
static struct {
    const gbx_mesh_chunk *chunk;
    gbx_listed_face *end;
} waiting[MOST_WAITING_CHUNKS];
uint32_t gbx_waiting_chunks;

void gbx_draw_whole_face(uint32_t *slot, const gbx_face_source *source, const uint32_t *face)
{
    const int32_t triangles = source->style & GBX_BATCH_QUADS ? 2 : 1;
    if (gbx_frame.triangles_left < triangles) {
        gbx_mesh_counters.triangles_dropped += (uint32_t)triangles;
        return;
    }
    gbx_frame.triangles_left -= triangles;
    gbx_face_corners corners;
    const uint32_t indices = *face;
    for (int i = 0; i < 4; i++) corners.xy[i] = GBX_PROJECTED[gbx_corner_vertex(indices, i)].xy;
    gbx_read_face(&corners, source, (uint32_t)(face - source->faces));
    uint32_t *packet = gbx_frame.next_packet,
             *end = gbx_write_packet(packet, source->style, source->texture, &corners);
    gbx_frame.next_packet = end;
    gbx_link_packet(slot, packet, gbx_packet_length((uint32_t)(end - packet) * 4));
}

/* It overwrites the list. */
static void draw_listed(gbx_object *object, gbx_listed_face *first, const gbx_listed_face *end)
{
    gbx_listed_face *to_split = first;
    const gbx_batch_record *record = NULL;
    gbx_face_source source;
    for (const gbx_listed_face *face = first; face != end; face++) {
        if (!face->slot) {
            *to_split++ = *face;
            continue;
        }
        if (!record || face->record != record) {
            record = face->record;
            gbx_find_face_source(&source, object, gbx_batch_at(object, record->batch));
        }
        gbx_draw_whole_face(face->slot, &source, face->word);
    }
    if (to_split == first) return;
    gbx_start_splitting(object);
    gbx_split_faces(object, first, to_split);
}

static __attribute__((noinline)) void finish_at_once(gbx_object *object, gbx_listed_face *first)
{
    const gbx_listed_face *end = gbx_next_listed;
    gbx_next_listed = first;
    gbx_find_chunk_colors(object);
    (gbx_is_fogged(object) ? gbx_frame_fog.steps->draw_listed : draw_listed)(object, first, end);
}

/* It leaves the job at the last of them. */
GBX_HOT("5_split.1") void gbx_finish_waiting_chunks(gbx_object *object)
{
    const gbx_listed_face *first = gbx_next_listed = listed_faces;
    const uint32_t count = gbx_waiting_chunks;
    gbx_waiting_chunks = 0;
    gbx_start_splitting(object);
    for (uint32_t i = 0; i < count; first = waiting[i++].end) {
        object->job.chunk = waiting[i].chunk;
        gbx_find_chunk_colors(object);
        gbx_split_faces(object, first, waiting[i].end);
    }
}

GBX_HOT("2_chunks.j_listed") void gbx_finish_chunk(gbx_object *object)
{
    const uint32_t count = gbx_waiting_chunks;
    gbx_listed_face *first = count ? waiting[count - 1].end : listed_faces, *end = gbx_next_listed;
    /* Light, fog and the positions of faces with no packets all lie in the scratchpad. */
    if (object->lit || gbx_is_fogged(object) || !first->record->packet_bytes) {
        finish_at_once(object, first);
        return;
    }
    waiting[count].chunk = object->job.chunk;
    waiting[count].end = end;
    gbx_waiting_chunks = count + 1;
    if (count + 1 == MOST_WAITING_CHUNKS || end > listed_faces + MOST_WAITING_FACES)
        gbx_finish_waiting_chunks(object);
}
