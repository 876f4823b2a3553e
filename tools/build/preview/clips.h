/* What `greybox view` plays of a model's clips. */
#pragma once

#include "tools/import/model.h"

/** The numbers, as guint, of the clip called `wanted`, or if that is NULL of those that move
 *  anything, as many as fit. NULL after reporting that there is no such clip. */
GArray *gbx_preview_clips(const gbx_source_model *model, const char *wanted, gbx_report *report);

/** The model's triangles in enough poses to frame it by. */
GArray *gbx_preview_triangles(const gbx_source_model *model, const GArray *clips);

/** The source of `Tour`, a component that plays them in turn. */
char *gbx_preview_tour(const gbx_source_model *model, const GArray *clips);
