/* Each function that takes only the job asks for one sector, or gives the result. They come in the
 * reverse of the order in which they run. */
#include "runtime/storage/card_job.h"

_Static_assert(GBX_SAVE_BYTES == (GBX_SAVE_RECORD_SECTORS - 1) * GBX_CARD_SECTOR_BYTES, "a record");

typedef void continuation(gbx_card_job *job);

static void read_sector(gbx_card_job *job, uint32_t address, continuation *then)
{
    job->allowance += 1;
    job->then = then;
    gbx_card_link_begin(&job->link, address, false);
}

static void write_sector(gbx_card_job *job, uint32_t address, continuation *then)
{
    job->allowance += 3;
    job->then = then;
    gbx_card_link_begin(&job->link, address, true);
}

static gbx_card_sector *blank_sector(gbx_card_job *job)
{
    return __builtin_memset(&job->link.sector, 0, sizeof job->link.sector);
}

static uint32_t header_address(const gbx_card_job *job, uint32_t record)
{
    return gbx_directory_address(&job->directory, job->block,
                                 GBX_SAVE_RECORDS_AT + record * GBX_SAVE_RECORD_SECTORS);
}

static uint32_t data_address(const gbx_card_job *job)
{
    return gbx_directory_address(&job->directory, job->block,
                                 GBX_SAVE_RECORDS_AT + job->record * GBX_SAVE_RECORD_SECTORS + 1 +
                                     job->position / GBX_CARD_SECTOR_BYTES);
}

static uint32_t add_to_crc(uint32_t crc, const void *data, size_t size)
{
    crc = ~crc;
    for (const uint8_t *byte = data; size--; byte++) {
        crc ^= *byte;
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (0xEDB88320 & -(crc & 1));
    }
    return ~crc;
}

static void begin_record(gbx_card_job *job)
{
    job->position = 0;
    job->checksum = add_to_crc(0, &job->headers[job->record], offsetof(gbx_save_header, checksum));
}

static uint32_t bytes_in_sector(const gbx_card_job *job)
{
    uint32_t left = job->headers[job->record].size - job->position;
    return left < GBX_CARD_SECTOR_BYTES ? left : GBX_CARD_SECTOR_BYTES;
}

static void pass_data(gbx_card_job *job, uint32_t count)
{
    job->checksum = add_to_crc(job->checksum, &job->link.sector, count);
    job->position += count;
}

static void succeed(gbx_card_job *job)
{
    job->result = GBX_CARD_OK;
}

/* This one sector makes a file appear or go, so neither can be left half done. */
static void write_entry(gbx_card_job *job)
{
    gbx_card_sector *sector = blank_sector(job);
    sector->entry.state = job->creating ? GBX_BLOCK_FIRST : GBX_BLOCK_DELETED_FIRST;
    sector->entry.file_bytes = GBX_CARD_BLOCK_BYTES;
    sector->entry.next_block = GBX_NO_NEXT_BLOCK;
    __builtin_memcpy(sector->entry.name, job->name, sizeof job->name);
    sector->bytes[sizeof *sector - 1] = gbx_card_xor(sector->bytes, sizeof *sector);
    write_sector(job, GBX_CARD_ENTRIES_AT + (uint32_t)job->block, succeed);
}

/* Backwards, so that the title never counts a frame that is not there. */
static void write_label(gbx_card_job *job)
{
    job->link.sector = job->payload->label.sectors[--job->position];
    continuation *after = job->creating ? write_entry : succeed;
    write_sector(job, gbx_directory_address(&job->directory, job->block, job->position),
                 job->position ? write_label : after);
}

static void write_record(gbx_card_job *job)
{
    gbx_card_sector *sector = blank_sector(job);
    uint32_t count = bytes_in_sector(job), address = data_address(job);
    if (count) {
        __builtin_memcpy(sector, &job->payload->data[job->position], count);
        pass_data(job, count);
        write_sector(job, address, write_record);
        return;
    }
    sector->header = job->headers[job->record];
    sector->header.checksum = job->checksum;
    job->position = job->payload->label.sector_count;
    write_sector(job, header_address(job, job->record), write_label);
}

static void replace_other_record(gbx_card_job *job)
{
    uint32_t sequence = job->headers[job->record].sequence + 1;
    job->record ^= 1;
    job->headers[job->record] = (gbx_save_header){GBX_SAVE_MAGIC, sequence ? sequence : 1,
                                                  job->payload->version, job->payload->size, 0};
    begin_record(job);
    write_record(job);
}

/* The block may still hold the records of a deleted save. */
static void create(gbx_card_job *job)
{
    job->creating = true;
    job->record = 1;
    blank_sector(job)->header.magic = GBX_SAVE_MAGIC;
    write_sector(job, header_address(job, job->record), replace_other_record);
}

static bool is_plausible(const gbx_save_header *header)
{
    return header->magic == GBX_SAVE_MAGIC && header->sequence && header->size <= GBX_SAVE_BYTES;
}

static continuation check_record;

static void on_data(gbx_card_job *job)
{
    uint32_t count = bytes_in_sector(job);
    if (job->kind == GBX_JOB_READ)
        __builtin_memcpy(&job->payload->data[job->position], &job->link.sector, count);
    pass_data(job, count);
    check_record(job);
}

/* A write checks too, or it might replace the only whole record. */
static void check_record(gbx_card_job *job)
{
    const gbx_save_header *header = &job->headers[job->record];
    bool whole = job->checksum == header->checksum && !bytes_in_sector(job);
    bool failed = !is_plausible(header) || (!whole && !bytes_in_sector(job));
    if (failed && !job->recovered && is_plausible(&job->headers[job->record ^ 1])) {
        job->recovered = true;
        job->record ^= 1;
        begin_record(job);
        read_sector(job, data_address(job), on_data);
    } else if (!failed && !whole) {
        read_sector(job, data_address(job), on_data);
    } else if (job->kind == GBX_JOB_WRITE) {
        replace_other_record(job);
    } else if (failed) {
        job->result = GBX_CARD_CORRUPT;
    } else {
        const gbx_save_header *other = &job->headers[job->record ^ 1];
        job->recovered |= other->magic != GBX_SAVE_MAGIC || other->size > GBX_SAVE_BYTES;
        job->payload->size = header->size;
        job->payload->version = header->version;
        succeed(job);
    }
}

static void on_second_header(gbx_card_job *job)
{
    gbx_save_header *headers = job->headers;
    headers[1] = job->link.sector.header;
    if (headers[0].magic != GBX_SAVE_MAGIC && headers[1].magic != GBX_SAVE_MAGIC) {
        job->result = GBX_CARD_FOREIGN;
    } else if (job->kind == GBX_JOB_DELETE) {
        write_entry(job);
    } else {
        job->record = (int32_t)(headers[1].sequence - headers[0].sequence) > 0;
        begin_record(job);
        check_record(job);
    }
}

static void on_first_header(gbx_card_job *job)
{
    job->headers[0] = job->link.sector.header;
    read_sector(job, header_address(job, 1), on_second_header);
}

static void open_file(gbx_card_job *job)
{
    uint32_t blocks = 0;
    job->block = gbx_directory_find(&job->directory, job->name, &blocks);
    if (job->block != GBX_NO_BLOCK && blocks == 1)
        read_sector(job, header_address(job, 0), on_first_header);
    else if (job->block != GBX_NO_BLOCK)
        job->result = GBX_CARD_FOREIGN;
    else if (job->directory.damaged) /* any block might be in use, by this very save too */
        job->result = GBX_CARD_CORRUPT;
    else if (job->kind != GBX_JOB_WRITE)
        job->result = GBX_CARD_NO_SAVE;
    else if ((job->block = gbx_directory_free_block(&job->directory)) == GBX_NO_BLOCK)
        job->result = GBX_CARD_FULL;
    else
        create(job);
}

static void on_directory(gbx_card_job *job)
{
    uint32_t address = job->link.address;
    gbx_directory_add(&job->directory, address, &job->link.sector);
    if (address + 1 < (job->kind == GBX_JOB_LIST ? GBX_CARD_BROKEN_LIST_AT : GBX_CARD_SPARES_AT))
        read_sector(job, address + 1, on_directory);
    else if (job->kind == GBX_JOB_LIST)
        job->result = job->directory.damaged ? GBX_CARD_CORRUPT : GBX_CARD_OK;
    else
        open_file(job);
}

static void read_directory(gbx_card_job *job)
{
    read_sector(job, GBX_CARD_ENTRIES_AT, on_directory);
}

static void on_card_header(gbx_card_job *job)
{
    const uint8_t *bytes = job->link.sector.bytes;
    bool will_write = job->kind == GBX_JOB_WRITE || job->kind == GBX_JOB_DELETE;
    job->card_seen = true;
    if (bytes[0] != 'M' || bytes[1] != 'C')
        job->result = GBX_CARD_UNFORMATTED;
    else if (job->kind == GBX_JOB_PROBE)
        succeed(job);
    else if (will_write && !job->link.written_to) /* so that an exchange of cards will show */
        write_sector(job, GBX_CARD_WRITE_TEST_AT, read_directory);
    else
        read_directory(job);
}

void gbx_card_job_begin(gbx_card_job *job, gbx_card_job_kind kind, const char *name,
                        gbx_card_payload *payload)
{
    *job = (gbx_card_job){.kind = kind, .payload = payload, .result = GBX_CARD_BUSY};
    for (int i = 0; i < GBX_SAVE_NAME_LENGTH && name[i]; i++) job->name[i] = name[i];
    read_sector(job, GBX_CARD_HEADER_AT, on_card_header);
}

void gbx_card_job_step(gbx_card_job *job, uint32_t received)
{
    switch (gbx_card_link_step(&job->link, received)) {
    case GBX_SECTOR_PENDING: break;
    case GBX_SECTOR_DONE: job->then(job); break;
    case GBX_SECTOR_FAULTY: job->result = GBX_CARD_CORRUPT; break;
    case GBX_SECTOR_NO_ANSWER:
    case GBX_SECTOR_OTHER_CARD: job->result = job->card_seen ? GBX_CARD_REMOVED : GBX_CARD_MISSING;
    }
}
