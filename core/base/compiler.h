/* The few things we ask of gcc and clang beyond C11. */
#ifndef BASE_COMPILER_H
#define BASE_COMPILER_H

/* For generic bodies, which become fast only once their sizes are constants. */
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))

/* Unrolls the next loop wholly, so that small arrays live in registers. */
#ifdef __clang__
#define UNROLL _Pragma("clang loop unroll(full)")
#else
#define UNROLL _Pragma("GCC unroll 64")
#endif

/* Keeps gcc -O3 from copying a long loop body once for each element of a small array. */
#define KEEP_LOOP _Pragma("GCC unroll 1")

/* Sanitizers take minutes to compile code that is unrolled, and find no more in it. */
#ifdef HQC_KEEP_LOOPS
#undef ALWAYS_INLINE
#define ALWAYS_INLINE inline
#undef UNROLL
#define UNROLL
#endif

/* MinGW has a printf of its own, since that of Windows lacks %zu. */
#ifdef __MINGW32__
#define PRINTF_FORMAT(position, first) __attribute__((format(gnu_printf, position, first)))
#else
#define PRINTF_FORMAT(position, first) __attribute__((format(printf, position, first)))
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
