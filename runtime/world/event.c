#include <greybox/event.h>

static size_t wrapped(size_t index, size_t capacity)
{
    return index < capacity ? index : index - capacity;
}

bool gbx_event_ring_push(gbx_event_ring *ring, void *events, size_t size, size_t capacity,
                         const void *event)
{
    if (ring->count == capacity) {
        ring->dropped++;
        return false;
    }
    size_t last = wrapped((size_t)ring->first + ring->count, capacity);
    __builtin_memcpy((uint8_t *)events + last * size, event, size);
    ring->count++;
    return true;
}

bool gbx_event_ring_pop(gbx_event_ring *ring, const void *events, size_t size, size_t capacity,
                        void *event)
{
    if (ring->count == 0) return false;
    __builtin_memcpy(event, (const uint8_t *)events + ring->first * size, size);
    ring->first = (uint16_t)wrapped(ring->first + 1U, capacity);
    ring->count--;
    return true;
}
