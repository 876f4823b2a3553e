#include "runtime/psx/card_protocol.h"

enum {
    SELECT_CARD = 0x81,
    CARD_ID = 0x5A,
    FLAG_NEWLY_INSERTED = 0x08,
    GOOD = 'G',
    READ_ATTEMPTS = 12,
    WRITE_ATTEMPTS = 4,

    /* Places in a transfer. The address, the data and their XOR follow one another. */
    COMMAND_AT = 1,
    FLAG_AT = 1,
    ID_AT = 2,
    ADDRESS_AT = 4,
    READ_ADDRESS_AT = 8,
    ADDRESS_BYTES = 2,
    SUMMED_BYTES = ADDRESS_BYTES + GBX_CARD_SECTOR_BYTES,
    READ_LENGTH = GBX_CARD_TRANSFER_BYTES,
    WRITE_LENGTH = 138,
};

static gbx_sector_outcome prepare(gbx_card_link *link, bool write, bool rest)
{
    uint8_t *bytes = link->bytes;
    __builtin_memset(bytes, 0, sizeof link->bytes);
    bytes[0] = SELECT_CARD;
    bytes[COMMAND_AT] = write ? 'W' : 'R';
    bytes[ADDRESS_AT] = (uint8_t)(link->address >> 8);
    bytes[ADDRESS_AT + 1] = (uint8_t)link->address;
    if (write) {
        __builtin_memcpy(&bytes[ADDRESS_AT + ADDRESS_BYTES], &link->sector, sizeof link->sector);
        bytes[ADDRESS_AT + SUMMED_BYTES] = gbx_card_xor(&bytes[ADDRESS_AT], SUMMED_BYTES);
    }
    link->length = write ? WRITE_LENGTH : READ_LENGTH;
    link->rest = rest;
    return GBX_SECTOR_PENDING;
}

void gbx_card_link_begin(gbx_card_link *link, uint32_t address, bool writing)
{
    link->address = (uint16_t)address;
    link->writing = writing;
    link->reads_failed = link->writes_failed = 0;
    prepare(link, writing, false);
}

static bool read_is_whole(const gbx_card_link *link, uint32_t received)
{
    const uint8_t *confirmed = &link->bytes[READ_ADDRESS_AT];
    return received == READ_LENGTH && link->bytes[READ_LENGTH - 1] == GOOD &&
           (confirmed[0] << 8 | confirmed[1]) == link->address &&
           gbx_card_xor(confirmed, SUMMED_BYTES + 1) == 0;
}

gbx_sector_outcome gbx_card_link_step(gbx_card_link *link, uint32_t received)
{
    /* Only a read can tell whether a write took. So every write also comes straight after a good
     * read, which leaves no time to exchange the card. */
    if (link->length == WRITE_LENGTH) return prepare(link, false, true);

    bool answered = received > ID_AT && link->bytes[ID_AT] == CARD_ID;
    if (!read_is_whole(link, received)) {
        if (++link->reads_failed < READ_ATTEMPTS) return prepare(link, false, true);
        return answered ? GBX_SECTOR_FAULTY : GBX_SECTOR_NO_ANSWER;
    }
    bool newly_inserted = link->bytes[FLAG_AT] & FLAG_NEWLY_INSERTED;
    if (newly_inserted && link->written_to) return GBX_SECTOR_OTHER_CARD;
    link->written_to = !newly_inserted;

    const uint8_t *data = &link->bytes[READ_ADDRESS_AT + ADDRESS_BYTES];
    if (!link->writing) {
        __builtin_memcpy(&link->sector, data, sizeof link->sector);
    } else if (__builtin_memcmp(&link->sector, data, sizeof link->sector) != 0) {
        link->reads_failed = 0;
        if (++link->writes_failed == WRITE_ATTEMPTS) return GBX_SECTOR_FAULTY;
        return prepare(link, true, false);
    }
    return GBX_SECTOR_DONE;
}
