#include "runtime/audio/xa_drive.h"

#include "runtime/psx/alarm.h"
#include "runtime/psx/cd_protocol.h"
#include "runtime/psx/system.h"

enum {
    POLL_MILLISECONDS = 20,
    RETRY_MILLISECONDS = 500,
    MOST_POLLS_STANDING_STILL = 300,
    MOST_PAUSES = 100, /* a drive refuses to pause during a seek */
};

/* In their usual order. */
typedef enum {
    CLOSE_LID,
    RESET,
    UNMUTE,
    SET_MODE,
    SET_FILTER,
    SET_LOCATION,
    READ,
    ASK_STATUS,
    ASK_LOCATION,
    PAUSE,
} step;

static const cd_command commands[] = {
    CD_GET_STATUS,   CD_INITIALIZE,         CD_UNMUTE,     CD_SET_MODE,     CD_SET_FILTER,
    CD_SET_LOCATION, CD_READ_WITHOUT_RETRY, CD_GET_STATUS, CD_GET_LOCATION, CD_PAUSE};

static struct {
    bool wanted, changed, loop, finishing;
    uint32_t first, end, reached; /* sectors of the disc */
    uint8_t file, channel;
} track;

/* While data is read, the next command waits. */
static bool lent, waiting;

static step current;
static uint32_t fruitless_tries;
static gbx_xa_status status;
static gbx_cd_request request;

static void on_answer(void);

static void send(void)
{
    waiting = lent && track.wanted;
    if (lent) {
        status.state = waiting ? GBX_XA_SEEKING : GBX_XA_IDLE;
        return;
    }
    if (track.changed) {
        track.changed = false;
        current = track.wanted ? UNMUTE : PAUSE;
        status.state = track.wanted ? GBX_XA_SEEKING : GBX_XA_STOPPING;
        fruitless_tries = 0;
    }
    request = (gbx_cd_request){commands[current], .ended = on_answer};
    if (current == SET_MODE) {
        request.parameter_count = 1;
        request.parameters[0] = CD_MODE_XA | CD_MODE_XA_FILTER;
    } else if (current == SET_FILTER) {
        request.parameter_count = 2;
        request.parameters[0] = track.file;
        request.parameters[1] = track.channel;
    } else if (current == SET_LOCATION) {
        request.parameter_count = 3;
        cd_write_location(request.parameters, track.reached);
    }
    gbx_cd_submit(&request);
}

static void go_to(step next, uint32_t milliseconds)
{
    static gbx_alarm alarm = {.ring = send};
    current = next;
    if (milliseconds)
        gbx_alarm_set_in(&alarm, milliseconds * GBX_CYCLES_A_MILLISECOND);
    else
        send();
}

static void wind_down(void)
{
    track.wanted = false;
    track.changed = true;
    send();
}

static void fail(bool timed_out)
{
    status.errors++;
    status.timeouts += timed_out;
    fruitless_tries = 0;
    if (track.finishing) {
        wind_down();
        return;
    }
    status.state = GBX_XA_RECOVERING;
    go_to(CLOSE_LID, RETRY_MILLISECONDS);
}

static void poll_again(void)
{
    if (++fruitless_tries > MOST_POLLS_STANDING_STILL)
        fail(true);
    else
        go_to(ASK_STATUS, POLL_MILLISECONDS);
}

static void on_location(uint32_t sector)
{
    if (sector > track.reached) {
        track.reached = sector;
        status.state = GBX_XA_PLAYING;
        fruitless_tries = 0;
    }
    if (sector < track.end) {
        poll_again();
    } else if (track.loop) {
        status.loops++;
        status.state = GBX_XA_SEEKING;
        track.reached = track.first;
        go_to(SET_LOCATION, 0);
    } else {
        wind_down();
    }
}

static void on_pause(gbx_cd_outcome outcome)
{
    if (outcome == GBX_CD_REFUSED && ++fruitless_tries < MOST_PAUSES) {
        go_to(PAUSE, POLL_MILLISECONDS);
        return;
    }
    status.errors += outcome != GBX_CD_DONE;
    status.timeouts += outcome == GBX_CD_TIMED_OUT;
    status.state = GBX_XA_IDLE;
}

/* Until a seek ends, the drive gives an old location or none. */
static bool may_be_seeking(gbx_cd_outcome outcome, uint8_t drive)
{
    if (current == ASK_LOCATION) return outcome == GBX_CD_REFUSED;
    if (outcome != GBX_CD_DONE) return false;
    return current == READ ||
           (current == ASK_STATUS && !(drive & (CD_DRIVE_READING | CD_DRIVE_LID_WAS_OPEN)));
}

static void on_answer(void)
{
    const gbx_cd_outcome outcome = request.outcome;
    const uint8_t drive = request.answer[0];
    if (track.changed)
        send();
    else if (current == PAUSE)
        on_pause(outcome);
    else if (may_be_seeking(outcome, drive))
        poll_again();
    else if (outcome != GBX_CD_DONE || (current == ASK_STATUS && drive & CD_DRIVE_LID_WAS_OPEN))
        fail(outcome == GBX_CD_TIMED_OUT);
    else if (current == ASK_LOCATION)
        on_location(cd_read_location(request.answer));
    else
        go_to(current + 1, 0);
}

void gbx_xa_lend_drive(bool is_lent)
{
    lent = is_lent;
    if (status.state == GBX_XA_IDLE) return;
    status.interruptions += lent && track.wanted;
    if (lent) return;
    track.changed = true;
    if (waiting) send();
}

void gbx_xa_play(const gbx_stream_clip *clip, uint32_t file_sector)
{
    bool were_on = gbx_interrupts_off();
    track.wanted = track.changed = true;
    track.finishing = track.loop = false;
    track.reached = track.first = file_sector + clip->first_sector;
    track.end = file_sector + clip->end_sector;
    track.file = clip->file;
    track.channel = clip->channel;
    if (status.state == GBX_XA_IDLE) send();
    gbx_interrupts_restore(were_on);
}

void gbx_xa_set_loop(bool loop)
{
    track.loop = loop;
}

void gbx_xa_let_finish(void)
{
    track.finishing = true;
}

void gbx_xa_stop(void)
{
    bool were_on = gbx_interrupts_off();
    if (track.wanted) track.changed = true;
    track.wanted = false;
    if (waiting) send();
    gbx_interrupts_restore(were_on);
}

gbx_xa_status gbx_xa_get_status(void)
{
    bool were_on = gbx_interrupts_off();
    const gbx_xa_status now = status;
    gbx_interrupts_restore(were_on);
    return now;
}
