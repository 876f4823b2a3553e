#include "tools/player/cards.h"

#include <string.h>

#include "tools/base/files.h"

void gbx_cards_clear(gbx_cards *cards)
{
    for (int slot = 0; slot < GBX_SLOT_COUNT; slot++) g_bytes_unref(cards->stored[slot]);
    g_bytes_unref(cards->blank);
}

static bool read_card(const char *path, GBytes **card, GError **error)
{
    if (!path || !g_file_test(path, G_FILE_TEST_EXISTS)) return true;
    *card = gbx_file_read(path, error);
    if (*card &&
        (g_bytes_get_size(*card) == GBX_CARD_BYTES ||
         gbx_set_error(error, "this is not a raw memory card of 128 KiB; name another file")))
        return true;
    return gbx_blame_file(error, path);
}

bool gbx_cards_read(gbx_cards *cards, const char *system_folder, const char *content_path,
                    GError **error)
{
    for (int slot = 0; slot < GBX_SLOT_COUNT; slot++)
        if (!read_card(cards->paths[slot], &cards->stored[slot], error)) return false;
    if (!cards->stored[1]) return true;
    g_autofree char *game = gbx_path_stem(content_path);
    g_autofree char *copy = g_strdup_printf("%s/%s.1.mcr", system_folder, game);
    return gbx_file_write_bytes(copy, cards->stored[1], error) || gbx_blame_file(error, copy);
}

bool gbx_cards_insert(gbx_cards *cards, gbx_emulator *emulator, GError **error)
{
    const char *kept = cards->paths[0] ? cards->paths[0] : cards->paths[1];
    if (!kept) return true;
    guint8 *card = gbx_emulator_card(emulator);
    if (!card) return gbx_set_error(error, "%s: this core gives no access to memory cards", kept);
    cards->blank = g_bytes_new(card, GBX_CARD_BYTES);
    if (cards->stored[0]) memcpy(card, g_bytes_get_data(cards->stored[0], NULL), GBX_CARD_BYTES);
    return true;
}

/* The core shows the second card only in its saved state, and only once the card has been used. */
static const guint8 *second_card(const gbx_cards *cards, const gbx_snapshot *snapshot)
{
    gsize size;
    const guint8 *card = gbx_snapshot_field_in(snapshot, "FIOMC1", "card_data", &size);
    if (card && size == GBX_CARD_BYTES) return card;
    return g_bytes_get_data(cards->stored[1] ? cards->stored[1] : cards->blank, NULL);
}

bool gbx_cards_store(const gbx_cards *cards, int slot, const gbx_snapshot *snapshot, GError **error)
{
    if (!cards->paths[slot]) return true;
    g_autoptr(GBytes) card = g_bytes_new(slot == 0 ? gbx_emulator_card(snapshot->emulator)
                                                   : second_card(cards, snapshot),
                                         GBX_CARD_BYTES);
    if ((cards->stored[slot] && g_bytes_equal(cards->stored[slot], card)) ||
        gbx_file_save(cards->paths[slot], card, error))
        return true;
    return gbx_blame_file(error, cards->paths[slot]);
}

char *gbx_own_card_path(const char *game, int slot)
{
    g_autofree char *name = gbx_path_stem(game);
    g_autofree char *file = g_strdup_printf("%s-%d.mcd", name, slot + 1);
    return g_build_filename(g_get_user_data_dir(), "greybox", "cards", file, NULL);
}
