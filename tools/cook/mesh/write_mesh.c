#include <math.h>

#include "formats/bank.h"
#include "formats/mesh.h"
#include "tools/cook/blob.h"
#include "tools/cook/mesh/chunks.h"

/* The points or shades that one chunk uses, in the order that it numbers them. */
typedef struct {
    guint32 items[GBX_SCRATCHPAD_WORDS];
    guint count;
} local_list;

typedef struct {
    const gbx_packed_mesh *mesh;
    GByteArray *blob;
    local_list points, shades;
    bool is_smooth;
} chunk_writer;

static guint32 local_number(local_list *list, guint32 item)
{
    for (guint32 i = 0; i < list->count; i++)
        if (list->items[i] == item) return i;
    list->items[list->count] = item;
    return list->count++;
}

static void pad_to_trios(local_list *list)
{
    while (list->count % 3) list->items[list->count++] = list->items[0];
}

static const gint32 *position_of(const gbx_surface *surface, guint32 point)
{
    return g_array_index(surface->points, gbx_grid_point, point).at;
}

static double distance(const gint32 a[3], const gint32 b[3])
{
    return sqrt(pow(a[0] - b[0], 2) + pow(a[1] - b[1], 2) + pow(a[2] - b[2], 2));
}

static uint16_t longest_edge(const gbx_packed_face *faces, guint count)
{
    uint16_t longest = 0;
    for (guint i = 0; i < count; i++) longest = MAX(longest, faces[i].longest_edge);
    return longest;
}

static uint16_t texel_size(const gbx_packed_face *faces, guint count)
{
    double area = 0, texels = 0;
    for (guint i = 0; i < count; i++) {
        area += faces[i].area;
        texels += faces[i].texels;
    }
    return (uint16_t)(texels > 0 ? MIN(sqrt(area / texels) * 4096, G_MAXUINT16) : G_MAXUINT16);
}

static gbx_mesh_batch write_batch(chunk_writer *writer, const gbx_packed_face *faces, guint count)
{
    guint32 words[4 * GBX_CHUNK_MAX_FACES] = {0};
    guint32 *shades = words + count, *uvs = words + 2 * (gsize)count;
    for (guint i = 0; i < count; i++) {
        for (int j = 0; j < faces[i].count; j++) {
            const guint32 vertex = local_number(&writer->points, faces[i].points[j]),
                          shade = writer->is_smooth
                                      ? vertex
                                      : local_number(&writer->shades, faces[i].shades[j]);
            words[i] |= GBX_FACE_MARK | gbx_pack_corner(j, vertex);
            shades[i] |= (GBX_PROJECTED_VERTEX_WORDS * writer->points.count + shade) << 8 * j;
            uvs[2 * i + (guint)j / 2] |= (faces[i].u[j] | (guint32)faces[i].v[j] << 8)
                                         << 16 * (j % 2);
        }
    }
    gsize size = (faces->flags & GBX_BATCH_TEXTURED ? 4 : 2) * sizeof *words * count;
    return (gbx_mesh_batch){(uint16_t)count,
                            faces->flags,
                            faces->texture,
                            gbx_blob_add(writer->blob, words, size),
                            faces->sort_bias,
                            texel_size(faces, count),
                            longest_edge(faces, count),
                            faces->effect};
}

static void write_batches(chunk_writer *writer, gbx_mesh_chunk *chunk, gbx_packed_face *faces,
                          guint count)
{
    g_autoptr(GArray) batches = g_array_new(FALSE, FALSE, sizeof(gbx_mesh_batch));
    gbx_sort_into_batches(writer->mesh->surface, faces, count);
    for (guint first = 0, length; first < count; first += length) {
        length = gbx_batch_length(faces + first, count - first);
        gbx_mesh_batch batch = write_batch(writer, faces + first, length);
        g_array_append_val(batches, batch);
        if (batch.sort_bias || batch.flags & GBX_BATCH_DECALS) chunk->flags |= GBX_CHUNK_LAYERED;
        if (batch.effect) chunk->flags |= GBX_CHUNK_HAS_EFFECTS;
    }
    chunk->batch_count = (uint16_t)batches->len;
    chunk->batches_at = gbx_blob_add_array(writer->blob, batches);
}

static void write_vertices(chunk_writer *writer, gbx_mesh_chunk *chunk, const gint32 origin[3])
{
    gbx_vertex_trio trios[GBX_CHUNK_MAX_VERTICES / 3] = {0};

    for (guint i = 0; i < writer->points.count; i++) {
        const gint32 *at = position_of(writer->mesh->surface, writer->points.items[i]);
        gbx_vertex_trio *trio = &trios[i / 3];
        trio->xy[i % 3] = gbx_pack_xy(at[0] - origin[0], at[1] - origin[1]);
        *(i % 3 == 2 ? &trio->z2 : &trio->z01) |= gbx_pack_xy(at[2] - origin[2], 0)
                                                  << (i % 3 == 1 ? 16 : 0);
    }
    chunk->vertex_count = (uint8_t)writer->points.count;
    chunk->vertices_at =
        gbx_blob_add(writer->blob, trios, writer->points.count / 3 * sizeof *trios);
}

static gbx_shade shade_at(const chunk_writer *writer, guint32 number)
{
    return g_array_index(writer->mesh->shades, gbx_shade, number);
}

static int by_color(gconstpointer a, gconstpointer b, gpointer writer)
{
    return (int)shade_at(writer, *(const guint32 *)a).color -
           (int)shade_at(writer, *(const guint32 *)b).color;
}

/* Puts trios of one colour first, and returns how many shades they hold. */
static guint number_shades(chunk_writer *writer, const gbx_packed_face *faces, guint count)
{
    local_list all = {0}, odd = {0}, *ordered = &writer->shades;
    for (const gbx_packed_face *face = faces; face != faces + count; face++)
        for (int i = 0; i < face->count; i++) local_number(&all, face->shades[i]);
    g_qsort_with_data(all.items, (gint)all.count, sizeof *all.items, by_color, writer);
    for (; all.count % 3; all.count++) all.items[all.count] = all.items[all.count - 1];
    for (guint i = 0; i < all.count;) {
        if (i + 2 < all.count && by_color(&all.items[i], &all.items[i + 2], writer) == 0)
            for (int j = 0; j < 3; j++) ordered->items[ordered->count++] = all.items[i++];
        else
            odd.items[odd.count++] = all.items[i++];
    }
    memcpy(ordered->items + ordered->count, odd.items, odd.count * sizeof *odd.items);
    ordered->count = all.count;
    return all.count - odd.count;
}

/* If each vertex has one shade, of one colour, gives them the same numbers. That may repeat shades,
 * which is worth it only for a few. */
static bool match_shades_to_vertices(chunk_writer *writer, const gbx_packed_face *faces,
                                     guint count)
{
    const guint vertices = writer->points.count;
    if (gbx_chunk_words(vertices, vertices) > GBX_SCRATCHPAD_WORDS ||
        vertices > writer->shades.count + count / 4)
        return false;
    local_list matched = {.count = vertices};
    bool is_set[GBX_CHUNK_MAX_VERTICES] = {0};
    for (guint i = 0; i < vertices; i++) matched.items[i] = faces->shades[0];
    for (const gbx_packed_face *face = faces; face != faces + count; face++) {
        for (int i = 0; i < face->count; i++) {
            const guint32 vertex = local_number(&writer->points, face->points[i]);
            if ((is_set[vertex] && matched.items[vertex] != face->shades[i]) ||
                by_color(&face->shades[i], faces->shades, writer))
                return false;
            matched.items[vertex] = face->shades[i];
            is_set[vertex] = true;
        }
    }
    writer->shades = matched;
    return true;
}

static void write_shades(chunk_writer *writer, gbx_mesh_chunk *chunk)
{
    guint32 words[3 * GBX_CHUNK_MAX_SHADES];
    guint count = writer->shades.count;
    for (guint i = 0; i < count; i++) {
        gbx_shade shade = shade_at(writer, writer->shades.items[i]);
        if (shade.color != GBX_NEUTRAL_COLOR) chunk->flags |= GBX_CHUNK_COLORED;
        words[i] = shade.normal;
        words[count + i] = shade.color;
        words[2 * count + i] = shade.baked;
    }
    chunk->shade_count = (uint8_t)count;
    chunk->shades_at = gbx_blob_add(
        writer->blob, words, (writer->mesh->surface->baked_tint ? 3 : 2) * sizeof *words * count);
}

static uint16_t in_bounds_steps(double steps)
{
    return (uint16_t)ceil(steps / (1 << GBX_CHUNK_BOUNDS_SHIFT));
}

static void measure(gbx_mesh_chunk *chunk, const gbx_surface *surface, gbx_packed_face *faces,
                    guint count)
{
    for (gbx_packed_face *face = faces; face != faces + count; face++) {
        chunk->triangle_count = (uint16_t)(chunk->triangle_count + face->count - 2);
        for (guint i = 0; i < face->count; i++) {
            const gint32 *at = position_of(surface, face->points[i]);
            for (guint j = 0; j < i; j++)
                face->longest_edge =
                    MAX(face->longest_edge,
                        in_bounds_steps(distance(at, position_of(surface, face->points[j]))));
        }
    }
    chunk->longest_edge = longest_edge(faces, count);
}

static gbx_mesh_chunk write_chunk(const gbx_packed_mesh *mesh, GByteArray *blob,
                                  gbx_packed_face *faces, guint count)
{
    gbx_grid_box box = gbx_box_of_faces(mesh->surface, faces, count);
    gint32 center[3], half[3], origin[3];
    for (int axis = 0; axis < 3; axis++) {
        double middle = (box.low[axis] + box.high[axis]) / 2.0;
        bool needs_origin = box.low[axis] < -INT16_MAX || box.high[axis] > INT16_MAX;
        center[axis] = (gint32)lround(ldexp(middle, -GBX_CHUNK_BOUNDS_SHIFT));
        const gint32 rounded = center[axis] * (1 << GBX_CHUNK_BOUNDS_SHIFT);
        half[axis] = in_bounds_steps(MAX(box.high[axis] - rounded, rounded - box.low[axis]));
        origin[axis] = needs_origin ? (gint32)lround(ldexp(middle, -GBX_CHUNK_ORIGIN_SHIFT)) *
                                          (1 << GBX_CHUNK_ORIGIN_SHIFT)
                                    : 0;
    }
    gbx_mesh_chunk chunk = {
        .center_xy = gbx_pack_xy(center[0], center[1]),
        .center_and_half_z = gbx_pack_xy(center[2], half[2]),
        .half_xy = gbx_pack_xy(half[0], half[1]),
        .origin_xy =
            gbx_pack_xy(origin[0] >> GBX_CHUNK_ORIGIN_SHIFT, origin[1] >> GBX_CHUNK_ORIGIN_SHIFT),
        .origin_z = (int16_t)(origin[2] >> GBX_CHUNK_ORIGIN_SHIFT),
    };
    chunk_writer writer = {.mesh = mesh, .blob = blob};
    measure(&chunk, mesh->surface, faces, count);
    for (const gbx_packed_face *face = faces; face != faces + count; face++)
        for (int i = 0; i < face->count; i++) local_number(&writer.points, face->points[i]);
    pad_to_trios(&writer.points);
    chunk.shades_in_trios = (uint8_t)number_shades(&writer, faces, count);
    writer.is_smooth = match_shades_to_vertices(&writer, faces, count);
    if (writer.is_smooth) {
        chunk.flags |= GBX_CHUNK_SMOOTH;
        chunk.shades_in_trios = (uint8_t)writer.shades.count;
    }
    write_batches(&writer, &chunk, faces, count);
    write_vertices(&writer, &chunk, origin);
    write_shades(&writer, &chunk);
    if (origin[0] || origin[1] || origin[2]) chunk.flags |= GBX_CHUNK_HAS_ORIGIN;
    return chunk;
}

static int32_t radius_of(const gbx_surface *surface)
{
    double radius = 0;
    for (guint i = 0; i < surface->points->len; i++)
        radius = MAX(radius, distance(position_of(surface, i), (gint32[3]){0}));
    return (int32_t)ceil(ldexp(radius, 12 - surface->grid_bits));
}

GBytes *gbx_write_mesh(gbx_packed_mesh *mesh, const GArray *chunk_sizes, guint texture_count)
{
    const gbx_surface *surface = mesh->surface;
    gbx_mesh_header header = {
        .center = {surface->center[0], surface->center[1], surface->center[2]},
        .radius = radius_of(surface),
        .grid_bits = surface->grid_bits,
        .finest_texel = G_MAXUINT16,
        .chunk_count = chunk_sizes->len,
        .texture_count = texture_count,
        .baked_tint = surface->baked_tint,
    };
    GByteArray *blob = g_byte_array_new();
    g_autoptr(GArray) chunks = g_array_new(FALSE, FALSE, sizeof(gbx_mesh_chunk));
    gbx_blob_add(blob, NULL, sizeof header);
    for (guint i = 0, first = 0; i < chunk_sizes->len;
         first += g_array_index(chunk_sizes, guint, i++)) {
        gbx_mesh_chunk chunk =
            write_chunk(mesh, blob, &g_array_index(mesh->faces, gbx_packed_face, first),
                        g_array_index(chunk_sizes, guint, i));
        header.triangle_count += chunk.triangle_count;
        header.longest_edge = MAX(header.longest_edge, chunk.longest_edge);
        header.chunk_flags |= chunk.flags;
        const gbx_mesh_batch *batches = gbx_at(blob->data, chunk.batches_at);
        for (guint j = 0; j < chunk.batch_count; j++)
            header.finest_texel = MIN(header.finest_texel, batches[j].texel_size);
        g_array_append_val(chunks, chunk);
    }
    /* Last, so that the console's loops can read a little ahead of any vertices or faces. */
    header.chunks_at = gbx_blob_add_array(blob, chunks);
    header.effects_at = gbx_blob_add_array(blob, mesh->effects);
    header.textures_at = gbx_blob_add(blob, NULL, texture_count * sizeof(uint16_t));
    return gbx_blob_finish(blob, &header, sizeof header);
}
