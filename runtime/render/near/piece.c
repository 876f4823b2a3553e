/* What happens to every face and piece near the camera, unless it has to be halved. */
#include "runtime/render/near/lattice.h"

GBX_PREFER_SMALL_CODE

typedef gbx_near_vertex vertex;

#define HOT GBX_HOT("5_split.4_pieces")

/* The GPU takes a quad's corners as a, b, d, c. */
static GBX_HOT("5_split.1_whole")
    __attribute__((noinline)) void draw_whole(const gbx_piece *piece, int32_t depth)
{
    const gbx_splitter *splitter = GBX_SPLITTER;
    const vertex *a = piece->a, *b = piece->b, *c = piece->c, *d = piece->d;
    gbx_polygon polygon = {
        .xy = {a->xy, b->xy, d->xy, c->xy},
        .color = {a->color, b->color, d->color, c->color},
        .uv01 = gbx_whole_texels(a->uv + GBX_HALF_TEXELS) |
                gbx_whole_texels(b->uv + GBX_HALF_TEXELS) << 16,
        .uv23 = gbx_whole_texels(d->uv + GBX_HALF_TEXELS) |
                gbx_whole_texels(c->uv + GBX_HALF_TEXELS) << 16,
    };
    gbx_draw_polygon(gbx_frame.slots + gbx_clamp((depth >> (splitter->slot_shift + GBX_FINE_BITS)) +
                                                     splitter->slot_bias,
                                                 0, GBX_DEPTH_SLOTS - 1),
                     splitter->style | (c != d ? GBX_BATCH_QUADS : 0), &splitter->texture,
                     &polygon);
}

GBX_INLINE bool faces_camera(const gbx_piece *piece)
{
    return gbx_faces_camera(piece->a->xy, piece->b->xy, piece->d->xy, piece->c->xy,
                            piece->c != piece->d, GBX_SPLITTER->mirror);
}

void gbx_draw_piece(const gbx_piece *piece, int32_t depth)
{
    if (faces_camera(piece)) draw_whole(piece, depth);
}

static __attribute__((noinline)) bool exceeds_gpu(const gbx_piece *piece)
{
    const vertex *const *corners = &piece->a;
    for (int i = 0; i < 4; i++)
        if (gbx_exceeds_gpu(corners[i]->xy, corners[(i + 1) % 4]->xy)) return true;
    return gbx_exceeds_gpu(piece->b->xy, piece->d->xy);
}

/* False if no lattice would do. Its nearest cell warps the most. */
static GBX_HOT("5_split.5_lattice")
    __attribute__((noinline)) bool draw_as_lattice(const gbx_piece *quad, int32_t warp,
                                                   int32_t nearest, int32_t depth)
{
    int32_t allowed = gbx_allowed_warp(nearest, nearest, GBX_SPLITTER->tolerance);
    int shift = 2 * warp <= 7 * allowed ? 1 : 2;
    int32_t cells = 1 << 2 * shift, reserve = gbx_frame.clip_reserve_left,
            triangles = gbx_frame.triangles_left;
    if (warp > 11 * allowed || cells > reserve || 2 * cells > triangles) return false;
    /* A lattice does not check its slots, and has room for the biases that the cooker chooses. */
    int32_t bias = GBX_SPLITTER->slot_bias;
    if ((uint32_t)bias > GBX_DEPTH_SLOTS / 4 &&
        (bias > 0 || nearest >> (GBX_SPLITTER->slot_shift + GBX_FINE_BITS) <= -bias))
        return false;
    /* Every cell is sorted by the same corner as the quad. */
    uint32_t to_sorted = quad->a->depth == depth   ? 0
                         : quad->b->depth == depth ? LATTICE_POINT_BYTES
                         : quad->d->depth == depth ? LATTICE_ROW_BYTES
                                                   : LATTICE_ROW_BYTES + LATTICE_POINT_BYTES;
    gbx_frame.clip_reserve_left = reserve - (cells - 1);
    int32_t drawn = gbx_draw_lattice(quad, shift, to_sorted, &gbx_frame.next_packet);
    gbx_frame.triangles_left -= 2 * drawn;
    return true;
}

HOT bool gbx_finish_projected_piece(const gbx_piece *piece)
{
    const vertex *a = piece->a, *b = piece->b, *c = piece->c, *d = piece->d;
    /* Its neighbours cover its edges, so it can go whole even if a sliver of it would face the
     * camera. */
    if (!faces_camera(piece)) {
        if (piece == &GBX_SPLITTER->whole) gbx_mesh_counters.back_faces += c != d ? 2 : 1;
        return true;
    }
    gbx_warp warp = gbx_warp_of((uint32_t[]){a->xy, b->xy, d->xy, c->xy},
                                (int32_t[]){a->depth, b->depth, d->depth, c->depth}, c != d);
    if (warp.pixels > GP0_MAX_SPAN_Y && exceeds_gpu(piece)) return false;
    int32_t nearest = gbx_least(a->depth, b->depth, c->depth, d->depth),
            farthest = gbx_greatest(a->depth, b->depth, c->depth, d->depth);
    int32_t depth = GBX_SPLITTER->decals ? nearest : farthest;
    if (warp.amount <= gbx_allowed_warp(nearest, farthest, GBX_SPLITTER->tolerance)) {
        draw_whole(piece, depth);
        return true;
    }
    /* Cells lie at other angles to the camera than the whole does, so the worst is assumed. */
    int32_t worst = gbx_max(warp.amount, warp.pixels * ((farthest - nearest) / 3));
    bool coarse = !((a->outside | b->outside | c->outside | d->outside) & GBX_FINE);
    return coarse && c != d && draw_as_lattice(piece, worst, nearest, depth);
}
