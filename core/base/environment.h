/* Reading the environment, on each system. With glibc or musl, define _GNU_SOURCE first. */
#ifndef BASE_ENVIRONMENT_H
#define BASE_ENVIRONMENT_H

#include <stdlib.h>
#include <unistd.h>

/* NULL in a privileged program, whose environment is its caller's to choose. */
static inline const char *trusted_getenv(const char *name)
{
#if defined(__linux__)
    return secure_getenv(name);
#elif defined(_WIN32)
    return getenv(name);
#else
    return issetugid() ? NULL : getenv(name);
#endif
}

#endif
