/* A model of the CD drive, written from psx-spx, which can fail in ways that the emulator's does
 * not. Time passes in milliseconds. */
#pragma once

#include "formats/iso9660.h"
#include "runtime/psx/alarm.h"
#include "runtime/psx/cd_protocol.h"
#include "runtime/psx/system.h"
#include "tests/unit/unit.h"

enum { SEEK_TIME = 150, ALARMS = 3, SECTOR_TIME = 7, SECTOR_WORDS = GBX_ISO_SECTOR_BYTES / 4 };

static uint32_t now;
static gbx_alarm *alarms[ALARMS];

static struct {
    bool dead, busy, lid_open, lid_was_open, reading;
    int seeks_to_fail, lost_in_a_thousand;
    cd_response response, second;
    uint8_t answer[GBX_CD_ANSWER_BYTES], mode, channel;
    uint32_t second_at, target, start, reading_from, furthest, reads;
    uint32_t next_sector, offered, words_taken, bad_sector;
    int skipped_in_a_thousand;
    bool gives_data, has_stale_sector;
} drive;

bool gbx_interrupts_off(void)
{
    return true;
}

void gbx_interrupts_restore(bool were_on)
{
    (void)were_on;
}

void gbx_alarm_set_in(gbx_alarm *alarm, uint32_t cycles)
{
    alarm->due = now + cycles / GBX_CYCLES_A_MILLISECOND;
    int place = 0;
    while (alarms[place] && alarms[place] != alarm) place++;
    alarms[place] = alarm;
}

static bool is_seeking(void)
{
    return drive.reading && now < drive.reading_from;
}

static uint32_t head(void)
{
    return drive.start + (now - drive.reading_from) * CD_SECTORS_PER_SECOND / 1000;
}

static void follow_with(cd_response second, uint32_t delay)
{
    drive.second = second;
    drive.second_at = now + delay;
}

static bool obey(const gbx_cd_request *request)
{
    drive.answer[0] = (uint8_t)((drive.reading && !is_seeking() ? CD_DRIVE_READING : 0) |
                                (drive.lid_was_open ? CD_DRIVE_LID_WAS_OPEN : 0));
    if (request->command == CD_GET_STATUS) drive.lid_was_open = drive.lid_open;
    if (drive.lid_open) return request->command == CD_GET_STATUS;
    switch (request->command) {
    case CD_SET_MODE: drive.mode = request->parameters[0]; break;
    case CD_SET_FILTER: drive.channel = request->parameters[1]; break;
    case CD_SET_LOCATION: drive.target = cd_read_location(request->parameters); break;
    case CD_GET_LOCATION:
        if (!drive.reading || is_seeking()) return false;
        cd_write_location(drive.answer, head());
        break;
    case CD_READ:
    case CD_READ_WITHOUT_RETRY:
        drive.has_stale_sector = drive.reading;
        drive.gives_data = request->command == CD_READ;
        drive.next_sector = drive.target;
        drive.reads++;
        drive.start = drive.target;
        drive.reading_from = now + SEEK_TIME;
        drive.reading = drive.seeks_to_fail-- <= 0;
        if (!drive.reading) follow_with(CD_ERROR, SEEK_TIME);
        break;
    case CD_PAUSE:
    case CD_INITIALIZE:
        if (request->command == CD_PAUSE && is_seeking()) return false;
        if (request->command == CD_INITIALIZE) drive.mode = 0;
        drive.reading = false;
        follow_with(CD_COMPLETE, 70);
        break;
    default: break;
    }
    return true;
}

bool gbx_cd_port_send(const gbx_cd_request *request)
{
    if (drive.busy || drive.response) return false;
    if (!drive.dead && (int)(random_bits() % 1000) >= drive.lost_in_a_thousand)
        drive.response = obey(request) ? CD_ACKNOWLEDGED : CD_ERROR;
    return true;
}

static uint32_t word_on_disc(uint32_t sector, uint32_t word)
{
    return sector << 12 | word;
}

bool gbx_cd_port_open_sector(void)
{
    assert_true(drive.gives_data && drive.mode & CD_MODE_WHOLE_SECTORS);
    drive.words_taken = 0;
    return true;
}

bool gbx_cd_port_take(uint32_t *target, uint32_t words)
{
    for (uint32_t i = 0; i < words; i++)
        target[i] = word_on_disc(drive.offered, drive.words_taken + i - CD_SECTOR_HEADER_WORDS);
    if (drive.words_taken == 0) cd_write_location((uint8_t *)target, drive.offered);
    drive.words_taken += words;
    return true;
}

/* A new read may first be given the last sector of the one before. */
static void offer_sector(void)
{
    if (!drive.reading || !drive.gives_data || drive.response || now % SECTOR_TIME) return;
    if (is_seeking()) {
        if (drive.has_stale_sector) drive.response = CD_SECTOR_READY;
        drive.has_stale_sector = false;
        return;
    }
    drive.next_sector += (int)(random_bits() % 1000) < drive.skipped_in_a_thousand;
    drive.offered = drive.next_sector++;
    drive.reading = drive.offered != drive.bad_sector;
    drive.response = drive.reading ? CD_SECTOR_READY : CD_ERROR;
}

static void pass(uint32_t milliseconds)
{
    for (const uint32_t end = now + milliseconds; now != end;) {
        now++;
        offer_sector();
        if (drive.reading && !is_seeking() && head() > drive.furthest) drive.furthest = head();
        cd_response *next =
            drive.response || now < drive.second_at ? &drive.response : &drive.second;
        const cd_response response = *next;
        *next = CD_NO_RESPONSE;
        if (response) gbx_cd_on_response(response, drive.answer);
        for (int i = 0; i < ALARMS; i++)
            if (alarms[i] && alarms[i]->due == now) alarms[i]->ring();
    }
}
