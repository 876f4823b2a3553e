/* One exchange with a pad or a memory card, apart from the registers so that it can be tested.
 * Each byte sent brings one back, and the device acknowledges every byte but its last. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    GBX_BUS_CYCLES_PER_BIT = 0x88, /* 250 kHz, which every device follows */
    GBX_BUS_BYTE_CYCLES = 8 * GBX_BUS_CYCLES_PER_BIT,
    GBX_BUS_SETTLING_CYCLES = 1200, /* Sony's pads miss a byte that follows the select at once */
};

typedef struct gbx_transfer {
    uint8_t port;
    uint8_t *bytes;    /* to send; the device's answer replaces each */
    uint16_t length;   /* the most to exchange */
    uint32_t patience; /* cycles that the device may take to acknowledge a byte */
    void (*finished)(struct gbx_transfer *transfer); /* an interrupt handler */

    uint16_t sent, received;
    struct gbx_transfer *next;
} gbx_transfer;

/** The port, when it has interrupted or the wait is over. */
typedef struct {
    bool wait_over, acknowledged, has_byte;
    uint8_t byte;
} gbx_bus_reading;

typedef struct {
    enum { GBX_BUS_GO_ON_WAITING, GBX_BUS_SEND, GBX_BUS_DESELECT } action;
    uint8_t byte;
    uint32_t wait; /* cycles after sending it */
} gbx_bus_order;

/** Returns how many cycles to wait once the port is selected. */
uint32_t gbx_transfer_begin(gbx_transfer *transfer);

/** However the device behaves, this comes to GBX_BUS_DESELECT within `length` waits. */
gbx_bus_order gbx_transfer_step(gbx_transfer *transfer, gbx_bus_reading reading);
