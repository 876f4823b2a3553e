#include "runtime/storage/card_label.h"

#include <greybox/log.h>

enum { ICON_PIXELS = 16 * 16, SOLID = 0x8000 };

static const gbx_save_icon grey_box = {
    .colors = {0, 0xD0D0D0, 0x989898, 0x606060},
    .frames = {"................"
               ".......11......."
               ".....111111....."
               "...1111111111..."
               ".11111111111111."
               ".22111111111133."
               ".22221111113333."
               ".22222211333333."
               ".22222223333333."
               ".22222223333333."
               ".22222223333333."
               ".22222223333333."
               "...2222233333..."
               ".....222333....."
               ".......23......."
               "................"},
};

/* The two-byte forms, which Sony's own titles use. */
static uint32_t shift_jis_of(char character)
{
    static const char marks[] = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
    static const uint8_t codes[] = {0x40, 0x49, 0x68, 0x94, 0x90, 0x93, 0x95, 0x66, 0x69,
                                    0x6A, 0x96, 0x7B, 0x43, 0x7C, 0x44, 0x5E, 0x46, 0x47,
                                    0x83, 0x81, 0x84, 0x48, 0x97, 0x6D, 0x5F, 0x6E, 0x4F,
                                    0x51, 0x4D, 0x6F, 0x62, 0x70, 0x60};
    if (character >= '0' && character <= '9') return 0x824F + (uint32_t)(character - '0');
    if (character >= 'A' && character <= 'Z') return 0x8260 + (uint32_t)(character - 'A');
    if (character >= 'a' && character <= 'z') return 0x8281 + (uint32_t)(character - 'a');
    for (size_t i = 0; i < sizeof codes; i++)
        if (marks[i] == character) return 0x8100U + codes[i];
    return 0;
}

static void put_title(gbx_card_title *title, const char *text)
{
    for (size_t i = 0; text[i]; i++) {
        uint32_t code = shift_jis_of(text[i]);
        GBX_ASSERT(code && i < GBX_SAVE_TITLE_LENGTH,
                   "a save's title is up to 32 ASCII characters, unlike \"%s\"", text);
        title->shift_jis[2 * i] = (uint8_t)(code >> 8);
        title->shift_jis[2 * i + 1] = (uint8_t)code;
    }
}

static void put_frame(gbx_card_sector *sector, const char *pixels)
{
    GBX_ASSERT(__builtin_strlen(pixels) == ICON_PIXELS, "an icon is 16 rows of 16 characters");
    for (int i = 0; i < ICON_PIXELS; i++) {
        int pixel = pixels[i] == '.' ? '0' : pixels[i];
        GBX_ASSERT((pixel >= '0' && pixel <= '9') || (pixel >= 'a' && pixel <= 'f'),
                   "an icon's pixels are 0 to 9, a to f or a full stop, not '%c'", pixel);
        int color = pixel <= '9' ? pixel - '0' : pixel - 'a' + 10;
        sector->bytes[i / 2] |= (uint8_t)(color << i % 2 * 4);
    }
}

static uint16_t palette_entry(uint32_t rgb)
{
    return (uint16_t)(SOLID | (rgb >> 19 & 31) | (rgb >> 11 & 31) << 5 | (rgb >> 3 & 31) << 10);
}

void gbx_card_label_make(gbx_card_label *label, const gbx_save_file *file)
{
    const gbx_save_icon *icon = file->icon ? file->icon : &grey_box;
    GBX_ASSERT(icon->frames[0], "an icon needs a frame");
    __builtin_memset(label, 0, sizeof *label);
    uint32_t frames = 0;
    for (; frames < GBX_SAVE_ICON_FRAMES && icon->frames[frames]; frames++)
        put_frame(&label->sectors[1 + frames], icon->frames[frames]);
    label->sector_count = 1 + frames;

    gbx_card_title *title = &label->sectors[0].title;
    *title = (gbx_card_title){
        .magic = {'S', 'C'}, .icon_frames = (uint8_t)(GBX_ICON_FRAMES_BASE + frames), .blocks = 1};
    put_title(title, file->title ? file->title : file->name);
    for (int i = 1; i < 16; i++) title->palette[i] = palette_entry(icon->colors[i]);
}
