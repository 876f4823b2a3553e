#include <greybox/log.h>

#include "runtime/core/scalar.h"

GBX_PREFER_SMALL_CODE

typedef struct {
    char *next, *last; /* `last` is kept for the terminator */
} output;

typedef struct {
    size_t width;
    bool left_aligned;
    char padding;
} field;

static void put(output *out, char character, size_t times)
{
    for (; times && out->next < out->last; times--) *out->next++ = character;
}

static void put_field(output *out, field style, const char *text, size_t length)
{
    size_t padding = style.width > length ? style.width - length : 0;
    if (style.padding == '0' && length && *text == '-') {
        put(out, *text++, 1);
        length--;
    }
    if (!style.left_aligned) put(out, style.padding, padding);
    while (length--) put(out, *text++, 1);
    if (style.left_aligned) put(out, ' ', padding);
}

static void put_number(output *out, field style, uint32_t bits, char conversion)
{
    bool is_signed = conversion == 'd' || conversion == 'i';
    bool negative = is_signed && (int32_t)bits < 0;
    uint32_t base = is_signed || conversion == 'u' ? 10 : 16;
    uint32_t magnitude = negative ? 0U - bits : bits;
    const char *digits = conversion == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    char text[12];
    size_t start = sizeof text;
    do {
        text[--start] = digits[magnitude % base];
        magnitude /= base;
    } while (magnitude);
    if (negative) text[--start] = '-';
    put_field(out, style, text + start, sizeof text - start);
}

static field read_field(const char **format)
{
    field style = {.padding = ' '};
    const char *at = *format;
    for (; *at == '-' || *at == '0'; at++) {
        if (*at == '-') style.left_aligned = true;
        if (*at == '0') style.padding = '0';
    }
    for (; *at >= '0' && *at <= '9'; at++) style.width = style.width * 10 + (size_t)(*at - '0');
    /* On the console these lengths all mean 32 bits. */
    while (*at == 'h' || *at == 'z' || (*at == 'l' && at[1] != 'l')) at++;
    *format = at;
    return style;
}

size_t gbx_format_list(char *text, size_t size, const char *format, va_list arguments)
{
    if (size == 0) return 0;
    output out = {text, text + size - 1};
    for (; *format; format++) {
        if (*format != '%') {
            put(&out, *format, 1);
            continue;
        }
        const char *start = format++;
        field style = read_field(&format);
        switch (*format) {
        case 'd':
        case 'i':
        case 'u':
        case 'x':
        case 'X': put_number(&out, style, va_arg(arguments, uint32_t), *format); break;
        case 'p':
            put_number(&out, style, (uint32_t)(uintptr_t)va_arg(arguments, void *), 'x');
            break;
        case 'c': put_field(&out, style, &(char){(char)va_arg(arguments, int)}, 1); break;
        case '%': put(&out, '%', 1); break;
        case 's': {
            const char *string = va_arg(arguments, const char *);
            if (!string) string = "(null)";
            put_field(&out, style, string, __builtin_strlen(string));
            break;
        }
        default:
            /* Its argument's size is unknown, so no later one can be found: show the rest as is. */
            put_field(&out, (field){0}, start, __builtin_strlen(start));
            format = start + __builtin_strlen(start) - 1;
        }
    }
    *out.next = '\0';
    return (size_t)(out.next - text);
}

size_t gbx_format(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = gbx_format_list(text, size, format, arguments);
    va_end(arguments);
    return length;
}

gbx_fixed_digits gbx_fixed_to_digits(gbx_fixed value)
{
    uint32_t magnitude = gbx_magnitude(value);
    uint32_t thousandths =
        magnitude / GBX_ONE * 1000 + (magnitude % GBX_ONE * 1000 + GBX_ONE / 2) / GBX_ONE;
    gbx_fixed_digits digits;
    gbx_format(digits.text, sizeof digits.text, "%s%u.%03u", value < 0 && thousandths ? "-" : "",
               thousandths / 1000, thousandths % 1000);
    return digits;
}
