#include "tools/disc/volume.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "formats/iso9660.h"
#include "tools/disc/sector.h"

enum {
    SECTOR = GBX_ISO_SECTOR_BYTES,
    TERMINATOR_SECTOR = GBX_ISO_VOLUME_SECTOR + 1,
    PATH_TABLE_SECTOR, /* little-endian, its copy, big-endian, its copy */
    ROOT_SECTOR = PATH_TABLE_SECTOR + 4,
    FIRST_FILE_SECTOR,
    /* Drives read ahead, and some fail when that takes them off the end of the data. */
    PADDING_SECTORS = 150,
    PATH_TABLE_BYTES = 10,
    LAST_OF_FILE = GBX_SUBMODE_DATA | GBX_SUBMODE_END_OF_RECORD | GBX_SUBMODE_END_OF_FILE,
};

static uint32_t sectors_for(const gbx_disc_file *file)
{
    return file->interleaved ? file->size / GBX_FORM_2_BYTES : (file->size + SECTOR - 1) / SECTOR;
}

uint32_t gbx_volume_sectors(const gbx_volume *volume)
{
    uint32_t sectors = FIRST_FILE_SECTOR + PADDING_SECTORS;
    for (size_t i = 0; i < volume->file_count; i++) sectors += sectors_for(&volume->files[i]);
    return sectors;
}

static void put_number(uint8_t *at, uint32_t value, int bytes, int big_endian)
{
    for (int i = 0; i < bytes; i++) at[big_endian ? bytes - 1 - i : i] = (uint8_t)(value >> 8 * i);
}

static void put_both_ways(uint8_t *at, uint32_t value, int bytes)
{
    put_number(at, value, bytes, 0);
    put_number(at + bytes, value, bytes, 1);
}

/* Text fields are padded with spaces, and hold capitals, digits and underscores. */
static void put_label(uint8_t *at, size_t width, const char *text)
{
    memset(at, ' ', width);
    for (size_t i = 0; i < width && text[i]; i++)
        at[i] = text[i] > 0 && isalnum(text[i]) ? (uint8_t)toupper(text[i]) : '_';
}

/* Returns the record's length. */
static size_t put_record(uint8_t *at, const char *name, size_t name_length, uint32_t sector,
                         uint32_t size, uint8_t flags)
{
    /* The date is fixed, so that builds are reproducible: 1 January 2000. */
    gbx_iso_record record = {.length = (uint8_t)((sizeof record + name_length + 1) / 2 * 2),
                             .date = {100, 1, 1},
                             .flags = flags,
                             .name_length = (uint8_t)name_length};
    memcpy(at, &record, sizeof record);
    put_both_ways(at + offsetof(gbx_iso_record, sector), sector, 4);
    put_both_ways(at + offsetof(gbx_iso_record, size), size, 4);
    put_both_ways(at + offsetof(gbx_iso_record, volume), 1, 2);
    memcpy(at + sizeof record, name, name_length);
    return record.length;
}

/* The high byte of CD-XA's attributes. All are readable by all. */
typedef enum { XA_FILE = 0x0D, XA_INTERLEAVED = 0x3D, XA_DIRECTORY = 0x8D } xa_kind;

/* A directory's record also carries those attributes. */
static size_t put_xa_record(uint8_t *at, const char *name, size_t name_length, uint32_t sector,
                            uint32_t size, xa_kind kind)
{
    const uint8_t attributes[14] = {[4] = (uint8_t)kind, 0x55, 'X', 'A'};
    size_t length = put_record(at, name, name_length, sector, size,
                               kind == XA_DIRECTORY ? GBX_ISO_IS_DIRECTORY : 0);
    memcpy(at + length, attributes, sizeof attributes);
    at[offsetof(gbx_iso_record, length)] = (uint8_t)(length + sizeof attributes);
    return length + sizeof attributes;
}

static void start_descriptor(uint8_t *data, uint8_t type)
{
    const uint8_t start[] = {type, 'C', 'D', '0', '0', '1', 1};
    memcpy(data, start, sizeof start);
}

static void describe_volume(uint8_t *data, const gbx_volume *volume)
{
    enum {
        SYSTEM = 8,
        LABEL = 40,
        SECTORS = 80,
        SET_SIZE = 120,
        SET_NUMBER = 124,
        SECTOR_SIZE = 128,
        PATH_TABLE_SIZE = 132,
        PATH_TABLES = 140,
        NAMES = 190,
        APPLICATION = 574,
        DATES = 813,
        DATE_BYTES = 17,
        STRUCTURE_VERSION = 881,
        XA_MARK = 1024,
    };
    static const char xa_mark[8] = "CD-XA001";
    start_descriptor(data, 1);
    put_label(data + SYSTEM, 32, "PLAYSTATION");
    put_label(data + LABEL, 32, volume->label);
    put_both_ways(data + SECTORS, gbx_volume_sectors(volume), 4);
    put_both_ways(data + SET_SIZE, 1, 2);
    put_both_ways(data + SET_NUMBER, 1, 2);
    put_both_ways(data + SECTOR_SIZE, SECTOR, 2);
    put_both_ways(data + PATH_TABLE_SIZE, PATH_TABLE_BYTES, 4);
    for (size_t i = 0; i < 4; i++)
        put_number(data + PATH_TABLES + 4 * i, PATH_TABLE_SECTOR + (uint32_t)i, 4, i >= 2);
    put_record(data + GBX_ISO_ROOT_RECORD_OFFSET, "\0", 1, ROOT_SECTOR, SECTOR,
               GBX_ISO_IS_DIRECTORY);
    put_label(data + NAMES, DATES - NAMES, "");
    put_label(data + APPLICATION, 128, "PLAYSTATION");
    for (size_t i = 0; i < 4; i++) memset(data + DATES + i * DATE_BYTES, '0', DATE_BYTES - 1);
    data[STRUCTURE_VERSION] = 1;
    memcpy(data + XA_MARK, xa_mark, sizeof xa_mark);
}

static void describe_paths(uint8_t *data, int big_endian)
{
    data[0] = 1; /* the length of the root's name, which is one zero byte */
    put_number(data + 2, ROOT_SECTOR, 4, big_endian);
    put_number(data + 6, 1, 2, big_endian);
}

static void describe_root(uint8_t *data, const gbx_volume *volume)
{
    data += put_xa_record(data, "\0", 1, ROOT_SECTOR, SECTOR, XA_DIRECTORY);
    data += put_xa_record(data, "\1", 1, ROOT_SECTOR, SECTOR, XA_DIRECTORY);
    uint32_t sector = FIRST_FILE_SECTOR;
    for (const gbx_disc_file *file = volume->files; file != volume->files + volume->file_count;
         file++) {
        char name[16];
        snprintf(name, sizeof name, "%.12s;1", file->name);
        data += put_xa_record(data, name, strlen(name), sector,
                              file->interleaved ? sectors_for(file) * SECTOR : file->size,
                              file->interleaved ? XA_INTERLEAVED : XA_FILE);
        sector += sectors_for(file);
    }
}

/* Fills in a sector before the files, and returns its submode. */
static uint8_t system_sector(uint8_t *data, uint32_t number, const gbx_volume *volume)
{
    if (number < GBX_ISO_VOLUME_SECTOR) return GBX_SUBMODE_DATA;
    if (number == GBX_ISO_VOLUME_SECTOR) {
        describe_volume(data, volume);
        return GBX_SUBMODE_DATA | GBX_SUBMODE_END_OF_RECORD;
    }
    if (number == TERMINATOR_SECTOR)
        start_descriptor(data, 0xFF);
    else if (number < ROOT_SECTOR)
        describe_paths(data, number >= PATH_TABLE_SECTOR + 2);
    else
        describe_root(data, volume);
    return LAST_OF_FILE;
}

static void put_sector(uint8_t *image, uint32_t number, uint8_t submode, const uint8_t *data)
{
    gbx_encode_data_sector(image + (size_t)number * GBX_RAW_SECTOR_BYTES, number, submode, data);
}

static void put_file(uint8_t *image, uint32_t first, const gbx_disc_file *file)
{
    const uint8_t *bytes = file->data;
    for (size_t i = 0; i < sectors_for(file); i++) {
        const uint32_t number = first + (uint32_t)i;
        if (file->interleaved) {
            gbx_encode_form_2_sector(image + (size_t)number * GBX_RAW_SECTOR_BYTES, number,
                                     bytes + i * GBX_FORM_2_BYTES);
            continue;
        }
        uint8_t data[SECTOR] = {0};
        const size_t left = file->size - i * SECTOR;
        memcpy(data, bytes + i * SECTOR, left < SECTOR ? left : SECTOR);
        put_sector(image, number, left <= SECTOR ? LAST_OF_FILE : GBX_SUBMODE_DATA, data);
    }
}

void gbx_volume_write(const gbx_volume *volume, uint8_t *image)
{
    static const uint8_t empty[SECTOR];
    uint32_t number = 0;
    for (; number < FIRST_FILE_SECTOR; number++) {
        uint8_t data[SECTOR] = {0};
        put_sector(image, number, system_sector(data, number, volume), data);
    }
    for (size_t i = 0; i < volume->file_count; i++) {
        put_file(image, number, &volume->files[i]);
        number += sectors_for(&volume->files[i]);
    }
    while (number < gbx_volume_sectors(volume))
        put_sector(image, number++, GBX_SUBMODE_DATA, empty);
}
