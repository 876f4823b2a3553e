/* The game's end of --print, which links it. */
#include <greybox/actor.h>
#include <greybox/time.h>

#include "runtime/app/game.h"
#include "runtime/core/probe.h"

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)settings;
    for (uint32_t i = 0; i < gbx_the_probe.subject_count; i++) {
        volatile gbx_probe_subject *subject = &gbx_the_probe.subjects[i];
        uint32_t size = gbx_the_game.types[subject->type]->size;
        subject->fields = gbx_address_of(GBX_ARENA_ARRAY(arena, uint8_t, size));
    }
}

/* The player reads copies, as it may look in the middle of a tick. */
static void publish(void)
{
    for (uint32_t i = 0; i < gbx_the_probe.subject_count; i++) {
        volatile gbx_probe_subject *subject = &gbx_the_probe.subjects[i];
        const gbx_component_type *type = gbx_the_game.types[subject->type];
        const uint8_t *fields = gbx_component_find(gbx_find((const char *)subject->actor), type);
        volatile uint8_t *copy = (volatile uint8_t *)(uintptr_t)subject->fields;
        subject->ticks = 0;
        subject->exists = fields != NULL;
        for (uint32_t at = 0; fields && at < type->size; at++) copy[at] = fields[at];
        subject->ticks = gbx_ticks();
    }
}

const gbx_system gbx_printing_system = {.name = "printing", .start = start, .draw = publish};
