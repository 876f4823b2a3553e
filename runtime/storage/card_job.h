/* One request to a card, as a chain of sectors. It touches no hardware. */
#pragma once

#include "runtime/psx/card_protocol.h"
#include "runtime/storage/card_directory.h"
#include "runtime/storage/card_label.h"

typedef enum {
    GBX_JOB_PROBE,
    GBX_JOB_LIST,
    GBX_JOB_READ,
    GBX_JOB_WRITE,
    GBX_JOB_DELETE,
} gbx_card_job_kind;

typedef struct {
    _Alignas(8) uint8_t data[GBX_SAVE_BYTES];
    uint32_t size, version;
    gbx_card_label label;
} gbx_card_payload;

typedef struct gbx_card_job {
    gbx_card_job_kind kind;
    char name[GBX_SAVE_NAME_LENGTH + 1];
    gbx_card_payload *payload;

    gbx_card_result result;
    uint32_t allowance; /* 60ths of a second for its sectors so far, whatever they really took */
    bool recovered;
    gbx_card_link link;
    gbx_card_directory directory;

    void (*then)(struct gbx_card_job *job); /* once the link's sector is done */
    bool card_seen, creating;
    int block;
    uint32_t record, position, checksum;
    gbx_save_header headers[2];
} gbx_card_job;

/** A write takes the payload, and a read fills it. While the result is GBX_CARD_BUSY, the link
 *  holds a transfer to make, after which the job wants a step. */
void gbx_card_job_begin(gbx_card_job *job, gbx_card_job_kind kind, const char *name,
                        gbx_card_payload *payload);
void gbx_card_job_step(gbx_card_job *job, uint32_t received);
