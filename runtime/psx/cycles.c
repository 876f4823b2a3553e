/* Two free-running 16-bit counters make one 32-bit time: one counts cycles exactly but wraps every
 * 2 ms, and the other's scanlines say how often it has. */
#include "runtime/psx/registers.h"
#include "runtime/psx/system.h"

/* Between NTSC's 2,153 and PAL's 2,168. The error reaches half a wrap after some 1,500 lines. */
enum { CYCLES_PER_SCANLINE = 2160 };

static uint16_t read_scanlines(void)
{
    /* This counter runs on the GPU's clock, so a single read can catch it changing. */
    uint16_t first, second = (uint16_t)ROOT_COUNTER(COUNTER_SCANLINES)->value;
    do {
        first = second;
        second = (uint16_t)ROOT_COUNTER(COUNTER_SCANLINES)->value;
    } while (first != second);
    return second;
}

uint32_t gbx_cycles(void)
{
    static uint32_t then;
    static uint16_t scanlines_then;

    bool were_on = gbx_interrupts_off();
    uint16_t exact = (uint16_t)ROOT_COUNTER(COUNTER_CYCLES)->value;
    uint16_t scanlines = read_scanlines();
    uint32_t estimate =
        then + (uint16_t)(scanlines - scanlines_then) * (uint32_t)CYCLES_PER_SCANLINE;
    uint32_t now = estimate + (uint32_t)(int32_t)(int16_t)(exact - estimate);
    then = now;
    scanlines_then = scanlines;
    gbx_interrupts_restore(were_on);
    return now;
}
