/* The options of greybox run and greybox view. */
#pragma once

#include "tools/cli/commands.h"

typedef struct {
    const char *operand;
    gboolean headless, json, isolate_timing, few_hashes, watch;
    gbx_instrument_flags instruments;
    bool is_game; /* and no preview of an asset */
    gint frames;  /* zero if not given */
    char *input, *screenshot, *gif, *wav, *card, *second_card, *core, *bios, *dump, *record,
        *replay, *clip, *keep;
    GStrv print;
} gbx_play_call;

void gbx_play_call_clear(gbx_play_call *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gbx_play_call, gbx_play_call_clear)

/** False after saying what is wrong with the call. Only a project can be watched or printed. */
bool gbx_play_call_parse(const gbx_command *command, GStrv *arguments, bool takes_project,
                         gbx_play_call *call);
