#include "runtime/psx/cd.h"

#include "runtime/psx/cd_registers.h"
#include "runtime/psx/system.h"

/* A handler's waits are for microseconds, and give up after some milliseconds. */
enum { SHORT_POLL_LIMIT = 1 << 13 };

static cd_response pending_response(void)
{
    CD_BANK = CD_BANK_INTERRUPTS;
    return CD_INTERRUPT_FLAGS & CD_RESPONSE_MASK;
}

static void on_interrupt(void)
{
    const cd_response response = pending_response();
    uint8_t answer[GBX_CD_ANSWER_BYTES] = {0};
    for (int i = 0; i < GBX_CD_ANSWER_BYTES && CD_STATUS & CD_STATUS_HAS_RESULT; i++)
        answer[i] = CD_RESULT;
    CD_INTERRUPT_FLAGS = CD_ACKNOWLEDGE_ALL;
    gbx_cd_on_response(response, answer);
}

bool gbx_cd_port_send(const gbx_cd_request *request)
{
    if (CD_STATUS & CD_STATUS_BUSY || pending_response() != CD_NO_RESPONSE) return false;
    CD_INTERRUPT_FLAGS = CD_CLEAR_PARAMETERS;
    CD_BANK = CD_BANK_COMMANDS;
    for (int i = 0; i < request->parameter_count; i++) CD_PARAMETER = request->parameters[i];
    CD_COMMAND = (uint8_t)request->command;
    return true;
}

bool gbx_cd_port_open_sector(void)
{
    CD_BANK = CD_BANK_COMMANDS;
    CD_REQUEST = 0;
    CD_REQUEST = CD_REQUEST_DATA;
    int32_t polls = 0;
    while (!(CD_STATUS & CD_STATUS_HAS_DATA))
        if (++polls > SHORT_POLL_LIMIT) return false;
    return true;
}

bool gbx_cd_port_take(uint32_t *target, uint32_t words)
{
    volatile dma_channel *channel = DMA_CHANNEL(DMA_CD);
    int32_t polls = 0;
    channel->address = physical(target);
    channel->blocks = words;
    channel->control = DMA_START_NOW | DMA_BUSY;
    while (channel->control & DMA_BUSY)
        if (++polls > SHORT_POLL_LIMIT) return false;
    memory_barrier();
    return true;
}

void gbx_cd_start(void)
{
    CD_BUS_TIMING = CD_USUAL_BUS_TIMING;
    CD_COMMON_DELAY = CD_USUAL_COMMON_DELAY;
    DMA_PRIORITIES |= DMA_ENABLE(DMA_CD);
    CD_BANK = CD_BANK_LEFT;
    CD_LEFT_TO_LEFT = CD_FULL_VOLUME;
    CD_LEFT_TO_RIGHT = 0;
    CD_BANK = CD_BANK_RIGHT;
    CD_RIGHT_TO_RIGHT = CD_FULL_VOLUME;
    CD_RIGHT_TO_LEFT = 0;
    CD_SOUND_CONTROL = CD_APPLY_VOLUMES;
    CD_BANK = CD_BANK_COMMANDS;
    CD_REQUEST = 0;

    bool were_on = gbx_interrupts_off();
    gbx_irq_listen(GBX_IRQ_CD, on_interrupt);
    CD_BANK = CD_BANK_INTERRUPTS;
    CD_INTERRUPT_FLAGS = CD_ACKNOWLEDGE_ALL;
    CD_INTERRUPT_MASK = CD_RESPONSE_MASK;
    gbx_interrupts_restore(were_on);
}
