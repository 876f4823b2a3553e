#include "tools/cli/play_call.h"

#include <string.h>

enum { FRAMES_NOT_GIVEN = G_MININT };

void gbx_play_call_clear(gbx_play_call *call)
{
    char *owned[] = {call->input, call->screenshot,  call->gif,  call->wav,    call->card,
                     call->core,  call->bios,        call->dump, call->record, call->replay,
                     call->clip,  call->second_card, call->keep};
    for (size_t i = 0; i < G_N_ELEMENTS(owned); i++) g_free(owned[i]);
    g_strfreev(call->print);
}

static bool same_path(const char *a, const char *b)
{
    g_autofree char *first = g_canonicalize_filename(a, NULL),
                    *second = g_canonicalize_filename(b, NULL);
    return g_str_equal(first, second);
}

static const char *objection_to(const gbx_play_call *call)
{
    if (call->frames <= 0 && call->frames != FRAMES_NOT_GIVEN) return "--frames must be at least 1";
    if (call->replay && call->input) return "--replay and --input both drive the pads; give one";
    if (call->replay && call->record && same_path(call->replay, call->record))
        return "--record would replace the file that --replay reads; name another, or renew its "
               "hashes with: greybox test --update";
    if (call->card && call->second_card && same_path(call->card, call->second_card))
        return "--card and --card2 name the same file; give each slot its own";
    for (guint i = 0; call->print && call->print[i]; i++) {
        const char *dot = strrchr(call->print[i], '.');
        if (!dot || dot == call->print[i] || !dot[1])
            return "--print takes Actor.Component, as in: --print Cube.Spinner";
    }
    return NULL;
}

bool gbx_play_call_parse(const gbx_command *command, GStrv *arguments, bool takes_project,
                         gbx_play_call *call)
{
    /* A null name ends the list, so the options for projects come last. */
    const GOptionEntry options[] = {
        {"headless", 0, 0, G_OPTION_ARG_NONE, &call->headless,
         "Run with no window, as fast as possible", NULL},
        {"frames", 0, 0, G_OPTION_ARG_INT, &call->frames,
         "Stop after N video frames (headless: 120)", "N"},
        {"input", 0, 0, G_OPTION_ARG_FILENAME, &call->input,
         "Press buttons from lines like: 30 p1 up cross lx=200", "FILE"},
        {"screenshot", 0, 0, G_OPTION_ARG_FILENAME, &call->screenshot, "Save the last frame",
         "FILE.png"},
        {"gif", 0, 0, G_OPTION_ARG_FILENAME, &call->gif, "Save the run as an animation", "FILE"},
        {"wav", 0, 0, G_OPTION_ARG_FILENAME, &call->wav, "Save the sound", "FILE"},
        {"card", 0, 0, G_OPTION_ARG_FILENAME, &call->card,
         "Keep the first memory card in this file", "FILE"},
        {"card2", 0, 0, G_OPTION_ARG_FILENAME, &call->second_card,
         "Keep the second memory card in this file", "FILE"},
        {"core", 0, 0, G_OPTION_ARG_FILENAME, &call->core, "Use this libretro core", "FILE"},
        {"bios", 0, 0, G_OPTION_ARG_FILENAME, &call->bios, "Use this ROM instead of Greybox's own",
         "FILE"},
        {"dump", 0, 0, G_OPTION_ARG_FILENAME, &call->dump, "Save ram.bin and vram.bin at the end",
         "FOLDER"},
        {"isolate-timing", 0, 0, G_OPTION_ARG_NONE, &call->isolate_timing,
         "Draw with interrupts off and the GPU idle", NULL},
        {"few-hashes", 0, 0, G_OPTION_ARG_NONE, &call->few_hashes,
         "Check only the end of --replay, so that frames take their true time", NULL},
        {"record", 0, 0, G_OPTION_ARG_FILENAME, &call->record,
         "Save each tick's input and state hash", "FILE"},
        {"replay", 0, 0, G_OPTION_ARG_FILENAME, &call->replay,
         "Play a recording to its end, and check its hashes", "FILE"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &call->json, "Print the result as JSON", NULL},
        {"clip", 0, takes_project ? G_OPTION_FLAG_HIDDEN : 0, G_OPTION_ARG_FILENAME, &call->clip,
         "Play only this one of the model's clips", "NAME"},
        {"keep", 0, takes_project ? G_OPTION_FLAG_HIDDEN : 0, G_OPTION_ARG_FILENAME, &call->keep,
         "Keep the project that shows it, in a new folder", "DIR"},
        {takes_project ? "print" : NULL, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &call->print,
         "Show a component's properties whenever they change", "Actor.Component"},
        {"watch", 0, 0, G_OPTION_ARG_NONE, &call->watch, "Rebuild and restart when a file is saved",
         NULL},
        GBX_OVERLAY_OPTION(&call->instruments),
        GBX_DETAIL_OPTION(&call->instruments),
        {0},
    };
    call->is_game = takes_project;
    call->frames = FRAMES_NOT_GIVEN;
    if (!gbx_parse_call(command, arguments, options, &call->operand)) return false;
    const char *objection =
        takes_project && call->clip ? "--clip is for greybox view" : objection_to(call);
    call->frames = MAX(call->frames, 0);
    return !objection || !gbx_wrong_call(command, "%s", objection);
}
