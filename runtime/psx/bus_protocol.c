#include "runtime/psx/bus_protocol.h"

uint32_t gbx_transfer_begin(gbx_transfer *transfer)
{
    transfer->sent = transfer->received = 0;
    return GBX_BUS_SETTLING_CYCLES;
}

static gbx_bus_order send_next(gbx_transfer *transfer)
{
    enum { BYTE_WITH_MARGIN = GBX_BUS_BYTE_CYCLES + 2 * GBX_BUS_CYCLES_PER_BIT };
    uint8_t byte = transfer->bytes[transfer->sent++];
    uint32_t for_acknowledge = transfer->sent < transfer->length ? transfer->patience : 0;
    return (gbx_bus_order){GBX_BUS_SEND, byte, BYTE_WITH_MARGIN + for_acknowledge};
}

gbx_bus_order gbx_transfer_step(gbx_transfer *transfer, gbx_bus_reading reading)
{
    if (reading.has_byte && transfer->received < transfer->sent)
        transfer->bytes[transfer->received++] = reading.byte;

    /* An acknowledge can come before its byte is in: a mouse holds the line from power-up. */
    bool wants_more = transfer->sent == 0
                          ? reading.wait_over
                          : reading.acknowledged && transfer->received == transfer->sent;
    if (wants_more && transfer->sent < transfer->length) return send_next(transfer);
    return (gbx_bus_order){.action = reading.wait_over ? GBX_BUS_DESELECT : GBX_BUS_GO_ON_WAITING};
}
