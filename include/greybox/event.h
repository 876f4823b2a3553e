/** Bounded queues of events of any type, first in, first out. A zeroed one is empty.
 *
 *      typedef struct { gbx_actor by; int32_t damage; } Hit;
 *      ...  STATE(GBX_EVENT_QUEUE(Hit, 8) hits)
 *
 *      gbx_event_push(&enemy->hits, (Hit){self, 3});
 *      for (Hit hit; gbx_event_pop(&enemy->hits, &hit);) enemy->health -= hit.damage;
 */
#pragma once

#include <greybox/types.h>

#define GBX_EVENT_QUEUE(Type, capacity)                                                        \
    struct {                                                                                   \
        _Static_assert((capacity) > 0 && (capacity) <= UINT16_MAX, "capacity is 1 to 65,535"); \
        gbx_event_ring ring;                                                                   \
        Type events[capacity];                                                                 \
    }

/** A full queue keeps what it has, counts the event as dropped, and gives false. */
#define gbx_event_push(queue, ...)                                           \
    __extension__({                                                          \
        __typeof__(queue) gbx_queue_ = (queue);                              \
        __typeof__(gbx_queue_->events[0]) gbx_event_ = __VA_ARGS__;          \
        GBX_CLEAR_PADDING_(&gbx_event_);                                     \
        gbx_event_ring_push(GBX_RING_AND_STORAGE_(gbx_queue_), &gbx_event_); \
    })

/** Moves the oldest event to `*event`. An empty queue gives false, and leaves it alone. */
#define gbx_event_pop(queue, event)                                        \
    __extension__({                                                        \
        __typeof__(queue) gbx_queue_ = (queue);                            \
        __typeof__(&gbx_queue_->events[0]) gbx_event_ = (event);           \
        gbx_event_ring_pop(GBX_RING_AND_STORAGE_(gbx_queue_), gbx_event_); \
    })

#define gbx_event_count(queue) ((int32_t)(queue)->ring.count)

/** How many pushes it has ever refused. */
#define gbx_event_dropped(queue) ((queue)->ring.dropped)
#define gbx_event_clear(queue) ((void)((queue)->ring.count = 0))

/* What the macros above are made of. */

typedef struct {
    uint16_t first, count;
    uint32_t dropped;
} gbx_event_ring;

bool gbx_event_ring_push(gbx_event_ring *ring, void *events, size_t size, size_t capacity,
                         const void *event);
bool gbx_event_ring_pop(gbx_event_ring *ring, const void *events, size_t size, size_t capacity,
                        void *event);

#define GBX_RING_AND_STORAGE_(queue)                             \
    &(queue)->ring, (queue)->events, sizeof((queue)->events[0]), \
        sizeof((queue)->events) / sizeof((queue)->events[0])

/* What the stack happened to hold must not reach the state hash. */
#if __has_builtin(__builtin_clear_padding)
#define GBX_CLEAR_PADDING_(pointer) __builtin_clear_padding(pointer)
#else
#define GBX_CLEAR_PADDING_(pointer) (void)(pointer)
#endif
