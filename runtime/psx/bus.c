#include "runtime/psx/bus.h"

#include "runtime/psx/alarm.h"
#include "runtime/psx/registers.h"
#include "runtime/psx/system.h"

static void on_wait_over(void);

static gbx_alarm alarm = {.ring = on_wait_over};
static gbx_transfer *queue; /* while selected, the first is running */
static enum { IDLE, SELECTED, RESTING } state;

/* Setting the alarm for every byte would cost half as much again as the rest. So it stays set for
 * an earlier byte, and starts over if it rings after a later one has been sent. */
static uint32_t wait;
static bool alarm_is_stale;

static void start_waiting(uint32_t cycles)
{
    wait = cycles;
    alarm_is_stale = false;
    gbx_alarm_set_in(&alarm, cycles);
}

static uint16_t port_of(const gbx_transfer *transfer)
{
    return transfer->port ? BUS_SECOND_PORT : 0;
}

static uint16_t selecting(const gbx_transfer *transfer)
{
    return port_of(transfer) | BUS_SELECT | BUS_CAN_SEND | BUS_IRQ_ON_ACKNOWLEDGE;
}

static void begin(gbx_transfer *transfer)
{
    BUS_CONTROL = BUS_RESET;
    BUS_MODE = BUS_MODE_8_BITS;
    BUS_BAUD = GBX_BUS_CYCLES_PER_BIT;
    (void)BUS_DATA; /* or, in Beetle, the first byte never arrives */
    BUS_CONTROL = port_of(transfer);
    BUS_CONTROL = selecting(transfer);
    start_waiting(gbx_transfer_begin(transfer));
}

static void send(gbx_bus_order order, bool alarm_has_rung)
{
    /* The request cannot be cleared while the device holds the line, for about 100 cycles. */
    enum { POLLS = 64 };
    for (int poll = 0; poll < POLLS && BUS_STATUS & BUS_ACKNOWLEDGING; poll++) continue;
    BUS_CONTROL = selecting(queue) | BUS_CLEAR_IRQ;
    BUS_DATA = order.byte;
    alarm_is_stale = true;
    if (alarm_has_rung || order.wait != wait) start_waiting(order.wait);
}

static void deselect(void)
{
    gbx_transfer *transfer = queue;
    BUS_CONTROL = port_of(transfer) | BUS_CLEAR_IRQ;
    queue = transfer->next;
    /* A device sees the end of one transfer only if the line rests before the next. */
    start_waiting(GBX_BUS_SETTLING_CYCLES);
    state = RESTING;
    transfer->finished(transfer);
}

static void step(bool wait_over)
{
    uint32_t status = BUS_STATUS;
    gbx_bus_reading reading = {wait_over, status & BUS_IRQ, status & BUS_HAS_BYTE, 0};
    if (reading.has_byte) reading.byte = BUS_DATA;
    gbx_bus_order order = gbx_transfer_step(queue, reading);
    if (order.action == GBX_BUS_SEND) send(order, wait_over);
    if (order.action == GBX_BUS_DESELECT) deselect();
}

static void begin_next(void)
{
    state = queue ? SELECTED : IDLE;
    if (queue) begin(queue);
}

static void on_wait_over(void)
{
    if (state == RESTING)
        begin_next();
    else if (alarm_is_stale)
        start_waiting(wait);
    else
        step(true);
}

static void on_acknowledge(void)
{
    if (state == SELECTED) step(false);
}

void gbx_bus_submit(gbx_transfer *transfer)
{
    bool were_on = gbx_interrupts_off();
    gbx_transfer **link = &queue;
    while (*link) link = &(*link)->next;
    *link = transfer;
    transfer->next = NULL;
    if (state == IDLE) {
        gbx_irq_listen(GBX_IRQ_PAD, on_acknowledge);
        begin_next();
    }
    gbx_interrupts_restore(were_on);
}
