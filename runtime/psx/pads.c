/* Reads both pads once a video frame, just before the VBlank at which ticks begin. */
#include "runtime/psx/alarm.h"
#include "runtime/psx/bus.h"
#include "runtime/psx/display.h"
#include "runtime/psx/pad_protocol.h"
#include "runtime/psx/system.h"
#include "runtime/world/input_queue.h"

/* Two DualShocks that acknowledge promptly hold the bus for about 45,000 cycles. */
enum { LEAD_CYCLES = 75000 };

static void poll(void);

static struct {
    gbx_transfer transfer;
    gbx_pad_link link;
    gbx_motors motors;
    uint8_t bytes[GBX_PAD_MOST_BYTES];
} ports[GBX_PORT_COUNT];

static gbx_alarm alarm = {.ring = poll};
static uint32_t poll_delay;
static uint32_t transfers_running;
static gbx_input_queue readings;

static void on_reply(gbx_transfer *transfer)
{
    gbx_pad_read_reply(&ports[transfer->port].link, transfer->bytes, transfer->received);
    if (--transfers_running == 0)
        gbx_input_queue_add(&readings, (gbx_pad_state[]){ports[0].link.state, ports[1].link.state});
}

static void poll(void)
{
    if (transfers_running) return;
    transfers_running = GBX_PORT_COUNT;
    for (int port = 0; port < GBX_PORT_COUNT; port++) {
        ports[port].transfer.length =
            gbx_pad_write_command(&ports[port].link, ports[port].motors, ports[port].bytes);
        gbx_bus_submit(&ports[port].transfer);
    }
}

static void on_vblank(void)
{
    gbx_alarm_set_in(&alarm, poll_delay);
}

void gbx_pads_start(bool pal)
{
    for (int port = 0; port < GBX_PORT_COUNT; port++)
        ports[port].transfer = (gbx_transfer){.port = (uint8_t)port,
                                              .bytes = ports[port].bytes,
                                              .patience = GBX_PAD_PATIENCE,
                                              .finished = on_reply};
    poll_delay = (pal ? GBX_PAL_FRAME_CYCLES : GBX_NTSC_FRAME_CYCLES) - LEAD_CYCLES;
    gbx_display_call_at_vblank(on_vblank);

    /* A pad that is already plugged in works from the first tick. */
    for (int step = 0; step <= GBX_PAD_READ; step++) gbx_display_next_vblank(gbx_display_vblanks());
}

void gbx_pads_take(gbx_pad_state pads[GBX_PORT_COUNT])
{
    bool were_on = gbx_interrupts_off();
    gbx_input_queue_take(&readings, pads);
    gbx_interrupts_restore(were_on);
}

void gbx_pads_end_frame(void)
{
    gbx_input_queue_end_frame(&readings);
}

void gbx_pads_drive_motors(int port, gbx_motors motors)
{
    ports[port].motors = motors;
}
