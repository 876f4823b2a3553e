/* Holds its mesh in one pose after another, and keeps the vertices for --dump. */
#include <greybox/greybox.h>

#include "formats/mesh.h"
#include "runtime/core/bank.h"

#define Capture_FIELDS(PROP, STATE) STATE(uint32_t next)
GBX_COMPONENT(Capture);

extern const struct {
    const char *clip;
    gbx_fixed time;
} poses[];
extern const uint32_t pose_count;

static struct {
    uint32_t magic;
    int32_t center[3], grid_bits;
    uint32_t count;
    int16_t parts[180000];
} kept;
static bool drawn;

static void keep(gbx_actor self)
{
    const gbx_mesh_header *mesh = gbx_entry(gbx_get(self, gbx_mesh)->model.id, GBX_ENTRY_MESH);
    const gbx_mesh_chunk *chunks = gbx_at(mesh, mesh->chunks_at);
    for (const gbx_mesh_chunk *chunk = chunks; chunk != chunks + mesh->chunk_count; chunk++) {
        const int16_t *trios = gbx_at(mesh, chunk->vertices_at);
        for (uint32_t i = 0; i < chunk->vertex_count; i++) {
            const int16_t *trio = trios + i / 3 * 10;
            kept.parts[kept.count++] = trio[i % 3 * 2];
            kept.parts[kept.count++] = trio[i % 3 * 2 + 1];
            kept.parts[kept.count++] = trio[6 + i % 3];
        }
    }
    for (int axis = 0; axis < 3; axis++) kept.center[axis] = mesh->center[axis];
    kept.grid_bits = mesh->grid_bits;
    kept.magic = 0x50534F50 + gbx_get(self, Capture)->next;
}

static void tick(Capture *capture, gbx_actor self)
{
    if ((capture->next && !drawn) || capture->next > pose_count) return;
    drawn = false;
    keep(self);
    if (capture->next++ == pose_count) return;
    gbx_animator *animator = gbx_get(self, gbx_animator);
    GBX_ASSERT(gbx_animator_select(animator, poses[capture->next - 1].clip));
    gbx_animator_seek(animator, poses[capture->next - 1].time);
}

static void draw(Capture *capture, gbx_actor self)
{
    (void)capture, (void)self;
    drawn = true;
}

GBX_DEFINE(Capture, .tick = tick, .draw = draw);
