/* Logs what the input system says, and can make frames slow. */
#include <greybox/greybox.h>

#include "runtime/psx/alarm.h"
#include "runtime/psx/bus.h"
#include "runtime/psx/system.h"

#define Reader_FIELDS(PROP, STATE) \
    PROP(int, stall_at, -1)        \
    PROP(bool, share, false)       \
    STATE(int32_t last[2][5])
GBX_COMPONENT(Reader);

static uint8_t card_bytes[140];
static uint32_t sectors_read, sectors_failed, rings, latest_ring;

static void read_card(gbx_transfer *transfer)
{
    bool good =
        transfer->received == sizeof card_bytes && card_bytes[10] == 'M' && card_bytes[139] == 'G';
    sectors_read += good;
    sectors_failed += transfer->sent && !good;
    for (size_t i = 0; i < sizeof card_bytes; i++) card_bytes[i] = 0;
    card_bytes[0] = 0x81;
    card_bytes[1] = 'R';
    gbx_bus_submit(transfer);
}

static void ring(void);
static gbx_alarm millisecond = {.ring = ring};

static void ring(void)
{
    uint32_t late = gbx_cycles() - millisecond.due;
    if (late > latest_ring) latest_ring = late;
    rings++;
    gbx_alarm_set_at(&millisecond, millisecond.due + 33869);
}

/* Uses the bus and the alarm as memory cards and a sequencer would. */
static void share(void)
{
    static gbx_transfer card = {
        .bytes = card_bytes, .length = sizeof card_bytes, .patience = 50000, .finished = read_card};
    if (gbx_ticks() == 0) {
        read_card(&card);
        gbx_alarm_set_in(&millisecond, 33869);
    }
    if (gbx_ticks() == 60)
        gbx_log("shared %u %u %u %u", (unsigned)sectors_read, (unsigned)sectors_failed,
                (unsigned)rings, (unsigned)latest_ring);
}

static void log_pad(int32_t last[5], gbx_pad pad)
{
    unsigned tick = gbx_ticks(), pressed = gbx_pressed(pad, GBX_ANY_BUTTON),
             released = gbx_released(pad, GBX_ANY_BUTTON);
    if (pressed) gbx_log("pressed %u %d %u", tick, pad + 1, pressed);
    if (released) gbx_log("released %u %d %u", tick, pad + 1, released);
    gbx_stick direction = gbx_direction(pad), right = gbx_right_stick(pad);
    const int now[5] = {gbx_pad_kind_of(pad), direction.x, direction.y, right.x, right.y};
    if (now[0] != last[0]) gbx_log("kind %u %d %d", tick, pad + 1, now[0]);
    if (now[1] != last[1] || now[2] != last[2] || now[3] != last[3] || now[4] != last[4])
        gbx_log("sticks %u %d %d %d %d %d", tick, pad + 1, now[1], now[2], now[3], now[4]);
    for (int i = 0; i < 5; i++) last[i] = now[i];
}

static void reader_tick(Reader *reader, gbx_actor self)
{
    (void)self;
    for (gbx_pad pad = GBX_PAD_1; pad <= GBX_PAD_2; pad++) {
        log_pad(reader->last[pad], pad);
        if (gbx_pressed(pad, GBX_R1)) gbx_rumble(pad, GBX_FX(0.5), true, GBX_FX(0.25));
    }
    if (reader->share) share();
    if ((int32_t)gbx_ticks() != reader->stall_at) return;
    for (uint32_t start = gbx_cycles(); gbx_cycles() - start < 30 * 566200;) continue;
}

GBX_DEFINE(Reader, .tick = reader_tick);
