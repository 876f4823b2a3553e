#include "runtime/psx/gpu.h"

#include "formats/texture.h"
#include "runtime/core/code_layout.h"
#include "runtime/psx/gp0.h"
#include "runtime/psx/registers.h"

GBX_PREFER_SMALL_CODE

typedef struct {
    uint16_t width;
    uint8_t mode, clocks_per_pixel;
} horizontal_mode;

static horizontal_mode horizontal_mode_of(uint16_t width)
{
    static const horizontal_mode modes[] = {
        {256, MODE_WIDTH_256, 10}, {320, MODE_WIDTH_320, 8}, {368, MODE_WIDTH_368, 7},
        {512, MODE_WIDTH_512, 5},  {640, MODE_WIDTH_640, 4},
    };
    const horizontal_mode *mode = modes;
    while (mode->width < width && mode->width < 640) mode++;
    return *mode;
}

void gbx_gpu_reset(gbx_video_mode mode)
{
    /* The middle of a television's picture, in video clocks and in scanlines. */
    enum {
        CENTER_X = 0x260 + 2560 / 2,
        CENTER_Y_NTSC = 0x88,
        CENTER_Y_PAL = 0xA3,
        HALF_LINES = 120
    };
    horizontal_mode horizontal = horizontal_mode_of(mode.width);
    uint32_t half_clocks = (uint32_t)horizontal.width * horizontal.clocks_per_pixel / 2;
    uint32_t center_y = mode.pal ? CENTER_Y_PAL : CENTER_Y_NTSC;

    DMA_CHANNEL(DMA_GPU)->control = 0;
    GPU_GP1 = GP1_RESET;
    GPU_GP1 = GP1_DISPLAY_MODE | horizontal.mode | (mode.pal ? MODE_PAL : 0U) |
              (gbx_video_interlaced(mode) ? MODE_480_LINES | MODE_INTERLACED : 0U);
    GPU_GP1 = GP1_HORIZONTAL_RANGE | (CENTER_X - half_clocks) | (CENTER_X + half_clocks) << 12;
    GPU_GP1 = GP1_VERTICAL_RANGE | (center_y - HALF_LINES) | (center_y + HALF_LINES) << 10;
    GPU_GP1 = GP1_DMA_TO_GP0;
}

void gbx_gpu_show(gbx_vram_rect framebuffer)
{
    GPU_GP1 = GP1_DISPLAY_START | framebuffer.x | (uint32_t)framebuffer.y << 10;
    GPU_GP1 = GP1_DISPLAY_ON;
}

void gbx_gpu_send(const uint32_t *words, uint32_t count)
{
    /* Only a reset revives a GPU that has stopped in the middle of a command. */
    if (!wait_for_bits(&GPU_STATUS, GPU_STATUS_READY_FOR_COMMAND, GPU_STATUS_READY_FOR_COMMAND))
        GPU_GP1 = GP1_CLEAR_FIFO;
    while (count--) GPU_GP0 = *words++;
}

static void start_dma(int number, const void *address, uint32_t blocks, uint32_t control)
{
    volatile dma_channel *channel = DMA_CHANNEL(number);
    memory_barrier();
    channel->address = physical(address);
    channel->blocks = blocks;
    channel->control = control | DMA_BUSY;
}

static void finish_dma(int number)
{
    volatile dma_channel *channel = DMA_CHANNEL(number);
    if (!wait_for_bits(&channel->control, DMA_BUSY, 0)) channel->control = 0;
    memory_barrier();
}

void gbx_gpu_upload(gbx_vram_rect area, const void *cells)
{
    uint32_t bytes = 2U * area.width * area.height;
    uint32_t blocks = (bytes + GBX_UPLOAD_BLOCK_BYTES - 1) / GBX_UPLOAD_BLOCK_BYTES;
    gbx_gpu_send((uint32_t[]){GP0(GP0_UPLOAD), gp0_point(area.x, area.y),
                              gp0_point(area.width, area.height)},
                 3);
    start_dma(DMA_GPU, cells, blocks << 16 | GBX_UPLOAD_BLOCK_BYTES / 4,
              DMA_FROM_RAM | DMA_IN_BLOCKS);
    finish_dma(DMA_GPU);
    gbx_gpu_send((uint32_t[]){GP0(GP0_CLEAR_TEXTURE_CACHE)}, 1);
}

void gbx_gpu_draw_list(const uint32_t *first)
{
    /* The channel owns the previous list until it clears BUSY. */
    finish_dma(DMA_GPU);
    start_dma(DMA_GPU, first, 0, DMA_FROM_RAM | DMA_LINKED_LIST);
}

void gbx_gpu_acknowledge(void)
{
    GPU_GP1 = GP1_ACKNOWLEDGE_IRQ;
}

void gbx_gpu_clear_table(uint32_t *slots, uint32_t count)
{
    start_dma(DMA_ORDERING_TABLE, slots + count - 1, count, DMA_BACKWARDS | DMA_START_NOW);
    finish_dma(DMA_ORDERING_TABLE);
}
