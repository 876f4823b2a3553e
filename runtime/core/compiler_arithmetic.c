/* The helpers that GCC calls for 64-bit and bit operations. Debian's libgcc is built for a later
 * MIPS, and would crash the console. */
#include <stdint.h>

// NOLINTBEGIN(bugprone-reserved-identifier): GCC chooses these names
int __clzsi2(uint32_t value);
int __ctzsi2(uint32_t value);
int __popcountsi2(uint32_t value);
uint32_t __bswapsi2(uint32_t value);
int __clzdi2(uint64_t value);
int __ctzdi2(uint64_t value);
int __popcountdi2(uint64_t value);
uint64_t __bswapdi2(uint64_t value);
uint64_t __ashldi3(uint64_t value, int bits);
uint64_t __lshrdi3(uint64_t value, int bits);
int64_t __ashrdi3(int64_t value, int bits);
uint64_t __udivdi3(uint64_t dividend, uint64_t divisor);
uint64_t __umoddi3(uint64_t dividend, uint64_t divisor);
int64_t __divdi3(int64_t dividend, int64_t divisor);
int64_t __moddi3(int64_t dividend, int64_t divisor);

int __clzsi2(uint32_t value)
{
    int zeros = 0;
#pragma GCC unroll 5
    for (int step = 16; step; step >>= 1) {
        if (value >> (32 - step)) continue;
        zeros += step;
        value <<= step;
    }
    return zeros;
}

int __ctzsi2(uint32_t value)
{
    return 31 - __clzsi2(value & (0U - value));
}

int __popcountsi2(uint32_t value)
{
    int ones = 0;
    for (; value; value >>= 1) ones += (int)(value & 1);
    return ones;
}

uint32_t __bswapsi2(uint32_t value)
{
    /* Volatile, or GCC would recognise the swap and call this very function. */
    volatile uint32_t outer = value << 24 | value >> 24;
    return outer | (value & 0xFF00) << 8 | (value >> 8 & 0xFF00);
}

static uint64_t join(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

int __clzdi2(uint64_t value)
{
    return value >> 32 ? __clzsi2((uint32_t)(value >> 32)) : 32 + __clzsi2((uint32_t)value);
}

int __ctzdi2(uint64_t value)
{
    return 63 - __clzdi2(value & (0U - value));
}

int __popcountdi2(uint64_t value)
{
    return __popcountsi2((uint32_t)(value >> 32)) + __popcountsi2((uint32_t)value);
}

uint64_t __bswapdi2(uint64_t value)
{
    return join(__bswapsi2((uint32_t)value), __bswapsi2((uint32_t)(value >> 32)));
}

uint64_t __ashldi3(uint64_t value, int bits)
{
    uint32_t high = (uint32_t)(value >> 32), low = (uint32_t)value;
    if (bits >= 32) return join(low << (bits - 32), 0);
    return join(high << bits | low >> 1 >> (31 - bits), low << bits);
}

uint64_t __lshrdi3(uint64_t value, int bits)
{
    uint32_t high = (uint32_t)(value >> 32), low = (uint32_t)value;
    if (bits >= 32) return high >> (bits - 32);
    return join(high >> bits, low >> bits | high << 1 << (31 - bits));
}

int64_t __ashrdi3(int64_t value, int bits)
{
    uint64_t sign = (uint64_t)(value >> 63);
    return (int64_t)(__lshrdi3((uint64_t)value ^ sign, bits) ^ sign);
}

/* One 16-bit digit of Knuth's long division. The divisor's top bit is set and `*rest` is below it.
 */
static uint32_t divide_digit(uint32_t *rest, uint32_t next_digit, uint32_t divisor)
{
    uint32_t digit = *rest / (divisor >> 16), left = *rest % (divisor >> 16);
    while (left >> 16 == 0 &&
           (digit >> 16 || digit * (divisor & 0xFFFF) > (left << 16 | next_digit))) {
        digit--;
        left += divisor >> 16;
    }
    *rest = (*rest << 16 | next_digit) - digit * divisor;
    return digit;
}

/* `high` is below the divisor, so the quotient fits. */
static uint32_t divide_by_word(uint32_t high, uint32_t low, uint32_t divisor)
{
    int shift = __clzsi2(divisor);
    uint32_t rest = high << shift | low >> 1 >> (31 - shift);
    low <<= shift;
    divisor <<= shift;
    uint32_t upper = divide_digit(&rest, low >> 16, divisor);
    return upper << 16 | divide_digit(&rest, low & 0xFFFF, divisor);
}

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor)
{
    uint32_t high = (uint32_t)(dividend >> 32), low = (uint32_t)dividend;
    if (divisor >> 32 == 0) {
        uint32_t word = (uint32_t)divisor;
        if (high == 0) return low / word;
        return join(high / word, divide_by_word(high % word, low, word));
    }
    /* Dividing by the divisor's top 32 bits gives the quotient, or one more. */
    int shift = __clzsi2((uint32_t)(divisor >> 32));
    uint32_t top = (uint32_t)(__ashldi3(divisor, shift) >> 32);
    uint32_t quotient = divide_by_word(high >> 1, (uint32_t)(dividend >> 1), top) >> (31 - shift);
    if (quotient) quotient--;
    return (uint64_t)quotient + (dividend - quotient * divisor >= divisor);
}

uint64_t __umoddi3(uint64_t dividend, uint64_t divisor)
{
    return dividend - __udivdi3(dividend, divisor) * divisor;
}

static uint64_t magnitude(int64_t value)
{
    return value < 0 ? 0U - (uint64_t)value : (uint64_t)value;
}

int64_t __divdi3(int64_t dividend, int64_t divisor)
{
    uint64_t quotient = __udivdi3(magnitude(dividend), magnitude(divisor));
    return (int64_t)((dividend < 0) != (divisor < 0) ? 0U - quotient : quotient);
}

int64_t __moddi3(int64_t dividend, int64_t divisor)
{
    uint64_t rest = __umoddi3(magnitude(dividend), magnitude(divisor));
    return (int64_t)(dividend < 0 ? 0U - rest : rest);
}
// NOLINTEND(bugprone-reserved-identifier)
