/* Only a rectangle maps texels to pixels one to one, and only some consoles can flip one. A quad
 * takes the texel nearest to each pixel's top left corner, so it is exact when it runs from the
 * middle of one texel to the middle of another; strips of one texel make up the rest. */
#include "runtime/render/blit.h"

#include <greybox/draw.h>

enum {
    NO_PAGE = -1024,
    MOST_EXACT_SCALE = 8,
    MOST_SPANS = 3 * (GBX_MAX_IMAGE_SIZE / GBX_PAGE_TEXELS)
};

/* Along one axis: pixels from `from` up to `to`, and the texels at those two edges. */
typedef struct {
    int32_t from, to;
    int32_t first, last; /* in the image; `first` is in the span's tile */
} span;

typedef struct {
    int32_t from, length; /* on screen */
    int32_t texel, texels;
    int32_t clip_from, clip_to;
    bool flipped;
    int32_t page_start; /* the texel at which the page of a one-tile image starts, or NO_PAGE */
} axis;

static span *add_span(span *next, int32_t from, int32_t to, int32_t first, int32_t last)
{
    if (from < to) *next++ = (span){from, to, first, last};
    return next;
}

/* `whole` has the first and the last texel that it shows. */
static span *add_exact(span *next, span whole, int32_t scale, const axis *along)
{
    int32_t step = along->flipped ? -1 : 1;
    int32_t cut_before = gbx_max(0, along->clip_from - whole.from) / scale,
            cut_after = gbx_max(0, whole.to - along->clip_to) / scale;
    int32_t from = whole.from + cut_before * scale, to = whole.to - cut_after * scale;
    int32_t first = whole.first + cut_before * step, last = whole.last - cut_after * step;
    /* No pixel shows the texel at the far edge, but a byte must be able to name it. */
    if (scale == 1 && (uint32_t)(last + step - along->page_start) < GBX_PAGE_TEXELS)
        return add_span(next, from, to, first, last + step);
    /* At an even scale this is a pixel short, so that none falls halfway between two texels. */
    int32_t start = from + scale / 2, end = gbx_max(start, to - scale + (scale - 1) / 2);
    next = add_span(next, from, start, first, first);
    next = add_span(next, start, end, first, last);
    return add_span(next, end, to, last, last);
}

static span *add_stretched(span *next, span whole, const axis *along)
{
    int32_t from = gbx_max(whole.from, along->clip_from), to = gbx_min(whole.to, along->clip_to);
    int32_t pixels = whole.to - whole.from, texels = whole.last - whole.first;
    return add_span(next, from, to, whole.first + (from - whole.from) * texels / pixels,
                    whole.last - (whole.to - to) * texels / pixels);
}

static span *add_tile(span *next, span whole, const axis *along, bool clip_is_view)
{
    if (whole.to <= gbx_max(whole.from, along->clip_from) || whole.from >= along->clip_to)
        return next;
    int32_t scale = along->length / along->texels;
    bool cut = whole.from < along->clip_from || whole.to > along->clip_to;
    bool exact = scale * along->texels == along->length && scale <= MOST_EXACT_SCALE &&
                 (scale == 1 || clip_is_view || !cut);
    return exact ? add_exact(next, whole, scale, along) : add_stretched(next, whole, along);
}

static const span *divide(span *next, const axis *along, bool clip_is_view)
{
    const int32_t end = along->texel + along->texels;
    for (int32_t first = along->texel, after; first < end; first = after) {
        after = gbx_min(end, (first | (GBX_PAGE_TEXELS - 1)) + 1);
        int32_t from = (first - along->texel) * along->length / along->texels,
                to = (after - along->texel) * along->length / along->texels;
        span whole = along->flipped
                         ? (span){along->from + along->length - to,
                                  along->from + along->length - from, after - 1, first}
                         : (span){along->from + from, along->from + to, first, after - 1};
        next = add_tile(next, whole, along, clip_is_view);
    }
    return next;
}

static uint32_t command_for(uint32_t shape, const gbx_blit_style *style)
{
    return GP0(shape | GP0_TEXTURED | (style->blend ? GP0_BLENDED : 0)) |
           gbx_texel_tint(style->color);
}

static void add_quad(gbx_stream *stream, const gbx_image_header *image, const span *x,
                     const span *y, const gbx_blit_style *style)
{
    const gbx_texture_binding *tile = gbx_tile_at(image, (uint32_t)x->first, (uint32_t)y->first);
    uint32_t mode = gbx_flat_mode(tile->page >> 16, style->blend);
    uint32_t *words = gbx_stream_take(stream, mode, 9);
    if (!words) return;
    uint32_t u = tile->uv_offset, v = tile->uv_offset >> 8;
    uint32_t left = u + (uint32_t)x->first, right = u + (uint32_t)x->last;
    uint32_t top = v + (uint32_t)y->first, bottom = v + (uint32_t)y->last;
    words[0] = command_for(GP0_POLYGON | GP0_QUAD, style);
    words[1] = gbx_gpu_point(x->from, y->from);
    words[2] = gbx_gpu_texel(left, top, 0) | tile->palette;
    words[3] = gbx_gpu_point(x->to, y->from);
    words[4] = gbx_gpu_texel(right, top, mode);
    words[5] = gbx_gpu_point(x->from, y->to);
    words[6] = gbx_gpu_texel(left, bottom, 0);
    words[7] = gbx_gpu_point(x->to, y->to);
    words[8] = gbx_gpu_texel(right, bottom, 0);
}

static __attribute__((noinline)) void blit_as_quads(gbx_stream *stream, gbx_pixel_box box,
                                                    const gbx_image_header *image,
                                                    gbx_region region, const gbx_blit_style *style)
{
    span columns[MOST_SPANS], rows[MOST_SPANS];
    const gbx_pixel_box clip = style->clip;
    const uint32_t offset = gbx_tile_at(image, 0, 0)->uv_offset;
    const bool whole = image->tile_count == 1;
    const span *columns_end =
        divide(columns,
               &(axis){box.left, box.right - box.left, region.x, region.width, clip.left,
                       clip.right, style->flip_x, whole ? -(uint8_t)offset : NO_PAGE},
               style->clip_is_view);
    const span *rows_end =
        divide(rows,
               &(axis){box.top, box.bottom - box.top, region.y, region.height, clip.top,
                       clip.bottom, style->flip_y, whole ? -(uint8_t)(offset >> 8) : NO_PAGE},
               style->clip_is_view);
    for (const span *row = rows; row != rows_end; row++)
        for (const span *column = columns; column != columns_end; column++)
            add_quad(stream, image, column, row, style);
}

/* From a texel to the end of its tile. */
GBX_INLINE int32_t rest_of_tile(int32_t texel)
{
    return GBX_PAGE_TEXELS - (texel & (GBX_PAGE_TEXELS - 1));
}

void gbx_blit(gbx_stream *stream, gbx_pixel_box box, const gbx_image_header *image,
              gbx_region region, const gbx_blit_style *style)
{
    const gbx_pixel_box seen = gbx_pixel_box_overlap(box, style->clip);
    if (gbx_pixel_box_is_empty(seen) || region.width <= 0 || region.height <= 0) return;
    if (box.right - box.left != region.width || box.bottom - box.top != region.height ||
        style->flip_x || style->flip_y) {
        blit_as_quads(stream, box, image, region, style);
        return;
    }
    for (int32_t y = seen.top, height; y < seen.bottom; y += height) {
        int32_t v = region.y + y - box.top;
        height = gbx_min(seen.bottom - y, rest_of_tile(v));
        for (int32_t x = seen.left, width; x < seen.right; x += width) {
            int32_t u = region.x + x - box.left;
            width = gbx_min(seen.right - x, rest_of_tile(u));
            const gbx_texture_binding *tile = gbx_tile_at(image, (uint32_t)u, (uint32_t)v);
            uint32_t *words =
                gbx_stream_take(stream, gbx_flat_mode(tile->page >> 16, style->blend), 4);
            if (!words) continue;
            words[0] = command_for(GP0_RECTANGLE, style);
            words[1] = gbx_gpu_point(x, y);
            words[2] = tile->palette | gbx_gpu_texel(tile->uv_offset + (uint32_t)u,
                                                     (tile->uv_offset >> 8) + (uint32_t)v, 0);
            words[3] = gbx_gpu_point(width, height);
        }
    }
}

void gbx_fill(gbx_stream *stream, gbx_pixel_box box, const gbx_blit_style *style)
{
    box = gbx_pixel_box_overlap(box, style->clip);
    if (gbx_pixel_box_is_empty(box)) return;
    uint32_t *words = gbx_stream_take(stream, gbx_flat_mode(0, style->blend), 3);
    if (!words) return;
    words[0] = GP0(GP0_RECTANGLE | (style->blend ? GP0_BLENDED : 0)) | style->color;
    words[1] = gbx_gpu_point(box.left, box.top);
    words[2] = gbx_gpu_point(box.right - box.left, box.bottom - box.top);
}
