#include "runtime/psx/cd_read_protocol.h"

#include <stddef.h>

#include "formats/iso9660.h"
#include "runtime/psx/alarm.h"
#include "runtime/psx/cd_protocol.h"
#include "runtime/psx/system.h"

enum { RETRY_MILLISECONDS = 250 };

/* In their usual order, from SET_MODE. */
typedef enum { RESTING, CLOSE_LID, RESET, SET_MODE, SET_LOCATION, READ, PAUSE } step;

static const cd_command commands[] = {
    [CLOSE_LID] = CD_GET_STATUS, CD_INITIALIZE, CD_SET_MODE, CD_SET_LOCATION, CD_READ, CD_PAUSE};

void (*gbx_cd_lend_drive)(bool lent);

static gbx_cd_read *first;
static step current;
static gbx_cd_request request;
static gbx_cd_read_counts counts;

static void on_answer(void);

static void send(void)
{
    request = (gbx_cd_request){commands[current], .ended = on_answer};
    if (current == SET_MODE) {
        request.parameter_count = 1;
        request.parameters[0] = CD_MODE_DOUBLE_SPEED | CD_MODE_WHOLE_SECTORS;
    } else if (current == SET_LOCATION) {
        request.parameter_count = 3;
        cd_write_location(request.parameters, first->first + first->taken);
    } else if (current == READ) {
        request.sectors = first->target + first->taken * (GBX_ISO_SECTOR_BYTES / 4);
        request.first_sector = first->first + first->taken;
        request.sector_count = first->count - first->taken;
    }
    gbx_cd_submit(&request);
}

static void go_to(step next)
{
    current = next;
    if (next != RESTING)
        send();
    else if (gbx_cd_lend_drive)
        gbx_cd_lend_drive(false);
}

static void append(gbx_cd_read *read)
{
    gbx_cd_read **link = &first;
    while (*link) link = &(*link)->next;
    *link = read;
    read->next = NULL;
}

static void fail(void)
{
    static gbx_alarm alarm = {.ring = send};
    gbx_cd_read *read = first;
    if (!read) {
        go_to(RESTING);
        return;
    }
    first = read->next;
    if (++read->failures == read->most_failures) {
        read->state = GBX_READ_FAILED;
    } else {
        counts.retries++;
        append(read);
    }
    current = CLOSE_LID;
    gbx_alarm_set_in(&alarm, RETRY_MILLISECONDS * GBX_CYCLES_A_MILLISECOND);
}

static void on_answer(void)
{
    if (current == READ) {
        first->taken += request.sectors_taken;
        counts.sectors += request.sectors_taken;
        request.sectors_taken = 0;
    }
    if (request.outcome != GBX_CD_DONE && current != PAUSE) {
        fail();
    } else if (current == READ) {
        gbx_cd_read *read = first;
        first = read->next;
        read->state = GBX_READ_DONE;
        go_to(first ? SET_LOCATION : PAUSE);
    } else if (current == PAUSE || current == RESET) {
        go_to(first ? SET_MODE : RESTING);
    } else {
        go_to(current + 1);
    }
}

void gbx_cd_read_submit(gbx_cd_read *read)
{
    bool were_on = gbx_interrupts_off();
    read->state = GBX_READ_PENDING;
    counts.reads++;
    append(read);
    if (current == RESTING) {
        if (gbx_cd_lend_drive) gbx_cd_lend_drive(true);
        go_to(SET_MODE);
    }
    gbx_interrupts_restore(were_on);
}

gbx_cd_read_counts gbx_cd_count_reads(void)
{
    bool were_on = gbx_interrupts_off();
    gbx_cd_read_counts now = counts;
    now.sectors += request.sectors_taken;
    gbx_interrupts_restore(were_on);
    return now;
}
