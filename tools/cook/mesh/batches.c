/* Puts a chunk's faces in the order that the console draws them. */
#include <math.h>
#include <string.h>

#include "tools/base/containers.h"
#include "tools/cook/mesh/chunks.h"

static int by_batch(gconstpointer a, gconstpointer b, gpointer unused)
{
    (void)unused;
    return GBX_COMPARE(gbx_batch_key(a), gbx_batch_key(b));
}

guint gbx_batch_length(const gbx_packed_face *faces, guint count)
{
    guint length = 1;
    while (length < count && gbx_batch_key(&faces[length]) == gbx_batch_key(faces)) length++;
    return length;
}

/* Starting a batch costs the CPU more than a few flat faces save the GPU, so those join the shaded
 * faces of their kind. */
static void sort_by_kind(gbx_packed_face *faces, guint count)
{
    enum { SMALLEST_FLAT_BATCH = 4 };
    g_qsort_with_data(faces, (gint)count, sizeof *faces, by_batch, NULL);
    for (guint first = 0, length; first < count; first += length) {
        length = gbx_batch_length(faces + first, count - first);
        const gbx_packed_face *next = &faces[first + length];
        if (length >= SMALLEST_FLAT_BATCH || first + length == count ||
            gbx_batch_key(next) >> 8 != gbx_batch_key(&faces[first]) >> 8)
            continue;
        for (guint i = first; i < first + length; i++) faces[i].flags = next->flags;
    }
}

static int by_batch_then_size(gconstpointer a, gconstpointer b, gpointer unused)
{
    int order = by_batch(a, b, unused);
    return order ? order
                 : ((const gbx_packed_face *)b)->longest_edge -
                       ((const gbx_packed_face *)a)->longest_edge;
}

/* Near the camera, the console looks twice at every face that is as near as the largest of its
 * batch would have to be split. So faces that are much smaller get a batch of their own, if there
 * are enough of them to pay for it, and the largest is one that a camera may well come that near.
 */
static void set_sizes_apart(gbx_packed_face *faces, guint count, int grid_bits)
{
    enum { FEWEST = 6 };
    const double small_metres = 0.5,
                 small = ldexp(small_metres, grid_bits - GBX_CHUNK_BOUNDS_SHIFT);
    g_autofree gbx_packed_face *sorted = g_memdup2(faces, count * sizeof *faces);
    g_qsort_with_data(sorted, (gint)count, sizeof *sorted, by_batch_then_size, NULL);
    bool any = false;
    for (guint first = 0, length; first < count; first += length) {
        length = gbx_batch_length(sorted + first, count - first);
        guint8 size_class = 0;
        for (guint i = first, largest = first; i < first + length; i++) {
            if (5 * sorted[i].longest_edge < 3 * sorted[largest].longest_edge &&
                first + length - i >= FEWEST && sorted[largest].longest_edge > small) {
                largest = i;
                size_class++;
                any = true;
            }
            sorted[i].size_class = size_class;
        }
    }
    if (any) memcpy(faces, sorted, count * sizeof *faces);
}

static double distance_squared(gbx_grid_box a, gbx_grid_box b)
{
    double sum = 0;
    for (int axis = 0; axis < 3; axis++)
        sum += pow(a.low[axis] + a.high[axis] - b.low[axis] - b.high[axis], 2);
    return sum;
}

/* The console passes quickly over a run of faces that are beyond one edge of the screen. So each
 * face is followed by the nearest that is left. */
static void make_a_path(const gbx_surface *surface, gbx_packed_face *faces, guint count)
{
    for (guint next = 1; next < count; next++) {
        const gbx_grid_box last = gbx_box_of_faces(surface, &faces[next - 1], 1);
        guint nearest = next;
        double least = INFINITY;
        for (guint i = next; i < count; i++) {
            const double apart = distance_squared(last, gbx_box_of_faces(surface, &faces[i], 1));
            if (apart >= least) continue;
            least = apart;
            nearest = i;
        }
        const gbx_packed_face passed_over = faces[next];
        faces[next] = faces[nearest];
        faces[nearest] = passed_over;
    }
}

void gbx_sort_into_batches(const gbx_surface *surface, gbx_packed_face *faces, guint count)
{
    sort_by_kind(faces, count);
    set_sizes_apart(faces, count, surface->grid_bits);
    for (guint first = 0, length; first < count; first += length) {
        length = gbx_batch_length(faces + first, count - first);
        make_a_path(surface, faces + first, length);
    }
}
