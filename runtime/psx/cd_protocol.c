#include "runtime/psx/cd_protocol.h"

#include <stddef.h>

#include "formats/iso9660.h"
#include "runtime/psx/alarm.h"
#include "runtime/psx/system.h"

/* In milliseconds. A result may need the motor to spin up, and a seek across the disc. */
enum { ANSWER_PATIENCE = 1000, RESULT_PATIENCE = 6000 };

typedef enum { UNSENT, AWAITING_ACKNOWLEDGEMENT, AWAITING_RESULT } stage;

static void on_alarm(void);

static struct {
    gbx_cd_request *first;
    stage stage;
    uint32_t attempts_to_send;
} queue;

static gbx_alarm alarm = {.ring = on_alarm};

static void wait_in(stage next, uint32_t milliseconds)
{
    queue.stage = next;
    gbx_alarm_set_in(&alarm, milliseconds * GBX_CYCLES_A_MILLISECOND);
}

static void send(void)
{
    queue.attempts_to_send++;
    if (gbx_cd_port_send(queue.first))
        wait_in(AWAITING_ACKNOWLEDGEMENT, ANSWER_PATIENCE);
    else
        wait_in(UNSENT, 1);
}

static void begin_first(void)
{
    queue.attempts_to_send = 0;
    if (queue.first) send();
}

static void finish(gbx_cd_outcome outcome)
{
    gbx_cd_request *request = queue.first;
    queue.first = request->next;
    begin_first();
    request->outcome = outcome;
    if (request->ended) request->ended();
}

static void on_alarm(void)
{
    if (!queue.first) return;
    if (queue.stage == UNSENT && queue.attempts_to_send < ANSWER_PATIENCE)
        send();
    else
        finish(GBX_CD_TIMED_OUT);
}

void gbx_cd_submit(gbx_cd_request *request)
{
    bool were_on = gbx_interrupts_off();
    request->outcome = GBX_CD_PENDING;
    request->next = NULL;
    gbx_cd_request **link = &queue.first;
    while (*link) link = &(*link)->next;
    *link = request;
    if (queue.first == request) begin_first();
    gbx_interrupts_restore(were_on);
}

/* A drive whose interrupt was answered late skips sectors without a word, and the first after a
 * seek may be left from the read before, so each one's location is checked. */
static void take_sector(gbx_cd_request *request)
{
    enum { WORDS = GBX_ISO_SECTOR_BYTES / 4, MOST_SKIPPED = 16 };
    uint32_t header[CD_SECTOR_HEADER_WORDS];
    if (!gbx_cd_port_open_sector() || !gbx_cd_port_take(header, CD_SECTOR_HEADER_WORDS)) {
        finish(GBX_CD_TIMED_OUT);
        return;
    }
    const uint32_t skipped =
        cd_read_location((const uint8_t *)header) - request->first_sector - request->sectors_taken;
    if (skipped > MOST_SKIPPED && request->sectors_taken == 0) return;
    if (skipped)
        finish(GBX_CD_REFUSED);
    else if (!gbx_cd_port_take(request->sectors + request->sectors_taken * WORDS, WORDS))
        finish(GBX_CD_TIMED_OUT);
    else if (++request->sectors_taken == request->sector_count)
        finish(GBX_CD_DONE);
    else
        wait_in(AWAITING_RESULT, RESULT_PATIENCE);
}

/* What nobody waits for, such as a sector that comes before a pause is heard, is dropped. */
void gbx_cd_on_response(cd_response response, const uint8_t answer[GBX_CD_ANSWER_BYTES])
{
    gbx_cd_request *request = queue.first;
    if (!request || queue.stage == UNSENT) return;
    const bool completes = request->command == CD_PAUSE || request->command == CD_INITIALIZE;
    if (response == CD_ERROR) {
        finish(GBX_CD_REFUSED);
    } else if (queue.stage == AWAITING_ACKNOWLEDGEMENT) {
        if (response != CD_ACKNOWLEDGED) return;
        for (int i = 0; i < GBX_CD_ANSWER_BYTES; i++) request->answer[i] = answer[i];
        if (completes || request->sector_count)
            wait_in(AWAITING_RESULT, RESULT_PATIENCE);
        else
            finish(GBX_CD_DONE);
    } else if (response == CD_SECTOR_READY && request->sector_count) {
        take_sector(request);
    } else if (response == CD_COMPLETE && completes) {
        finish(GBX_CD_DONE);
    }
}
