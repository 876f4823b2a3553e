/* The GPU and its two DMA channels. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "formats/video.h"

/** Stops any drawing and sets the mode. The screen stays black until gbx_gpu_show. */
void gbx_gpu_reset(gbx_video_mode mode);
void gbx_gpu_show(gbx_vram_rect framebuffer);

/** Sends one whole command, once the GPU is ready for it. Not while it draws a list. */
void gbx_gpu_send(const uint32_t *words, uint32_t count);

/** Copies to VRAM and waits. `cells` is padded with zeros to whole GBX_UPLOAD_BLOCK_BYTES. */
void gbx_gpu_upload(gbx_vram_rect area, const void *cells);

/** Starts drawing a linked list of packets, and returns at once. */
void gbx_gpu_draw_list(const uint32_t *first);

/** After GP0_INTERRUPT has raised GBX_IRQ_GPU. */
void gbx_gpu_acknowledge(void);

/** Links each slot to the one before it, and ends the list at the first. */
void gbx_gpu_clear_table(uint32_t *slots, uint32_t count);
