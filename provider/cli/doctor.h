/* The parts of "hqctool doctor". Each prints its findings. */
#ifndef CLI_DOCTOR_H
#define CLI_DOCTOR_H

#include <stdbool.h>

#include <openssl/conf.h>

typedef struct {
    char *path;
    CONF *text;       /* NULL if the file cannot be read */
    const char *init; /* these three name sections, and are NULL where there is none */
    const char *providers;
    const char *module;
    const char *module_name; /* as the provider, and so as a file unless the section names one */
} config_file;

/* Reads the config that OpenSSL uses, and follows it to the module's section. */
void config_examine(config_file *config);

/* These need the module loaded, since it knows its own keys and groups. */
void config_check_module_keys(const config_file *config);
void groups_examine(const config_file *config, bool loaded_by_config);
void self_test(void);

/* The entries of a section in turn; NULL past the last, or if there is no section. */
const CONF_VALUE *config_entry(const config_file *config, const char *section, int index);

/* A key as OpenSSL's own code reads it: "2.Groups" is a second "Groups". */
const char *config_plain_key(const char *key);

/* The value of `key` in `section`, and in no other; NULL if either is missing. */
const char *config_value(const config_file *config, const char *section, const char *key);

void config_free(config_file *config);

#endif
