/* The attract mode: the first level, played by a recording. */
#pragma once

#include <stdbool.h>

/** Call it as the title is left for the first level. */
void demo_start(void);

bool demo_is_playing(void);
