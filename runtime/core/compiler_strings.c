/* The C library functions that GCC calls by itself, for the console, which has no C library. */
#include <stddef.h>
#include <stdint.h>

void *memcpy(void *restrict target, const void *restrict source, size_t size);
void *memmove(void *target, const void *source, size_t size);
void *memset(void *target, int value, size_t size);
int memcmp(const void *a, const void *b, size_t size);
size_t strlen(const char *text);
int strcmp(const char *a, const char *b);

static void *copy_forwards(void *target, const void *source, size_t size)
{
    uint8_t *to = target;
    const uint8_t *from = source;
    if (((uintptr_t)to | (uintptr_t)from) % 4 == 0)
        for (; size >= 4; size -= 4, to += 4, from += 4)
            *(uint32_t *)(void *)to = *(const uint32_t *)(const void *)from;
    while (size--) *to++ = *from++;
    return target;
}

void *memcpy(void *restrict target, const void *restrict source, size_t size)
{
    return copy_forwards(target, source, size);
}

void *memmove(void *target, const void *source, size_t size)
{
    if ((uintptr_t)target - (uintptr_t)source >= size) return copy_forwards(target, source, size);
    while (size--) ((uint8_t *)target)[size] = ((const uint8_t *)source)[size];
    return target;
}

void *memset(void *target, int value, size_t size)
{
    uint8_t *to = target;
    if ((uintptr_t)to % 4 == 0)
        for (uint32_t word = (uint8_t)value * 0x01010101U; size >= 4; size -= 4, to += 4)
            *(uint32_t *)(void *)to = word;
    while (size--) *to++ = (uint8_t)value;
    return target;
}

int memcmp(const void *a, const void *b, size_t size)
{
    for (const uint8_t *left = a, *right = b; size; size--, left++, right++)
        if (*left != *right) return *left - *right;
    return 0;
}

size_t strlen(const char *text)
{
    size_t length = 0;
    while (text[length]) length++;
    return length;
}

int strcmp(const char *a, const char *b)
{
    for (; *a && *a == *b; a++) b++;
    return (uint8_t)*a - (uint8_t)*b;
}
