/* Makes a boot ROM that leaves the machine as another program might: junk in every memory and in
 * the GTE, sound playing, and interrupts pending. */
#include "bootrom/rom.h"
#include "runtime/psx/cpu.h"
#include "runtime/psx/gp0.h"
#include "runtime/psx/registers.h"

#define JUNK 0xA5C3E7B9U
#define JUNK_STEP 0x9E3779B9U

static void fill(uint32_t start, uint32_t end)
{
    uint32_t junk = JUNK;
    for (volatile uint32_t *word = (uint32_t *)start; word != (uint32_t *)end; word++)
        *word = junk += JUNK_STEP;
}

static void send_ram(int number, uint32_t bytes)
{
    volatile dma_channel *channel = DMA_CHANNEL(number);
    DMA_PRIORITIES = DMA_ENABLE(number);
    channel->address = 0x10000;
    channel->blocks = bytes / 64 << 16 | 16;
    channel->control = DMA_FROM_RAM | DMA_IN_BLOCKS | DMA_BUSY;
    wait_for_bits(&channel->control, DMA_BUSY, 0);
}

static void spoil_gpu(void)
{
    enum { GP0_MASK_BITS = 0xE6 };
    GPU_GP1 = GP1_RESET;
    GPU_GP1 = GP1_DMA_TO_GP0;
    GPU_GP0 = GP0(GP0_UPLOAD);
    GPU_GP0 = 0;
    GPU_GP0 = gp0_point(GBX_VRAM_WIDTH, GBX_VRAM_HEIGHT);
    send_ram(DMA_GPU, 2 * GBX_VRAM_WIDTH * GBX_VRAM_HEIGHT);
    GPU_GP0 = gp0_texture_window(8, 8, 8, 8);
    GPU_GP0 = GP0(GP0_MASK_BITS) | 3;
    GPU_GP0 = GP0(GP0_INTERRUPT);
    GPU_GP0 = GP0(GP0_POLYGON | GP0_QUAD); /* and its corners never come */
    GPU_GP1 = GP1_DISPLAY_START | 333;
    GPU_GP1 = GP1_DISPLAY_ON;
}

static void spoil_spu(void)
{
    enum { SPU_ON = 0xC000, DMA_WRITE = 0x20, VOICES = 0xC00, KEY_ON = 0xD88 };
    SPU_TRANSFER_CONTROL = 4;
    SPU_TRANSFER_ADDRESS = 0;
    SPU_CONTROL = SPU_ON | DMA_WRITE;
    send_ram(DMA_SPU, 512 * 1024);
    SPU_MAIN_VOLUME_LEFT = SPU_MAIN_VOLUME_RIGHT = 0x3FFF;
    for (uint32_t i = 0; i < 16 * 8; i++) IO16(VOICES + 2 * i) = (uint16_t)(0x100F + 0x100 * i / 8);
    IO16(KEY_ON) = 0xFFFF;
}

static void spoil_gte(void)
{
    __asm__ volatile("mfc0 $8, $12\n nop\n or $8, %1\n mtc0 $8, $12\n nop\n nop\n"
                     ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,"
                     "26,27,28,29,30\n mtc2 %0, $\\n\n ctc2 %0, $\\n\n .endr"
                     :
                     : "r"(JUNK), "r"(STATUS_GTE_ON)
                     : "$8");
}

void rom_before_boot(void)
{
    fill(0x80000000, 0x8000F000); /* the ROM's stack lies between these */
    fill(0x80010000, 0x80200000);
    fill(0x1F800000, 0x1F800400);
    spoil_gpu();
    spoil_spu();
    spoil_gte();
    for (int counter = COUNTER_ALARM; counter <= COUNTER_CYCLES; counter++) {
        ROOT_COUNTER(counter)->target = 100;
        ROOT_COUNTER(counter)->mode =
            COUNTER_RESET_AT_TARGET | COUNTER_IRQ_AT_TARGET | COUNTER_IRQ_REPEATS;
    }
    DMA_INTERRUPTS = 0x00FF8000; /* every channel's, and one forced now */
    IRQ_MASK = 0x7FF;
}
