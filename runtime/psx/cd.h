/* The CD drive. Commands go through cd_protocol.h. */
#pragma once

#include "runtime/psx/cd_protocol.h"

/** Listens to the drive, and sends its sound to the SPU in stereo. */
void gbx_cd_start(void);

/** Resets the drive, and gives the first sector of a file in the disc's root, named as in
 *  "MUSIC.XA;1". Zero if there is no such file, or no disc. It waits, so it is for start-up. */
uint32_t gbx_cd_find_file(const char *name);
