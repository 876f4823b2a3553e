#include "runtime/collision/broad_phase.h"

enum { STRIP_WIDTH_BITS = GBX_FIXED_BITS + 1 };

/* For 32 colliders. */
typedef struct {
    uint32_t in_strip[2][GBX_STRIP_COUNT];
} group;

static group *groups;
static uint32_t group_count;

void gbx_broad_phase_start(gbx_arena *arena, uint32_t capacity)
{
    group_count = gbx_set_words(capacity);
    groups = GBX_ARENA_ARRAY(arena, group, group_count);
}

GBX_INLINE uint32_t strips_between(int32_t low, int32_t high)
{
    int32_t first = low >> STRIP_WIDTH_BITS, count = (high >> STRIP_WIDTH_BITS) - first + 1;
    return (uint32_t)first % GBX_STRIP_COUNT | (uint32_t)gbx_clamp(count, 0, GBX_STRIP_COUNT) << 8;
}

GBX_INLINE gbx_strips strips_of(const gbx_box *box)
{
    return (gbx_strips){.word = strips_between(box->min.x, box->max.x) |
                                strips_between(box->min.z, box->max.z) << 16};
}

static void flip(uint32_t number, gbx_strips strips)
{
    for (int axis = 0; axis < 2; axis++)
        for (uint32_t i = 0; i < strips.axes[axis].count; i++)
            groups[number / 32].in_strip[axis][(strips.axes[axis].first + i) % GBX_STRIP_COUNT] ^=
                1U << number % 32;
}

void gbx_broad_phase_move(uint32_t number, gbx_strips *strips, const gbx_box *box)
{
    gbx_strips now = box ? strips_of(box) : (gbx_strips){0};
    if (now.word == strips->word) return;
    flip(number, *strips);
    flip(number, now);
    *strips = now;
}

void gbx_broad_search_start(gbx_broad_search *search, const gbx_box *box)
{
    *search = (gbx_broad_search){strips_of(box)};
}

GBX_INLINE uint32_t in_any(const uint32_t in_strip[GBX_STRIP_COUNT], uint32_t first, uint32_t count)
{
    uint32_t bits = 0;
    for (uint32_t i = first; i != first + count; i++) bits |= in_strip[i % GBX_STRIP_COUNT];
    return bits;
}

int32_t gbx_broad_search_next(gbx_broad_search *search)
{
    uint32_t bits = search->bits, word = search->word;
    for (; !bits; word++) {
        if (word == group_count) return -1;
        gbx_strips strips = search->strips;
        bits = in_any(groups[word].in_strip[0], strips.axes[0].first, strips.axes[0].count);
        if (bits)
            bits &= in_any(groups[word].in_strip[1], strips.axes[1].first, strips.axes[1].count);
    }
    uint32_t number = 32 * (word - 1) + gbx_take_lowest(&bits);
    search->bits = bits;
    search->word = word;
    return (int32_t)number;
}
