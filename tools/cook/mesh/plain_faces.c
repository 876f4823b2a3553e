#include "tools/cook/mesh/plain_faces.h"

#include "formats/bank.h"
#include "formats/texture.h"
#include "tools/base/containers.h"

enum { PART_BITS = 5, PART_MASK = (1 << PART_BITS) - 1, STEP = 1 << (8 - PART_BITS), HOLE = 0 };

/* Coordinates beyond its size come round through a window. */
static guint texel_at(const gbx_texture_header *texture, guint u, guint v)
{
    const guint per_cell = (guint)gbx_texels_per_cell(texture->bits), x = u % texture->width;
    const guint16 *cells = gbx_at(texture, texture->pixels_at),
                  *palette = gbx_at(texture, texture->palette_at);
    const guint cell =
        cells[v % texture->height * (guint)gbx_texture_cells(texture) + x / per_cell];
    if (!texture->palette_size) return cell;
    return palette[(cell >> x % per_cell * texture->bits) % texture->palette_size];
}

static guint8 part_of(guint texel, int part)
{
    return (guint8)((texel >> PART_BITS * part & PART_MASK) * STEP);
}

typedef struct {
    guint low, high;
} range;

static range widened(range so_far, guint value)
{
    return (range){MIN(so_far.low, value), MAX(so_far.high, value)};
}

bool gbx_shows_one_color(GBytes *texture, const gbx_packed_face *face, gbx_color colors[4])
{
    const range empty = {G_MAXUINT, 0};
    range across = empty, down = empty, parts[3] = {empty, empty, empty};
    for (guint i = 0; i < face->count; i++) {
        across = widened(across, face->u[i]);
        down = widened(down, face->v[i]);
    }
    for (guint y = down.low; y <= down.high; y++) {
        for (guint x = across.low; x <= across.high; x++) {
            const guint texel = texel_at(g_bytes_get_data(texture, NULL), x, y);
            for (int i = 0; i < 3; i++) {
                parts[i] = widened(parts[i], part_of(texel, i));
                if (texel == HOLE || parts[i].high - parts[i].low > STEP) return false;
            }
        }
    }
    for (guint i = 0; i < face->count; i++) {
        const guint texel = texel_at(g_bytes_get_data(texture, NULL), face->u[i], face->v[i]);
        colors[i] = GBX_RGB(part_of(texel, 0), part_of(texel, 1), part_of(texel, 2));
    }
    return true;
}

typedef struct {
    guint corners, twinned_corners; /* of textured faces */
    guint corners_of_twins;
} shade_use;

static gbx_packed_face *textured_face(const gbx_packed_mesh *mesh, const gbx_plain_twin *twin)
{
    return &g_array_index(mesh->faces, gbx_packed_face, twin->index);
}

static shade_use *find_uses(const gbx_packed_mesh *mesh, const GArray *twins)
{
    shade_use *uses = g_new0(shade_use, mesh->shades->len);
    for (guint i = 0; i < mesh->faces->len; i++) {
        const gbx_packed_face *face = &g_array_index(mesh->faces, gbx_packed_face, i);
        for (guint j = 0; j < face->count; j++) uses[face->shades[j]].corners++;
    }
    for (guint i = 0; i < twins->len; i++) {
        const gbx_plain_twin *twin = &g_array_index(twins, gbx_plain_twin, i);
        const guint32 *shades = textured_face(mesh, twin)->shades;
        for (guint j = 0; j < twin->face.count; j++) {
            uses[shades[j]].twinned_corners++;
            uses[twin->face.shades[j]].corners_of_twins++;
        }
    }
    return uses;
}

/* Textured faces that share shades form a patch. Returns groups of shades. */
static guint *find_patches(const gbx_packed_mesh *mesh, const GArray *twins)
{
    guint *patches = gbx_groups_new(mesh->shades->len);
    for (guint i = 0; i < twins->len; i++) {
        const gbx_packed_face *face = textured_face(mesh, &g_array_index(twins, gbx_plain_twin, i));
        for (guint j = 1; j < face->count; j++)
            gbx_groups_join(patches, face->shades[j], face->shades[0]);
    }
    return patches;
}

/* A twin's share of those that all add. A shade is freed if every face that has it may go. */
static double shades_added(const gbx_packed_mesh *mesh, const gbx_plain_twin *twin,
                           const shade_use *uses)
{
    double added = 0;
    for (guint i = 0; i < twin->face.count; i++) {
        const shade_use *old = &uses[textured_face(mesh, twin)->shades[i]];
        if (old->twinned_corners == old->corners) added -= 1.0 / old->corners;
        added += 1.0 / uses[twin->face.shades[i]].corners_of_twins;
    }
    return added;
}

/* A flat face saves the GPU the most, and a shade that a bone turns costs the CPU twice. */
static double shades_allowed(const gbx_packed_mesh *mesh, const gbx_packed_face *face)
{
    const double rounding = 0.001;
    if (!(face->flags & GBX_BATCH_SHADES_VARY)) return 1 + rounding;
    return g_array_index(mesh->shades, gbx_shade, face->shades[0]).bone ? 0.25 : 0.5;
}

/* Faces of two colours cannot share a lit shade, as they could with a texture. So a patch keeps its
 * texture where its colours are so scattered that lighting them would cost the CPU too much. */
void gbx_take_plain_twins(gbx_packed_mesh *mesh, const GArray *twins)
{
    g_autofree shade_use *uses = find_uses(mesh, twins);
    g_autofree guint *patches = find_patches(mesh, twins);
    /* For each patch, the shades that its twins add beyond those allowed. */
    g_autofree double *excess = g_new0(double, mesh->shades->len);
    for (guint i = 0; i < twins->len; i++) {
        const gbx_plain_twin *twin = &g_array_index(twins, gbx_plain_twin, i);
        excess[gbx_group_of(patches, textured_face(mesh, twin)->shades[0])] +=
            shades_added(mesh, twin, uses) - shades_allowed(mesh, &twin->face);
    }
    for (guint i = 0; i < twins->len; i++) {
        const gbx_plain_twin *twin = &g_array_index(twins, gbx_plain_twin, i);
        gbx_packed_face *face = textured_face(mesh, twin);
        if (mesh->surface->baked_tint || excess[gbx_group_of(patches, face->shades[0])] <= 0)
            *face = twin->face;
    }
}
