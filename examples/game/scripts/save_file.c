#include "save_file.h"

typedef struct {
    progress journey;
    options chosen;
} saved_game;

static const gbx_save_icon FOX = {
    .colors = {0, 0x241838, 0xF47A20, 0xFFF2D4, 0xD8383C},
    .frames = {".11..........11."
               ".121........121."
               ".1221......1221."
               ".12321111112321."
               ".12222222222221."
               ".12222222222221."
               "1222332222332221"
               "1222312222132221"
               "1222312222132221"
               "1332222222222331"
               ".13333311333331."
               "..133331133331.."
               "...1133333311..."
               "...1441111441..."
               "...1444444441..."
               "....11111111...."},
};

const gbx_save_file SAVE_FILE = {
    .name = "BASLUS-90011EMBER", .title = "Embertail", .icon = &FOX, .version = 1};

void save_file_write(void)
{
    const saved_game game = {journey, chosen};
    gbx_card_write(GBX_CARD_1, &SAVE_FILE, &game, sizeof game);
}

bool save_file_accept(void)
{
    const gbx_save found = gbx_card_save();
    if (found.version != SAVE_FILE.version || found.size != sizeof(saved_game)) return false;
    const saved_game *game = found.data;
    if (game->journey.level < 0 || game->journey.level >= LEVEL_COUNT) return false;
    journey = game->journey;
    chosen = game->chosen;
    apply_options();
    return true;
}
