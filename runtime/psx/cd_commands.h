/* What the CD drive is told, and what it answers. */
#pragma once

#include <stdint.h>

typedef enum {
    CD_NO_RESPONSE,
    CD_SECTOR_READY,
    CD_COMPLETE,
    CD_ACKNOWLEDGED,
    CD_DATA_END,
    CD_ERROR,
} cd_response;

typedef enum {
    CD_GET_STATUS = 0x01,
    CD_SET_LOCATION = 0x02,
    CD_READ = 0x06,
    CD_PAUSE = 0x09,
    CD_INITIALIZE = 0x0A,
    CD_UNMUTE = 0x0C,
    CD_SET_FILTER = 0x0D,
    CD_SET_MODE = 0x0E,
    CD_GET_LOCATION = 0x10, /* of the last sector read; it fails during a seek */
    CD_READ_WITHOUT_RETRY = 0x1B,
} cd_command;

enum {
    CD_MODE_XA_FILTER = 1 << 3,
    CD_MODE_WHOLE_SECTORS = 1 << 5, /* each starts with its location and subheader */
    CD_MODE_XA = 1 << 6,
    CD_MODE_DOUBLE_SPEED = 1 << 7,
    CD_DRIVE_LID_WAS_OPEN = 1 << 4,
    CD_DRIVE_READING = 1 << 5,
    CD_SECTORS_PER_SECOND = 75,
    CD_SECTOR_HEADER_WORDS = 3,
    CD_LEAD_IN_SECTORS = 150,
};

/** A location is a minute, a second and a sector, each in two decimal digits. */
static inline void cd_write_location(uint8_t location[3], uint32_t sector)
{
    const uint32_t frame = sector + CD_LEAD_IN_SECTORS, second = frame / CD_SECTORS_PER_SECOND;
    const uint32_t parts[] = {second / 60, second % 60, frame % CD_SECTORS_PER_SECOND};
    for (int i = 0; i < 3; i++) location[i] = (uint8_t)(parts[i] / 10 << 4 | parts[i] % 10);
}

static inline uint32_t cd_read_location(const uint8_t location[3])
{
    uint32_t parts[3];
    for (int i = 0; i < 3; i++) parts[i] = (location[i] >> 4) * 10U + (location[i] & 15U);
    return (parts[0] * 60 + parts[1]) * CD_SECTORS_PER_SECOND + parts[2] - CD_LEAD_IN_SECTORS;
}
