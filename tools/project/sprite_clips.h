/* A sprite_clips property, as <greybox/sprite_animator.h> describes it. */
#pragma once

#include "tools/project/reader.h"

/** A formats/sprite_clips.h entry. NULL after reporting why not, or if there is no clip. */
GBytes *gbx_read_sprite_clips(const gbx_reader *reader, const gbx_json *json);
