/* How code is laid out, for 2 MiB of RAM and an instruction cache of 4 KiB. */
#pragma once

#define GBX_INLINE static inline __attribute__((always_inline))

/** For a file whose time matters less than its size. Before GCC 12, this forgets other options. */
#ifdef __clang__
#define GBX_PREFER_SMALL_CODE
#else
#define GBX_PREFER_SMALL_CODE _Pragma("GCC optimize(\"Os\", \"no-strict-aliasing\")")
#endif

/** Keeps a function beside the others of its group, whatever file they are in: see console.ld. */
#define GBX_HOT(group) __attribute__((section(".text.hot." group)))

/* What works out each moved actor's place in the world. */
#define GBX_HOT_IN_PLACING GBX_HOT("y_placing")

/* What runs for each actor in a tick. It comes last, so that the scripts follow it. */
#define GBX_HOT_IN_TICKS GBX_HOT("z_ticks")
