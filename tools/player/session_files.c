#include "tools/player/session_files.h"

#include "tools/base/files.h"

static bool dump_field(const gbx_session *session, const char *field_name, const char *file_name,
                       GError **error)
{
    gsize size;
    const guint8 *field = gbx_snapshot_field(&session->snapshot, field_name, &size);
    g_autofree char *path = g_build_filename(session->options.dump_folder, file_name, NULL);
    if (field ? gbx_file_write(path, field, size, error)
              : gbx_set_error(error, "this core does not show that memory"))
        return true;
    return gbx_blame_file(error, path);
}

bool gbx_session_write_files(gbx_session *session, gbx_report *report)
{
    const gbx_play_options *options = &session->options;
    enum {
        FIRST_CARD,
        RECORD = FIRST_CARD + GBX_SLOT_COUNT,
        SCREENSHOT,
        WAV,
        GIF,
        DUMP,
        FILE_COUNT
    };
    GError *errors[FILE_COUNT] = {0};
    for (int slot = 0; slot < GBX_SLOT_COUNT; slot++)
        gbx_cards_store(&session->cards, slot, &session->snapshot, &errors[FIRST_CARD + slot]);
    if (options->record)
        gbx_replay_file_write(session->tape->recorded, options->record, &errors[RECORD]);
    if (options->screenshot)
        gbx_write_png(options->screenshot, gbx_snapshot_picture(&session->snapshot),
                      &errors[SCREENSHOT]);
    if (options->wav) gbx_write_wav(options->wav, session->samples, &errors[WAV]);
    if (options->gif) gbx_gif_write(session->gif, options->gif, &errors[GIF]);
    if (options->dump_folder && dump_field(session, "MainRAM.data8", "ram.bin", &errors[DUMP]))
        dump_field(session, "&GPURAM[0][0]", "vram.bin", &errors[DUMP]);
    bool written = true;
    for (int i = 0; i < FILE_COUNT; i++) {
        if (errors[i]) written = gbx_report_error(report, NULL, errors[i]);
        g_clear_error(&errors[i]);
    }
    return written;
}
