/* The RAM that views, particles and the HUD take from a scene's arena. */
#pragma once

#include "formats/scene.h"
#include "tools/cook/bank.h"

/** `pools` has one for each of the bank's types. */
guint gbx_drawing_ram_bytes(const gbx_bank *bank, const gbx_scene_pool *pools);
