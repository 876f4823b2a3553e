#include <locale.h>
#include <stdio.h>

#include "tools/base/installation.h"
#include "tools/base/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/interruption.h"

static const gbx_command commands[] = {
    {"new", "FOLDER", "Make a project",
     "  greybox new mygame\n  greybox new mygame --template third-person\n", true, gbx_command_new},
    {"edit", "[FOLDER]", "Open the editor",
     "  greybox edit mygame\n  greybox edit mygame --lighting --screenshot editor.png\n", false,
     gbx_command_edit},
    {"build", "[FOLDER]", "Build a project's executable and disc", "  greybox build mygame\n",
     false, gbx_command_build},
    {"bake", "[FOLDER]", "Bake a project's light, and save it beside each scene",
     "  greybox bake mygame\n", false, gbx_command_bake},
    {"run", "[FOLDER | EXE | CUE]", "Build what is stale, and play",
     "  greybox run mygame\n  greybox run mygame --headless --frames 120 --screenshot out.png "
     "--json\n",
     false, gbx_command_run},
    {"view", "FILE", "Show a model, an image or a font, or play a sound, with no project",
     "  greybox view hero.glb\n  greybox view hero.glb --headless --frames 360 --gif hero.gif\n",
     true, gbx_command_view},
    {"test", "[FOLDER]", "Replay a project's tests/*.replay, and check their hashes",
     "  greybox run mygame --record mygame/tests/first.replay\n  greybox test mygame\n", false,
     gbx_command_test},
    {"profile", "[FOLDER | REPLAY]", "Play with no window, and say where the frames go",
     "  greybox profile mygame --frames 1200\n  greybox profile mygame/tests/boss.replay --json\n",
     false, gbx_command_profile},
    {"inspect", "FILE | FOLDER", "Say what an asset holds and will cost, or what a project takes",
     "  greybox inspect hero.glb --json\n", true, gbx_command_inspect},
    {"disc", "[FOLDER]", "Write discs for release, for one region or all",
     "  greybox disc mygame --region all\n", false, gbx_command_disc},
    {"export", "[FOLDER]", "Write a folder that builds the game with Make, without Greybox",
     "  greybox export mygame --out mygame-source\n", false, gbx_command_export},
    {"doctor", "", "Check that everything Greybox needs is installed", "  greybox doctor\n", false,
     gbx_command_doctor},
};

static void print_usage(FILE *stream)
{
    fputs("Greybox makes games for the original PlayStation.\n\n", stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *call = g_strdup_printf("%s %s", commands[i].name, commands[i].operand);
        fprintf(stream, "  greybox %-25s %s\n", call, commands[i].summary);
    }
    fputs("\nEach command has --help.\n", stream);
}

static gbx_exit run(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return GBX_EXIT_WRONG_CALL;
    }
    if (argc == 3 && g_str_equal(argv[1], "help")) {
        argv[1] = argv[2];
        argv[2] = "--help";
    }
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1])) {
        print_usage(stdout);
        return GBX_EXIT_SUCCESS;
    }
    if (g_str_equal(argv[1], "--version")) {
        puts("greybox " GBX_VERSION);
        return GBX_EXIT_SUCCESS;
    }
    const char *names[G_N_ELEMENTS(commands) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        names[i] = commands[i].name;
        if (!g_str_equal(names[i], argv[1])) continue;
        gbx_prepare_for_interruption();
        g_auto(GStrv) arguments = g_strdupv(argv + 1);
        return commands[i].run(&commands[i], &arguments);
    }
    g_autofree char *advice = gbx_advice(argv[1], names);
    gbx_say("greybox: there is no command \"%s\"; %s", argv[1], advice);
    return GBX_EXIT_WRONG_CALL;
}

int main(int argc, char **argv)
{
    /* Numbers keep the C locale's point. */
    setlocale(LC_CTYPE, "");
    gbx_installation_start(argv[0]);
    const gbx_exit status = run(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout)) return (int)status;
    gbx_say("greybox: standard output cannot be written; is the disk full?");
    return GBX_EXIT_FAULT;
}
