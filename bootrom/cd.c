/* Just enough of a CD driver to load a game: polled, with no interrupts. */
#include "bootrom/rom.h"
#include "runtime/psx/cd_registers.h"

static bool wait_for_status(uint8_t mask, uint8_t wanted)
{
    for (int32_t polls = 0; polls < POLL_LIMIT; polls++)
        if ((CD_STATUS & mask) == wanted) return true;
    return false;
}

/* Waits for the drive's next response, and acknowledges it. */
static cd_response next_response(void)
{
    cd_response response = CD_NO_RESPONSE;
    CD_BANK = CD_BANK_INTERRUPTS;
    for (int32_t polls = 0; polls < POLL_LIMIT && response == CD_NO_RESPONSE; polls++)
        response = CD_INTERRUPT_FLAGS & CD_RESPONSE_MASK;
    /* The bits do not all rise at once, so the read that saw one may have missed another. */
    response = CD_INTERRUPT_FLAGS & CD_RESPONSE_MASK;
    while (CD_STATUS & CD_STATUS_HAS_RESULT) (void)CD_RESULT;
    CD_INTERRUPT_FLAGS = CD_ACKNOWLEDGE_ALL;
    return response;
}

static bool command(cd_command code, const uint8_t *parameters, int parameter_count)
{
    if (!wait_for_status(CD_STATUS_BUSY, 0)) return false;
    CD_BANK = CD_BANK_COMMANDS;
    for (int i = 0; i < parameter_count; i++) CD_PARAMETER = parameters[i];
    CD_COMMAND = (uint8_t)code;
    cd_response response;
    /* A read may deliver another sector before the command that stops it is heard. */
    do response = next_response();
    while (response == CD_SECTOR_READY);
    return response == CD_ACKNOWLEDGED;
}

bool rom_cd_start(void)
{
    DMA_PRIORITIES = DMA_DEFAULT_PRIORITIES | DMA_ENABLE(DMA_CD);
    CD_BANK = CD_BANK_INTERRUPTS;
    CD_INTERRUPT_FLAGS = CD_ACKNOWLEDGE_ALL;
    CD_INTERRUPT_MASK = CD_ACKNOWLEDGE_ALL;
    /* The first status still says that the lid has been open. */
    command(CD_GET_STATUS, 0, 0);
    return command(CD_INITIALIZE, 0, 0) && next_response() == CD_COMPLETE &&
           command(CD_SET_MODE, &(uint8_t){CD_MODE_DOUBLE_SPEED}, 1);
}

static bool take_sector(void *target)
{
    if (next_response() != CD_SECTOR_READY) return false;
    CD_BANK = CD_BANK_COMMANDS;
    CD_REQUEST = 0;
    CD_REQUEST = CD_REQUEST_DATA;
    if (!wait_for_status(CD_STATUS_HAS_DATA, CD_STATUS_HAS_DATA)) return false;
    volatile dma_channel *channel = DMA_CHANNEL(DMA_CD);
    channel->address = physical(target);
    channel->blocks = GBX_ISO_SECTOR_BYTES / 4;
    channel->control = DMA_START_NOW | DMA_BUSY;
    bool finished = wait_for_bits(&channel->control, DMA_BUSY, 0);
    memory_barrier();
    return finished;
}

bool rom_cd_read(uint32_t first_sector, uint32_t sector_count, void *target)
{
    uint8_t place[3];
    cd_write_location(place, first_sector);
    if (!command(CD_SET_LOCATION, place, 3) || !command(CD_READ, 0, 0)) return false;
    for (uint32_t i = 0; i < sector_count; i++)
        if (!take_sector((uint8_t *)target + i * GBX_ISO_SECTOR_BYTES)) return false;
    return command(CD_PAUSE, 0, 0) && next_response() == CD_COMPLETE;
}
