/* Flat primitives that are drawn in the order in which they are written, and without dithering. */
#pragma once

#include "runtime/render/frame.h"

/* The longest is a link, a draw mode and a textured quad. */
enum { GBX_STREAM_PRIMITIVE_WORDS = 11 };

typedef struct {
    uint32_t *first, *last; /* packets; `last` is NULL while there is none */
    uint32_t *next;
    int32_t room;  /* for primitives; below zero, how many were refused */
    uint32_t mode; /* that the last one left the GPU in */
} gbx_stream;

GBX_INLINE gbx_stream gbx_stream_at(uint32_t *memory, int32_t room)
{
    return (gbx_stream){.first = memory, .next = memory, .room = room};
}

GBX_INLINE uint32_t gbx_flat_mode(uint32_t page, uint32_t blend)
{
    return (gbx_frame.draw_mode & ~(uint32_t)DRAW_MODE_DITHER) | page | gp0_blend(blend);
}

/** Where to write the next primitive's words, or NULL if there is no room. */
GBX_INLINE uint32_t *gbx_stream_take(gbx_stream *stream, uint32_t mode, uint32_t words)
{
    if (--stream->room < 0) return NULL;
    uint32_t *packet = stream->last = stream->next, *body = packet + 1;
    if (mode != stream->mode) stream->mode = *body++ = mode;
    stream->next = body + words;
    *packet = (uint32_t)(stream->next - packet - 1) << GP0_LENGTH_SHIFT |
              (uint32_t)(uintptr_t)stream->next;
    return body;
}

/** Puts the packets from `first` to `last` at the head of a slot. They may have been in another. */
GBX_INLINE void gbx_link_chain(uint32_t *slot, const uint32_t *first, uint32_t *last)
{
    *last = (*last & ~(uint32_t)GP0_END_OF_LIST) | *slot;
    *slot = (uint32_t)(uintptr_t)first;
}

/** A stream in the frame's own memory, where each primitive counts as two triangles. Nothing else
 *  may be drawn until gbx_frame_stream_end. */
GBX_INLINE gbx_stream gbx_frame_stream(void)
{
    return gbx_stream_at(gbx_frame.next_packet, gbx_frame.triangles_left / 2);
}

/** Draws all of it, or returns false and draws none. */
GBX_INLINE bool gbx_frame_stream_end(gbx_stream *stream, uint32_t *slot)
{
    if (stream->room < 0) return false;
    if (!stream->last) return true;
    *stream->next++ = gbx_frame.draw_mode;
    *stream->last += 1 << GP0_LENGTH_SHIFT;
    gbx_frame.next_packet = stream->next;
    gbx_frame.triangles_left = 2 * stream->room + (gbx_frame.triangles_left & 1);
    gbx_link_chain(slot, stream->first, stream->last);
    return true;
}
