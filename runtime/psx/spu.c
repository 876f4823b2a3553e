#include "runtime/psx/spu.h"

#include <greybox/log.h>

#include "runtime/psx/spu_registers.h"
#include "runtime/psx/system.h"

enum { FIFO_BYTES = 4 * SPU_FIFO_WORDS };

static struct {
    uint32_t going_down, going_up, reverberating;
    uint32_t committed_at;
} keys;

static void write_set(volatile spu_voice_set *set, uint32_t voices)
{
    set->low = (uint16_t)voices;
    set->high = (uint16_t)(voices >> 16);
}

static void wait_for_status(uint32_t mask, uint32_t wanted)
{
    int32_t polls = 0;
    while ((SPU_STATUS & mask) != wanted)
        GBX_ASSERT(++polls < POLL_LIMIT, "the sound processor does not answer");
}

/* A new mode takes effect late. */
static void set_transfer_mode(uint32_t mode)
{
    SPU_CONTROL = (uint16_t)((SPU_CONTROL & ~SPU_TRANSFER_MODE) | mode);
    wait_for_status(SPU_TRANSFER_MODE, mode);
}

void gbx_spu_upload(uint32_t address, const void *blocks, uint32_t size)
{
    volatile dma_channel *channel = DMA_CHANNEL(DMA_SPU);
    SPU_TRANSFER_ADDRESS = (uint16_t)(address / SPU_ADDRESS_UNIT);
    set_transfer_mode(SPU_TRANSFER_DMA_WRITE);
    memory_barrier();
    channel->address = physical(blocks);
    channel->blocks = (size + FIFO_BYTES - 1) / FIFO_BYTES << 16 | SPU_FIFO_WORDS;
    channel->control = DMA_FROM_RAM | DMA_IN_BLOCKS | DMA_BUSY;
    GBX_ASSERT(wait_for_bits(&channel->control, DMA_BUSY, 0), "sound RAM takes no data");
    /* The last block is still in the FIFO, and the flag that says so rises late. */
    for (uint32_t since = gbx_cycles(); gbx_cycles() - since < 2 * SPU_CYCLES_A_SAMPLE;) {
    }
    wait_for_status(SPU_STATUS_TRANSFERRING, 0);
    set_transfer_mode(SPU_TRANSFER_STOPPED);
}

void gbx_spu_start(void)
{
    /* With GBX_ADPCM_LOOP_START it would overwrite the repeat address of a voice about to play. */
    static const _Alignas(4) uint8_t silence[FIFO_BYTES] = {0, GBX_ADPCM_END};
    SPU_BUS_TIMING = SPU_USUAL_BUS_TIMING;
    DMA_PRIORITIES |= DMA_ENABLE(DMA_SPU);
    SPU_TRANSFER_CONTROL = SPU_TRANSFER_NORMAL;
    gbx_spu_set_cd_volume(0, 0);
    SPU_CONTROL = SPU_ON | SPU_UNMUTED | SPU_CD_ON;
    set_transfer_mode(SPU_TRANSFER_STOPPED);
    write_set(SPU_MODULATED, 0);
    write_set(SPU_NOISY, 0);
    gbx_spu_upload(GBX_SOUND_RAM_SILENCE, silence, sizeof silence);

    /* A voice never stops reading, so an idle one must be somewhere harmless. */
    const gbx_spu_note parked = {GBX_SOUND_RAM_SILENCE, GBX_SOUND_RAM_SILENCE,
                                 GBX_SPU_PLAIN_ENVELOPE, GBX_SPU_PITCH_ONE};
    for (uint32_t voice = 0; voice < GBX_SPU_VOICES; voice++) gbx_spu_key_on(voice, &parked);
    gbx_spu_commit();
    SPU_MAIN_VOLUME_LEFT = GBX_SPU_FULL_VOLUME;
    SPU_MAIN_VOLUME_RIGHT = GBX_SPU_FULL_VOLUME;
}

void gbx_spu_set_reverb_volume(uint16_t volume)
{
    SPU_REVERB_VOLUME_LEFT = volume;
    SPU_REVERB_VOLUME_RIGHT = volume;
}

void gbx_spu_set_cd_volume(uint16_t left, uint16_t right)
{
    SPU_CD_VOLUME_LEFT = left;
    SPU_CD_VOLUME_RIGHT = right;
}

void gbx_spu_key_on(uint32_t voice, const gbx_spu_note *note)
{
    volatile spu_voice *registers = SPU_VOICE(voice);
    const uint32_t bit = 1U << voice;
    gbx_spu_set_volume(voice, note->left, note->right);
    gbx_spu_set_repeat_address(voice, note->repeat_address);
    registers->pitch = note->pitch;
    registers->start = (uint16_t)(note->address / SPU_ADDRESS_UNIT);
    registers->envelope_low = (uint16_t)note->envelope;
    registers->envelope_high = (uint16_t)(note->envelope >> 16);
    keys.reverberating = note->reverb ? keys.reverberating | bit : keys.reverberating & ~bit;
    keys.going_down |= bit;
    keys.going_up &= ~bit;
}

void gbx_spu_key_off(uint32_t voice)
{
    keys.going_up |= 1U << voice;
    keys.going_down &= ~(1U << voice);
}

void gbx_spu_commit(void)
{
    if (!(keys.going_down | keys.going_up)) return;
    /* The SPU looks at the keys once a sample, and a second write before then replaces the first.
     */
    while (gbx_cycles() - keys.committed_at < 2 * SPU_CYCLES_A_SAMPLE) {
    }
    write_set(SPU_REVERBERATING, keys.reverberating);
    if (keys.going_up) write_set(SPU_KEY_OFF, keys.going_up);
    if (keys.going_down) write_set(SPU_KEY_ON, keys.going_down);
    keys.committed_at = gbx_cycles();
    keys.going_down = keys.going_up = 0;
}

void gbx_spu_set_volume(uint32_t voice, uint16_t left, uint16_t right)
{
    SPU_VOICE(voice)->left = left;
    SPU_VOICE(voice)->right = right;
}

void gbx_spu_set_pitch(uint32_t voice, uint16_t pitch)
{
    SPU_VOICE(voice)->pitch = pitch;
}

void gbx_spu_set_repeat_address(uint32_t voice, uint32_t address)
{
    SPU_VOICE(voice)->repeat = (uint16_t)(address / SPU_ADDRESS_UNIT);
}
