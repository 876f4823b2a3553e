#include <string.h>

#include "runtime/core/bank.h"
#include "tests/unit/unit.h"

enum { HASH = 0x1234, DATA_AT = sizeof(gbx_bank_header) + sizeof(gbx_bank_entry) };

static gbx_bank_header *good_bank(void)
{
    static uint32_t words[DATA_AT / 4 + 2];
    gbx_bank_header *bank = (gbx_bank_header *)words;
    *bank = (gbx_bank_header){GBX_BANK_MAGIC, GBX_BANK_VERSION, HASH, sizeof words, 4, 1};
    bank->entries[0] = (gbx_bank_entry){GBX_ENTRY_MESH, 3, DATA_AT, 8};
    return bank;
}

#define assert_refused(field, value, reason)                \
    do {                                                    \
        gbx_bank_header *bank = good_bank();                \
        bank->field = (value);                              \
        const char *problem = gbx_bank_problem(bank, HASH); \
        assert_true(problem &&strstr(problem, reason));     \
    } while (0)

TEST(damage_is_named)
{
    assert_null(gbx_bank_problem(good_bank(), HASH));
    assert_refused(magic, 0, "not a bank");
    assert_refused(version, GBX_BANK_VERSION + 1, "another version");
    assert_refused(schema_hash, HASH + 1, "other scripts");
    assert_refused(entry_count, UINT16_MAX, "cut short");
    assert_refused(entries[0].id, 4, "damaged");
    assert_refused(entries[0].offset, DATA_AT - 2, "damaged");
    assert_refused(entries[0].offset, UINT32_MAX - 3, "damaged");
    assert_refused(entries[0].size, 9, "damaged");
    assert_refused(entries[0].size, UINT32_MAX, "damaged");
}

TEST(an_entry_is_found_by_its_number_and_kind)
{
    static uint64_t memory[16];
    gbx_arena arena = {(uint8_t *)memory, (uint8_t *)memory + sizeof memory};
    const gbx_bank_header *bank = good_bank();
    gbx_entries_start(&arena, bank);
    assert_null(gbx_entry(3, GBX_ENTRY_MESH));
    gbx_bank_mount(bank);
    assert_ptr_equal(gbx_entry(3, GBX_ENTRY_MESH), (const uint8_t *)bank + DATA_AT);
    assert_null(gbx_entry(3, GBX_ENTRY_TEXTURE));
    assert_null(gbx_entry(4, GBX_ENTRY_MESH));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(an_entry_is_found_by_its_number_and_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
