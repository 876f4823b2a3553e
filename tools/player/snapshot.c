#include "tools/player/snapshot.h"

#include <string.h>

#include "formats/settings.h"

/* After a header come sections: a name, a size, and fields. A field is its name's length, the name,
 * a size, and the data. */
#define STATE_MAGIC "MDFNSVST"
enum { STATE_HEADER_BYTES = 32, SECTION_NAME_BYTES = 32 };

static gsize size_at(const GByteArray *state, gsize at)
{
    guint32 size = 0;
    if (at + sizeof size <= state->len) memcpy(&size, state->data + at, sizeof size);
    return GUINT32_FROM_LE(size);
}

const guint8 *gbx_snapshot_field(const gbx_snapshot *snapshot, const char *name, gsize *size)
{
    return gbx_snapshot_field_in(snapshot, "", name, size);
}

const guint8 *gbx_snapshot_field_in(const gbx_snapshot *snapshot, const char *section,
                                    const char *name, gsize *size)
{
    GByteArray *state = snapshot->state;
    if (!state->len && !gbx_emulator_save_state(snapshot->emulator, state))
        g_byte_array_set_size(state, 0);
    if (state->len < STATE_HEADER_BYTES ||
        memcmp(state->data, STATE_MAGIC, strlen(STATE_MAGIC)) != 0)
        return NULL;
    for (gsize at = STATE_HEADER_BYTES, section_end = at; at + SECTION_NAME_BYTES < state->len;) {
        if (at >= section_end) {
            bool wanted = strncmp((const char *)state->data + at, section, strlen(section)) == 0;
            at += SECTION_NAME_BYTES + 4;
            section_end = at + size_at(state, at - 4);
            if (!wanted) at = section_end;
            continue;
        }
        gsize name_length = state->data[at], data = at + 1 + name_length + 4;
        *size = size_at(state, data - 4);
        if (data + *size > state->len) break;
        if (name_length == strlen(name) && memcmp(state->data + at + 1, name, name_length) == 0)
            return state->data + data;
        at = data + *size;
    }
    return NULL;
}

/* Zero if there is no such field, or no such word in it. */
static guint32 word_of(const gbx_snapshot *snapshot, const char *name, gsize index)
{
    gsize size;
    guint32 number = 0;
    const guint8 *field = gbx_snapshot_field(snapshot, name, &size);
    gsize at = index * sizeof number;
    if (field && at < size) memcpy(&number, field + at, MIN(size - at, sizeof number));
    return GUINT32_FROM_LE(number);
}

static guint32 number_of(const gbx_snapshot *snapshot, const char *name)
{
    return word_of(snapshot, name, 0);
}

gbx_cpu_state gbx_snapshot_cpu(const gbx_snapshot *snapshot)
{
    enum { RETURN_ADDRESS = 31, CAUSE = 13, EXCEPTION_CODE_BITS = 0x7C };
    return (gbx_cpu_state){number_of(snapshot, "BACKED_PC"),
                           word_of(snapshot, "GPR", RETURN_ADDRESS),
                           word_of(snapshot, "CP0.Regs", CAUSE) & EXCEPTION_CODE_BITS};
}

void gbx_snapshot_take(gbx_snapshot *snapshot)
{
    enum { MOST_RAM_SEARCHES = 60 }; /* it cannot be told from other zeros until it is used */
    if (!snapshot->state) snapshot->state = g_byte_array_new();
    g_byte_array_set_size(snapshot->state, 0);
    snapshot->ram = gbx_emulator_ram(snapshot->emulator);
    if (snapshot->ram) return;
    gsize size;
    const guint8 *field = gbx_snapshot_field(snapshot, "MainRAM.data8", &size);
    if (!field || size != GBX_RAM_BYTES) return;
    if (snapshot->ram_searches++ < MOST_RAM_SEARCHES)
        gbx_emulator_find_ram(snapshot->emulator, field);
    snapshot->ram = gbx_emulator_ram(snapshot->emulator);
    if (!snapshot->ram) snapshot->ram = snapshot->state->data + (field - snapshot->state->data);
}

void gbx_snapshot_write_back(gbx_snapshot *snapshot)
{
    if (gbx_emulator_ram(snapshot->emulator))
        g_byte_array_set_size(snapshot->state, 0);
    else
        gbx_emulator_load_state(snapshot->emulator, snapshot->state);
}

void gbx_snapshot_clear(gbx_snapshot *snapshot)
{
    g_clear_pointer(&snapshot->state, g_byte_array_unref);
}

void gbx_snapshot_read(const gbx_snapshot *snapshot, gbx_address address, void *target, gsize size)
{
    gsize offset = address & 0x1FFFFFFF;
    memset(target, 0, size);
    if (snapshot->ram && offset < GBX_RAM_BYTES)
        memcpy(target, snapshot->ram + offset, MIN(size, GBX_RAM_BYTES - offset));
}

void gbx_snapshot_write(gbx_snapshot *snapshot, gbx_address address, const void *source, gsize size)
{
    gsize offset = address & 0x1FFFFFFF;
    if (snapshot->ram && offset < GBX_RAM_BYTES)
        memcpy(snapshot->ram + offset, source, MIN(size, GBX_RAM_BYTES - offset));
}

char *gbx_snapshot_string(const gbx_snapshot *snapshot, gbx_address address)
{
    char text[1024] = "";
    if (address) gbx_snapshot_read(snapshot, address, text, sizeof text - 1);
    return g_utf8_make_valid(text, -1);
}

gbx_picture gbx_snapshot_picture(const gbx_snapshot *snapshot)
{
    /* The core's picture starts at this video clock and these scanlines. */
    enum { FIRST_CLOCK = 488, CLOCKS = 2800, FIRST_LINE_NTSC = 16, FIRST_LINE_PAL = 20 };
    enum { MODE_PAL = 1 << 3, MODE_INTERLACED = 1 << 5, MODE_368 = 1 << 6 };
    static const guint clocks_per_pixel[] = {10, 8, 5, 4};
    gbx_picture whole = snapshot->emulator->picture;
    guint mode = number_of(snapshot, "DisplayMode");
    guint clocks = mode & MODE_368 ? 7 : clocks_per_pixel[mode % 4],
          fields = mode & MODE_INTERLACED ? 2 : 1;
    guint first_line = mode & MODE_PAL ? FIRST_LINE_PAL : FIRST_LINE_NTSC;
    guint left = number_of(snapshot, "HorizStart") / clocks - FIRST_CLOCK / clocks;
    guint right = number_of(snapshot, "HorizEnd") / clocks - FIRST_CLOCK / clocks;
    guint top = (number_of(snapshot, "VertStart") - first_line) * fields;
    guint bottom = (number_of(snapshot, "VertEnd") - first_line) * fields;
    /* Another core may have cropped it already. */
    if (whole.width != CLOCKS / clocks || left >= right || right > whole.width || top >= bottom ||
        bottom > whole.height)
        return whole;
    return (gbx_picture){whole.pixels + (gsize)top * whole.stride + left, right - left,
                         bottom - top, whole.stride};
}
