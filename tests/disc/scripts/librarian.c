/* Makes one read after another, and logs each one's result, length, checksum and tick. */
#include <greybox/greybox.h>

#define Librarian_FIELDS(PROP, STATE) STATE(uint32_t asked, logged, sum)
GBX_COMPONENT(Librarian);

static const struct {
    const char *name;
    uint32_t offset, size;
} reads[] = {{"book.bin", 2047, 20000},
             {"a b/é.txt", 0, 100},
             {"Book.bin", 0, 1},
             {"book.bin", 1 << 30, 1},
             {"empty", 0, 1}};

static uint8_t buffer[20001];

static void tick(Librarian *librarian, gbx_actor self)
{
    (void)self;
    /* Even a game that looks too early is the same in its replay. */
    for (uint32_t i = 0; i < sizeof buffer; i += 1000) librarian->sum += buffer[i];
    if (gbx_disc_status() == GBX_DISC_BUSY) {
        GBX_ASSERT(!gbx_disc_read("book.bin", 0, buffer, 1));
        return;
    }
    if (librarian->logged != librarian->asked) {
        const char *name = reads[librarian->logged++].name;
        uint32_t sum = 0;
        for (uint32_t i = 0; i < gbx_disc_bytes_read(); i += 7)
            sum += (i + 1) * buffer[1 + i] % 1009;
        gbx_log("%s: %d %d %u %u at %u", name, gbx_disc_status(), (int)gbx_disc_file_size(name),
                (unsigned)gbx_disc_bytes_read(), (unsigned)sum, (unsigned)gbx_ticks());
    }
    if (librarian->asked == sizeof reads / sizeof *reads) return;
    const uint32_t next = librarian->asked++;
    gbx_disc_read(reads[next].name, reads[next].offset, buffer + 1, reads[next].size);
}

GBX_DEFINE(Librarian, .tick = tick);
