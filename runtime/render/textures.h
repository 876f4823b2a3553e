/* The running scene's textures in VRAM. */
#pragma once

#include <stdint.h>

/** What a packet needs to draw with a texture. */
typedef struct {
    uint32_t palette, page; /* in the upper half, where a packet has them */
    uint32_t uv_offset;     /* for two corners at once */
    uint32_t window;        /* the command that makes it repeat */
} gbx_texture_binding;

/** NULL unless textures are linked, which a mesh that has any sees to. */
extern gbx_texture_binding *gbx_texture_bindings;

/** By entry number. A texture that the scene did not place has a binding of zeros. */
const gbx_texture_binding *gbx_texture_binding_of(uint32_t id);
