/* The x86 intrinsics, or their emulation in a build that tests instructions the CPU lacks. */
#ifndef BASE_X86_H
#define BASE_X86_H

#include <immintrin.h>

#endif
