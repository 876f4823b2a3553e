/* The layout and the codes are those of ECMA-130. */
#include "tools/disc/sector.h"

#include <string.h>

#include "formats/iso9660.h"

enum {
    HEADER = 12,
    SUBHEADER = 16,
    DATA = 24,
    EDC = DATA + GBX_ISO_SECTOR_BYTES,
    P_PARITY = EDC + 4,
    Q_PARITY = P_PARITY + 172,
    LEAD_IN_SECTORS = 150,
    SECTORS_PER_SECOND = 75,
};

static uint32_t error_detection_code(const uint8_t *bytes, size_t count)
{
    static _Thread_local uint32_t table[256];
    for (uint32_t i = table[255] ? 256 : 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xD8018001U : 0);
    }
    uint32_t code = 0;
    while (count--) code = code >> 8 ^ table[(code ^ *bytes++) & 0xFF];
    return code;
}

bool gbx_sector_is_intact(const uint8_t raw[GBX_RAW_SECTOR_BYTES])
{
    enum { MODE = HEADER + 3, SUBMODE = SUBHEADER + 2 };
    /* Over its data and then itself, the code is zero. */
    return raw[MODE] != 2 || raw[SUBMODE] & GBX_SUBMODE_FORM_2 ||
           error_detection_code(raw + SUBHEADER, P_PARITY - SUBHEADER) == 0;
}

/* In GF(256), modulo x^8 + x^4 + x^3 + x^2 + 1. */
static uint8_t times_two(uint8_t value)
{
    return (uint8_t)(value << 1 ^ (value & 0x80 ? 0x1D : 0));
}

/* Multiplying by three is x ^ 2x. Its inverse is 0xF4. */
static uint8_t over_three(uint8_t value)
{
    uint8_t result = 0;
    for (int bit = 7; bit >= 0; bit--) result = times_two(result) ^ (0xF4 >> bit & 1 ? value : 0);
    return result;
}

/* Reed-Solomon codes over the sector's 16-bit words, for their low and high bytes separately. Each
 * of `vectors` takes `length` words, `step` apart, and gains two that bring both its sum and its
 * sum weighted by powers of two to zero. */
static void add_parity(uint8_t *words, size_t vectors, size_t length, size_t vector_step,
                       size_t step)
{
    size_t word_count = vectors * length;
    uint8_t *parity = words + 2 * word_count;
    for (size_t i = 0; i < 2 * vectors; i++) {
        uint8_t sum = 0, weighted = 0;
        for (size_t j = 0, word = i / 2 * vector_step; j < length; j++, word += step) {
            if (word >= word_count) word -= word_count;
            sum ^= words[2 * word + i % 2];
            weighted = times_two(weighted ^ words[2 * word + i % 2]);
        }
        parity[i] = over_three(times_two(weighted) ^ sum);
        parity[2 * vectors + i] = parity[i] ^ sum;
    }
}

static uint8_t to_bcd(uint32_t value)
{
    return (uint8_t)(value / 10 << 4 | value % 10);
}

static void put_code(uint8_t *raw, size_t place)
{
    uint32_t code = error_detection_code(raw + SUBHEADER, place - SUBHEADER);
    for (size_t i = 0; i < 4; i++) raw[place + i] = (uint8_t)(code >> 8 * i);
}

static void put_sync_and_header(uint8_t *raw, uint32_t number)
{
    memset(raw, 0, HEADER);
    memset(raw + 1, 0xFF, HEADER - 2);
    uint32_t frame = number + LEAD_IN_SECTORS, second = frame / SECTORS_PER_SECOND;
    const uint8_t header[] = {to_bcd(second / 60), to_bcd(second % 60),
                              to_bcd(frame % SECTORS_PER_SECOND), 2};
    memcpy(raw + HEADER, header, sizeof header);
}

void gbx_encode_data_sector(uint8_t raw[GBX_RAW_SECTOR_BYTES], uint32_t number, uint8_t submode,
                            const uint8_t *data)
{
    memset(raw, 0, DATA);
    raw[SUBHEADER + 2] = raw[SUBHEADER + 6] = submode;
    memcpy(raw + DATA, data, GBX_ISO_SECTOR_BYTES);
    put_code(raw, EDC);

    /* In Mode 2 the parity is that of a sector whose header is zero. */
    add_parity(raw + HEADER, 43, 24, 1, 43);
    add_parity(raw + HEADER, 26, 43, 43, 44);
    _Static_assert(HEADER + 2 * 43 * 24 == P_PARITY && HEADER + 2 * 26 * 43 == Q_PARITY,
                   "each parity follows what it covers");
    put_sync_and_header(raw, number);
}

void gbx_encode_form_2_sector(uint8_t raw[GBX_RAW_SECTOR_BYTES], uint32_t number,
                              const uint8_t contents[GBX_FORM_2_BYTES])
{
    memcpy(raw + SUBHEADER, contents, GBX_FORM_2_BYTES);
    put_code(raw, SUBHEADER + GBX_FORM_2_BYTES);
    put_sync_and_header(raw, number);
}
