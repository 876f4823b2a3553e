/* A mesh is a list of chunks, each small enough for its projected vertices and lit
 * colours to fit the scratchpad.
 * All chunks lie on one integer grid, so a vertex that two of them share lands on one pixel. */
#pragma once

#include <stdint.h>

enum {
    GBX_SCRATCHPAD_WORDS = 256,
    GBX_PROJECTED_VERTEX_WORDS = 2,
    GBX_CHUNK_MAX_VERTICES = 126, /* projected three at a time */
    GBX_CHUNK_MAX_SHADES = 255,
    GBX_CHUNK_MAX_FACES = 256,

    /* The GTE multiplies by Q12 matrices, so moving by 4096 grid steps involves no rounding. */
    GBX_CHUNK_ORIGIN_SHIFT = 12,
    GBX_CHUNK_BOUNDS_SHIFT = 4,
    GBX_MESH_MAX_EXTENT = 1 << 18, /* grid steps from the centre */
    GBX_MESH_MAX_GRID_BITS = 24,
    GBX_NORMAL_ONE = 127 << 8,
    GBX_DARKEST_BAKED_TINT = 32, /* the GTE can brighten a colour eight times */
};

typedef struct {
    int32_t center[3];    /* of the grid and the bounding sphere; Q12 metres */
    int32_t radius;       /* Q12 metres */
    int32_t grid_bits;    /* one step is 2^-grid_bits metres */
    int32_t finest_texel; /* the least texel_size of any batch */
    uint32_t triangle_count;
    uint32_t chunk_count, chunks_at;
    uint32_t texture_count, textures_at; /* uint16_t entry numbers */
    uint32_t effects_at;                 /* gbx_mesh_effect */
    uint32_t baked_tint;   /* the actor's colour that its baked ones include; zero if it has none */
    uint32_t skeleton_at;  /* formats/skeleton.h; zero for none */
    uint32_t skin_at;      /* with a skeleton */
    uint32_t edges_at;     /* formats/edges.h; zero for none */
    uint16_t longest_edge; /* of any chunk */
    uint16_t chunk_flags;  /* that any chunk has */
    /* The next level of detail is a mesh with the same grid, textures and skeleton. It is drawn
     * once a length of `coarser_error` bounds steps takes no more than a pixel. */
    uint32_t coarser_at; /* zero for none */
    uint32_t coarser_error;
} gbx_mesh_header;
_Static_assert(sizeof(gbx_mesh_header) == 76, "a new layout needs a new GBX_BANK_VERSION");

enum {
    GBX_CHUNK_COLORED = 1 << 0, /* some shade, in any level of detail, is not GBX_NEUTRAL_COLOR */
    GBX_CHUNK_HAS_ORIGIN = 1 << 1, /* other than zero */
    GBX_CHUNK_LAYERED = 1 << 2,    /* some batch has a sort bias, or decals */
    GBX_CHUNK_HAS_EFFECTS = 1 << 3,
    GBX_CHUNK_SMOOTH = 1 << 4, /* every corner has the shade of the same number as its vertex */
};

typedef struct {
    /* Its bounding box's centre and half sizes, in steps >> GBX_CHUNK_BOUNDS_SHIFT. */
    uint32_t center_xy, center_and_half_z, half_xy;
    uint32_t origin_xy; /* what its vertices are relative to, >> GBX_CHUNK_ORIGIN_SHIFT */
    int16_t origin_z;
    uint16_t longest_edge; /* in steps >> GBX_CHUNK_BOUNDS_SHIFT; diagonals count */
    uint8_t vertex_count;  /* a multiple of three, like shade_count */
    uint8_t shade_count;
    uint8_t flags;
    uint8_t
        shades_in_trios; /* the first, of which each three have one colour, and are lit at once */
    uint16_t batch_count;
    uint16_t triangle_count;
    uint32_t vertices_at; /* gbx_vertex_trio */
    uint32_t shades_at;   /* shade_count normals, as many colours, and any baked ones */
    uint32_t batches_at;
} gbx_mesh_chunk;
_Static_assert(sizeof(gbx_mesh_chunk) == 40, "a new layout needs a new GBX_BANK_VERSION");

/** A face's shade indices start here: they count words of the scratchpad. */
static inline uint32_t gbx_first_shade(const gbx_mesh_chunk *chunk)
{
    return GBX_PROJECTED_VERTEX_WORDS * (uint32_t)chunk->vertex_count;
}

/** Three vertices in the five words that the GTE's registers want. */
typedef struct {
    uint32_t xy[3], z01, z2;
} gbx_vertex_trio;

/* A shade is a normal with a colour. The normal's word holds z in byte 0, x in byte 1 and y in the
 * upper half, so it is the GTE's XY as it stands and its Z after one shift. On textured faces a
 * colour of 128 leaves the texel unchanged. */
enum { GBX_NEUTRAL_COLOR = 0x808080 };

enum {
    GBX_BATCH_QUADS = 1 << 0,
    GBX_BATCH_TEXTURED = 1 << 1,
    GBX_BATCH_WINDOWED = 1 << 2,    /* its texture repeats */
    GBX_BATCH_COLORS_VARY = 1 << 3, /* across a face; without it, an unlit face is flat */
    GBX_BATCH_SHADES_VARY = 1 << 4, /* likewise for a lit face */
    GBX_BATCH_DECALS = 1 << 5,      /* sorted by their nearest corners, not their farthest */
    GBX_BATCH_CUT_OUT = 1 << 6,     /* its texture has holes */
};

/** A material that blends, or whose texture scrolls. */
typedef struct {
    int16_t scroll[2]; /* windows a second along u and v; Q12 */
    uint8_t window[2]; /* texels */
    uint16_t blend;
} gbx_mesh_effect;
_Static_assert(sizeof(gbx_mesh_effect) == 8, "a new layout needs a new GBX_BANK_VERSION");

/** Faces that take the same kind of packet. `faces_at` leads to face_count words of vertex
 *  indices, then as many of shade indices (a byte a corner), then, when textured, two words a face
 *  of u and v bytes. Corners run clockwise on screen; a quad is the triangles 0-1-2 and 2-1-3. */
typedef struct {
    uint16_t face_count;
    uint8_t flags;
    uint8_t texture; /* index into the mesh's textures */
    uint32_t faces_at;
    int16_t sort_bias;     /* how much deeper they are sorted, in steps >> GBX_CHUNK_BOUNDS_SHIFT */
    uint16_t texel_size;   /* on average, in Q12 metres; the largest value for plain faces */
    uint16_t longest_edge; /* like the chunk's */
    uint16_t effect;       /* one more than its index into the mesh's; zero for none */
} gbx_mesh_batch;
_Static_assert(sizeof(gbx_mesh_batch) == 16, "a new layout needs a new GBX_BANK_VERSION");

/* Vertex indices take seven bits each and start at bit 3, so that a shift and a mask give the byte
 * offset of a projected vertex. */
#define GBX_FACE_MARK 0x80000000U /* set in every such word */
enum { GBX_CORNER_BITS = 7, GBX_CORNER_SHIFT = 3, GBX_CORNER_MASK = 0x7F << GBX_CORNER_SHIFT };

static inline uint32_t gbx_pack_corner(int corner, uint32_t vertex)
{
    return vertex << (GBX_CORNER_SHIFT + GBX_CORNER_BITS * corner);
}

static inline uint32_t gbx_corner_offset(uint32_t face, int corner)
{
    return face >> (GBX_CORNER_BITS * corner) & GBX_CORNER_MASK;
}

static inline uint32_t gbx_pack_xy(int32_t x, int32_t y)
{
    return ((uint32_t)x & 0xFFFF) | (uint32_t)y << 16;
}
