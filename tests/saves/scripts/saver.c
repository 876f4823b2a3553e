/* Makes a request for each letter of a plan, in capitals for the second slot, and logs results. */
#include <greybox/greybox.h>

#define Saver_FIELDS(PROP, STATE) \
    PROP(int, plan, 0)            \
    STATE(int32_t step, runs)
GBX_COMPONENT(Saver);

static const char *const plans[] = {"prwl", "PWRDR", "rwRW"};
static const gbx_save_file file = {
    .name = "BASLUS-00000TEST", .title = "Caves 2: (100%) & more!", .version = 7};

static void request(char letter, int32_t runs)
{
    gbx_card_slot slot = letter < 'a' ? GBX_CARD_2 : GBX_CARD_1;
    switch (letter | ('a' - 'A')) {
    case 'p': gbx_card_probe(slot); break;
    case 'l': gbx_card_list(slot); break;
    case 'r': gbx_card_read(slot, file.name); break;
    case 'd': gbx_card_delete(slot, file.name); break;
    default: gbx_card_write(slot, &file, &(int32_t){runs + 1}, sizeof runs);
    }
    GBX_ASSERT(!gbx_card_probe(slot) && !gbx_card_save().data);
}

static void saver_tick(Saver *saver, gbx_actor self)
{
    (void)self;
    if (gbx_pressed(GBX_PAD_1, GBX_CROSS)) gbx_log("cross");
    if (saver->step < 0 || gbx_card_status() == GBX_CARD_BUSY) return;
    if (saver->step) gbx_log("result %d %u", gbx_card_status(), (unsigned)gbx_ticks());
    gbx_save save = gbx_card_save();
    if (save.data) {
        saver->runs = *(const int32_t *)save.data;
        gbx_log("loaded %d %u %u", (int)saver->runs, (unsigned)save.size, (unsigned)save.version);
    }
    const gbx_card_listing *listing = gbx_card_files();
    for (uint32_t i = 0; i < listing->file_count; i++)
        gbx_log("file %s %d %u", listing->files[i].name, listing->files[i].blocks,
                (unsigned)listing->free_blocks);
    char letter = plans[saver->plan][saver->step++];
    if (letter)
        request(letter, saver->runs);
    else
        saver->step = -1;
}

GBX_DEFINE(Saver, .tick = saver_tick);
