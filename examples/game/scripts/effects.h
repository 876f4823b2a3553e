/* What is only seen, heard or felt. */
#pragma once

#include "game.h"

void sound_at(gbx_sound sound, gbx_vec3 point);

/** Soft clouds that drift apart: dust, spray or smoke. */
void puff(gbx_vec3 point, int32_t count, gbx_color color);

/** Stars that fly out and fall. */
void sparkle(gbx_vec3 point, int32_t count, gbx_fixed speed, gbx_color color);

void splash(gbx_vec3 point);
void splinter(gbx_vec3 point);

/** A blow landing: a hit-stop, a shake, a rumble and stars. */
void thump(gbx_vec3 point);

#define EMBER_GOLD GBX_RGB(255, 200, 64)
#define GLOOM_PURPLE GBX_RGB(170, 90, 220)
