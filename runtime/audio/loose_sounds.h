/* Sounds that play with no actor. */
#pragma once

void gbx_loose_sounds_tick(void);
void gbx_loose_sounds_stop(void);
