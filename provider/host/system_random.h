/* Each system's random generator. */
#ifndef HOST_SYSTEM_RANDOM_H
#define HOST_SYSTEM_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#include <windows.h>

#include <bcrypt.h>
#else
#include <sys/random.h>
#endif

/* Up to 256 bytes. */
static inline bool system_random(uint8_t *out, size_t size)
{
#if defined(_WIN32)
    return BCryptGenRandom(NULL, out, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
#elif defined(__APPLE__)
    return getentropy(out, size) == 0;
#else
    return getrandom(out, size, 0) == (ssize_t)size;
#endif
}

#endif
