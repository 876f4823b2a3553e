#include "tools/disc/game_disc.h"

#include <string.h>

#include "formats/store.h"
#include "formats/xa.h"
#include "tools/disc/sector.h"
#include "tools/disc/volume.h"

GBytes *gbx_system_configuration(const char *boot_file)
{
    char *text = g_strdup_printf(
        "BOOT = cdrom:\\%s;1\r\nTCB = 4\r\nEVENT = 10\r\nSTACK = 801FFFF0\r\n", boot_file);
    return g_bytes_new_take(text, strlen(text));
}

GBytes *gbx_game_disc(const char *label, const char *boot_file, GBytes *executable, GBytes *store,
                      GBytes *xa_file)
{
    g_autoptr(GBytes) configuration = gbx_system_configuration(boot_file);
    gbx_disc_file files[4] = {
        {boot_file, g_bytes_get_data(executable, NULL), (uint32_t)g_bytes_get_size(executable)}};
    size_t count = 1;
    if (store)
        files[count++] = (gbx_disc_file){GBX_STORE_FILE, g_bytes_get_data(store, NULL),
                                         (uint32_t)g_bytes_get_size(store)};
    if (xa_file)
        files[count++] = (gbx_disc_file){GBX_XA_FILE, g_bytes_get_data(xa_file, NULL),
                                         (uint32_t)g_bytes_get_size(xa_file), .interleaved = true};
    files[count++] = (gbx_disc_file){"SYSTEM.CNF", g_bytes_get_data(configuration, NULL),
                                     (uint32_t)g_bytes_get_size(configuration)};
    const gbx_volume volume = {label, files, count};
    gsize size = (gsize)gbx_volume_sectors(&volume) * GBX_RAW_SECTOR_BYTES;
    guint8 *image = g_malloc(size);
    gbx_volume_write(&volume, image);
    return g_bytes_new_take(image, size);
}

GBytes *gbx_cue_sheet(const char *bin_name)
{
    char *text = g_strdup_printf(
        "FILE \"%s\" BINARY\r\n  TRACK 01 MODE2/2352\r\n    INDEX 01 00:00:00\r\n", bin_name);
    return g_bytes_new_take(text, strlen(text));
}
