/* The CD drive's one queue of commands. Nothing here waits, and every request ends: with its
 * answer, a refusal or a time-out. */
#pragma once

#include <stdbool.h>

#include "runtime/psx/cd_commands.h"

enum { GBX_CD_ANSWER_BYTES = 8, GBX_CYCLES_A_MILLISECOND = 33869 };

typedef enum { GBX_CD_PENDING, GBX_CD_DONE, GBX_CD_REFUSED, GBX_CD_TIMED_OUT } gbx_cd_outcome;

/** Keep it alive, and leave it alone, while it is pending. */
typedef struct gbx_cd_request {
    cd_command command;
    uint8_t parameter_count, parameters[3];
    /* CD_READ, with CD_MODE_WHOLE_SECTORS, fills `sector_count` of them and leaves the drive
     * reading. It is refused if the drive passes one over. */
    uint32_t *sectors;
    uint32_t first_sector, sector_count;
    uint32_t sectors_taken; /* start it at zero */
    void (*ended)(void);    /* optional; an interrupt handler, which may submit more */
    volatile gbx_cd_outcome outcome;
    uint8_t answer[GBX_CD_ANSWER_BYTES]; /* the acknowledgement's */
    struct gbx_cd_request *next;
} gbx_cd_request;

/** From anywhere, after gbx_cd_start. */
void gbx_cd_submit(gbx_cd_request *request);

/* Between the queue and the hardware, or a test's model of it. */

void gbx_cd_on_response(cd_response response, const uint8_t answer[GBX_CD_ANSWER_BYTES]);

/** False if the drive cannot take a command yet. */
bool gbx_cd_port_send(const gbx_cd_request *request);

/** Opens the sector that is ready, and takes its words in turn. False if they do not come. */
bool gbx_cd_port_open_sector(void);
bool gbx_cd_port_take(uint32_t *target, uint32_t words);
