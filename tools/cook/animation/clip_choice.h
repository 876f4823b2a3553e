/* Which of a model's clips are cooked: those that the game could ask for. */
#pragma once

#include "tools/cook/bank.h"

typedef struct gbx_clip_choice {
    GArray *clips;           /* guint, rising: the model's numbers for them */
    const gbx_json *markers; /* from the asset's settings, or NULL */
} gbx_clip_choice;

/** NULL if none is needed. */
gbx_clip_choice *gbx_choose_model_clips(const gbx_bank *bank, const char *asset,
                                        gbx_report *report);
gbx_clip_choice *gbx_choose_level_clips(const gbx_bank *bank, const gbx_level *level,
                                        gbx_report *report);
void gbx_clip_choice_free(gbx_clip_choice *choice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_clip_choice, gbx_clip_choice_free)

/** Equal for equal choices, as a part of a cache's key. It takes NULL. */
char *gbx_clip_choice_key(const gbx_clip_choice *choice);

GStrv gbx_clip_names(const gbx_source_model *model);

/** The same, from the project's cache if it can. Empty if the asset cannot be read. */
GStrv gbx_asset_clip_names(const gbx_project *project, const char *asset);

static inline const gbx_model_clip *gbx_chosen_clip(const gbx_source_model *model,
                                                    const gbx_clip_choice *choice, guint index)
{
    return &g_array_index(model->clips, gbx_model_clip, g_array_index(choice->clips, guint, index));
}
