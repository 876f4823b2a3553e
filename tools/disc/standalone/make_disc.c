/* An export's disc writer. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/store.h"
#include "formats/xa.h"
#include "tools/disc/sector.h"
#include "tools/disc/volume.h"

enum { BIN = 1, LABEL, BOOT_FILE, EXECUTABLE, CONFIGURATION, FIRST_DATA, MOST_DATA = 2 };

static _Noreturn void fail(const char *path)
{
    perror(path);
    exit(EXIT_FAILURE);
}

static gbx_disc_file read_file(const char *name, const char *path, bool interleaved)
{
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END) != 0) fail(path);
    long size = ftell(file);
    void *data = size > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size) : NULL;
    if (!data || fread(data, (size_t)size, 1, file) != 1 || fclose(file) != 0) fail(path);
    return (gbx_disc_file){name, data, (uint32_t)size, interleaved};
}

int main(int argc, char **argv)
{
    if (argc < FIRST_DATA || argc > FIRST_DATA + MOST_DATA) {
        fputs("make_disc BIN LABEL BOOT_FILE EXECUTABLE SYSTEM.CNF [STORE.DAT] [STREAMS.XA]\n",
              stderr);
        return EXIT_FAILURE;
    }
    static gbx_disc_file files[2 + MOST_DATA];
    size_t count = 0;
    files[count++] = read_file(argv[BOOT_FILE], argv[EXECUTABLE], false);
    for (int i = FIRST_DATA; i < argc; i++) {
        const bool is_sound = strstr(argv[i], GBX_XA_FILE);
        files[count++] = read_file(is_sound ? GBX_XA_FILE : GBX_STORE_FILE, argv[i], is_sound);
    }
    files[count++] = read_file("SYSTEM.CNF", argv[CONFIGURATION], false);

    const gbx_volume volume = {argv[LABEL], files, count};
    size_t size = (size_t)gbx_volume_sectors(&volume) * GBX_RAW_SECTOR_BYTES;
    uint8_t *image = malloc(size);
    if (!image) fail(argv[BIN]);
    gbx_volume_write(&volume, image);
    FILE *out = fopen(argv[BIN], "wb");
    if (!out || fwrite(image, size, 1, out) != 1 || fclose(out) != 0) fail(argv[BIN]);
    free(image);
    return EXIT_SUCCESS;
}
