/* Image files become a formats/image.h entry and its textures. */
#pragma once

#include "tools/cook/bank.h"
#include "tools/import/model.h"

typedef struct {
    guint width, height;
    GPtrArray *tiles; /* GBytes: textures, in reading order */
} gbx_cooked_image;

void gbx_cooked_image_free(gbx_cooked_image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_cooked_image, gbx_cooked_image_free)

/** The model's first image. */
gbx_cooked_image *gbx_cook_image(const gbx_source_model *model, const gbx_asset_settings *settings,
                                 gbx_report *report);

guint16 gbx_bank_add_image(gbx_bank *bank, const char *name, const gbx_cooked_image *image);

/** The image's entry number, cooking it the first time; zero if that failed. */
guint16 gbx_bank_image(gbx_bank *bank, const char *asset, gbx_report *report);
