/* One key of the provider's config section, for the files that read the config. */
#ifndef PROVIDER_CONFIG_SETTING_H
#define PROVIDER_CONFIG_SETTING_H

#include "base/compiler.h"
#include "provider.h"

typedef struct {
    char key[16 + GROUP_NAME_CAPACITY];
    const char *value; /* NULL if it is not set */
} setting;

setting setting_look_up(const provider_ctx *provider, const char *prefix, const char *name);

/* Fails with "KEY = VALUE: " and the fault. */
bool setting_refuse(const provider_ctx *provider, const setting *bad, const char *format, ...)
    PRINTF_FORMAT(3, 4);

/* Reads a code point from all or part of the setting. It must be free for private groups. */
bool setting_read_code_point(const provider_ctx *provider, const setting *from, const char *text,
                             unsigned *code_point);

#endif
