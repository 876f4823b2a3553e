/* What the console's card manager shows of a save. */
#pragma once

#include <greybox/card.h>

#include "formats/card.h"

/** The sectors that begin its block: the title, and then the icon's frames. */
typedef struct {
    gbx_card_sector sectors[1 + GBX_SAVE_ICON_FRAMES];
    uint32_t sector_count;
} gbx_card_label;

void gbx_card_label_make(gbx_card_label *label, const gbx_save_file *file);
