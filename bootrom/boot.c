/* Finds the executable that SYSTEM.CNF names in the disc's root directory, and starts it. */
#include "bootrom/rom.h"
#include "formats/executable.h"
#include "runtime/psx/gp0.h"
#include "runtime/psx/registers.h"

enum { MAX_DIRECTORY_SECTORS = 8, DEFAULT_STACK = 0x1FFFF0 };

typedef union {
    char text[GBX_ISO_SECTOR_BYTES + 1];
    gbx_exe_header executable;
} sector;

static uint32_t sectors_for(uint32_t bytes)
{
    return (bytes + GBX_ISO_SECTOR_BYTES - 1) / GBX_ISO_SECTOR_BYTES;
}

static bool ends_name(char character)
{
    return character <= ' ' || character == ';';
}

static bool is_named(const gbx_iso_record *record, const char *name)
{
    const char *own = (const char *)(record + 1);
    int i = 0;
    for (; i < record->name_length && !ends_name(own[i]); i++)
        if ((own[i] | 0x20) != (name[i] | 0x20)) return false;
    return ends_name(name[i]);
}

/* The file's first sector, or zero. */
static uint32_t find_file(const uint8_t *directory, uint32_t size, const char *name)
{
    for (uint32_t at = 0; at < size;) {
        const gbx_iso_record *record = (const void *)(directory + at);
        if (record->length && is_named(record, name)) return record->sector;
        /* Records do not cross sectors; zeros fill the rest of one. */
        at = record->length ? at + record->length : sectors_for(at + 1) * GBX_ISO_SECTOR_BYTES;
    }
    return 0;
}

/* From a first line like `BOOT = cdrom:\SLUS_000.00;1`. */
static const char *boot_file_name(const char *text)
{
    while (*text && *text++ != ':') {
    }
    while (*text == '\\') text++;
    return text;
}

/* The drive refuses to read until the disc has spun up, which takes a second or more. */
static bool read_volume(sector *buffer)
{
    enum { ATTEMPTS = 5000 };
    for (int attempt = 0; attempt < ATTEMPTS; attempt++)
        if (rom_cd_start() && rom_cd_read(GBX_ISO_VOLUME_SECTOR, 1, buffer)) return true;
    return false;
}

static void boot(void)
{
    sector buffer;
    _Alignas(4) uint8_t directory[MAX_DIRECTORY_SECTORS * GBX_ISO_SECTOR_BYTES];
    if (!read_volume(&buffer)) return;
    const gbx_iso_record *root = (const void *)(buffer.text + GBX_ISO_ROOT_RECORD_OFFSET);
    uint32_t size = root->size < sizeof directory ? root->size : sizeof directory;
    if (!rom_cd_read(root->sector, sectors_for(size), directory)) return;

    uint32_t file = find_file(directory, size, "SYSTEM.CNF");
    if (!file || !rom_cd_read(file, 1, &buffer)) return;
    buffer.text[GBX_ISO_SECTOR_BYTES] = '\0';
    file = find_file(directory, size, boot_file_name(buffer.text));
    if (!file || !rom_cd_read(file, 1, &buffer)) return;

    const gbx_exe_header *header = &buffer.executable;
    if (!rom_cd_read(file + 1, sectors_for(header->load_size),
                     (void *)(uintptr_t)header->load_address))
        return;
    rom_start_game(header->entry, header->global_pointer,
                   header->stack_base ? header->stack_base + header->stack_offset : DEFAULT_STACK);
}

void rom_boot_disc(void)
{
    boot();
    /* A red screen: the disc could not be read. */
    GPU_GP1 = GP1_RESET;
    GPU_GP0 = GP0(GP0_FILL) | 0x80;
    GPU_GP0 = 0;
    GPU_GP0 = gp0_point(256, 240);
    GPU_GP1 = GP1_DISPLAY_ON;
    for (;;) {
    }
}
