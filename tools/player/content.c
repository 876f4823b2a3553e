#include "tools/player/content.h"

#include <string.h>

#include "formats/executable.h"
#include "formats/settings.h"
#include "tools/base/files.h"
#include "tools/base/installation.h"
#include "tools/base/text.h"
#include "tools/disc/game_disc.h"
#include "tools/disc/sector.h"

enum { ROM_BYTES = 512 * 1024 };

static bool is_ours(const gbx_exe_header *header)
{
    return memcmp(header->magic, GBX_EXE_MAGIC, sizeof header->magic) == 0 &&
           strncmp(header->maker, GBX_EXE_MAKER, sizeof header->maker) == 0;
}

static bool prepare_executable(gbx_content *content, const char *path, const char *folder,
                               GError **error)
{
    g_autoptr(GBytes) file = gbx_file_read(path, error);
    if (!file) return false;
    const gbx_exe_header *header = g_bytes_get_region(file, GBX_EXE_HEADER_BYTES, 0, 1);
    if (!header || memcmp(header->magic, GBX_EXE_MAGIC, sizeof header->magic) != 0)
        return gbx_set_error(error, "this is not a PlayStation executable");
    if (header->load_size > GBX_RAM_BYTES ||
        g_bytes_get_size(file) < GBX_EXE_HEADER_BYTES + header->load_size)
        return gbx_set_error(error, "the executable is cut short or damaged; build it again");
    content->has_probe = is_ours(header);

    /* The core is an NTSC console unless a disc says otherwise. */
    g_autoptr(GBytes) exact =
        g_bytes_new_from_bytes(file, 0, GBX_EXE_HEADER_BYTES + header->load_size);
    bool pal = g_strstr_len(header->region, sizeof header->region, "Europe") != NULL;
    content->path = g_build_filename(folder, pal ? "game.cue" : "game.exe", NULL);
    if (!pal) return gbx_folder_put(folder, "game.exe", exact, error);
    g_autoptr(GBytes) disc = gbx_game_disc("GAME", "SLES_000.00", exact, NULL, NULL),
                      cue = gbx_cue_sheet("game.bin");
    return gbx_folder_put(folder, "game.bin", disc, error) &&
           gbx_folder_put(folder, "game.cue", cue, error);
}

static char *find_first_track(const char *cue_path, GError **error)
{
    g_autofree char *text = gbx_text_read(cue_path, error);
    if (!text) return NULL;
    g_autoptr(GRegex) line = g_regex_new("^\\s*FILE\\s+\"?(.+?)\"?\\s+BINARY",
                                         G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(line, text, 0, &match)) {
        gbx_set_error(error, "this cue sheet names no BINARY file");
        return NULL;
    }
    g_autofree char *name = g_match_info_fetch(match, 1), *folder = g_path_get_dirname(cue_path);
    g_autofree char *track = g_build_filename(folder, name, NULL);
    if (g_file_test(track, G_FILE_TEST_IS_REGULAR)) return g_steal_pointer(&track);
    gbx_set_error(error, "its file \"%s\" is missing; keep the two together", name);
    return NULL;
}

static bool prepare_disc(gbx_content *content, const char *path, GError **error)
{
    /* A Greybox disc has its executable among its first sectors. */
    enum { SECTORS_SEARCHED = 64, DATA_OFFSET = 24 };
    g_autofree char *track = find_first_track(path, error);
    g_autoptr(GMappedFile) image = track ? g_mapped_file_new(track, FALSE, error) : NULL;
    if (!image) return false;
    gsize size = g_mapped_file_get_length(image);
    if (size < (gsize)SECTORS_SEARCHED * GBX_RAW_SECTOR_BYTES || size % GBX_RAW_SECTOR_BYTES)
        return gbx_set_error(
            error, "its disc image is cut short or is not made of raw sectors; build it again");
    const guint8 *sectors = (const guint8 *)g_mapped_file_get_contents(image);
    for (gsize sector = 0; sector < SECTORS_SEARCHED && !content->has_probe; sector++)
        content->has_probe =
            is_ours((const void *)(sectors + sector * GBX_RAW_SECTOR_BYTES + DATA_OFFSET));
    for (gsize sector = 0; content->has_probe && sector < size / GBX_RAW_SECTOR_BYTES; sector++)
        if (!gbx_sector_is_intact(sectors + sector * GBX_RAW_SECTOR_BYTES))
            return gbx_set_error(error, "sector %zu of its disc image is damaged; build it again",
                                 sector);
    content->path = g_canonicalize_filename(path, NULL);
    return true;
}

bool gbx_content_prepare(gbx_content *content, const char *path, const char *system_folder,
                         GError **error)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *elf =
        g_strdup_printf("%.*s.elf", (int)(dot ? (size_t)(dot - path) : strlen(path)), path);
    if (g_file_test(elf, G_FILE_TEST_IS_REGULAR))
        content->debug_path = g_canonicalize_filename(elf, NULL);
    if (gbx_has_extension(path, "cue") ? prepare_disc(content, path, error)
                                       : prepare_executable(content, path, system_folder, error))
        return true;
    return gbx_blame_file(error, path);
}

void gbx_content_clear(gbx_content *content)
{
    g_clear_pointer(&content->path, g_free);
    g_clear_pointer(&content->debug_path, g_free);
}

bool gbx_install_rom(const char *path, const char *system_folder, GError **error)
{
    g_autofree char *own = gbx_data_path("bootrom.bin");
    g_autoptr(GBytes) rom = gbx_file_read(path ? path : own, error);
    if (rom && (g_bytes_get_size(rom) == ROM_BYTES ||
                gbx_set_error(error, "a PlayStation ROM is exactly 512 KiB, and this is not")))
        return gbx_folder_put(system_folder, "scph5500.bin", rom, error) &&
               gbx_folder_put(system_folder, "scph5501.bin", rom, error) &&
               gbx_folder_put(system_folder, "scph5502.bin", rom, error);
    return gbx_blame_file(error, path ? path : own);
}
