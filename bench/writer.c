/* Sets every line of a HUD in every tick, as a careless game would. */
#include <greybox/greybox.h>

#define Writer_FIELDS(PROP, STATE) PROP(bool, counts, false, .tip = "The first line keeps changing")
GBX_COMPONENT(Writer);

static void writer_tick(Writer *writer, gbx_actor self)
{
    (void)self;
    uint32_t number = writer->counts ? gbx_ticks() : 0;
    GBX_EACH_TAGGED ("line", line) {
        gbx_text_set(line, "%010uabcdefghij", (unsigned)number);
        number = 0;
    }
}

GBX_DEFINE(Writer, .tick = writer_tick);
