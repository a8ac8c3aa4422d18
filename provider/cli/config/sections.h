/*
 * The sections of an OpenSSL config that are in use. OpenSSL reaches them by these links, and
 * passes over most broken ones in silence:
 *
 *     openssl_conf = INIT    [INIT] providers = PROVIDERS    [PROVIDERS] hqc = MODULE
 *                            [INIT] ssl_conf = SSL           [SSL] system_default = TLS
 *                            [INIT] alg_section = ALGORITHMS
 */
#ifndef CLI_CONFIG_SECTIONS_H
#define CLI_CONFIG_SECTIONS_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#include <openssl/conf.h>

#define CONFIG_TOP_SECTION "default"

/* Every section and dotted key that the block of "hqctool enable" adds starts with this. */
#define CONFIG_BLOCK_PREFIX "hqctool"

/* The block loads the module through a second link, "providers.hqc", to this section. */
#define CONFIG_BLOCK_MODULE_LIST CONFIG_BLOCK_PREFIX "_module"

/* The module's own section, to which the file may add keys. */
#define CONFIG_BLOCK_MODULE "hqc_provider"

typedef struct {
    CONF *values;                   /* NULL if the text does not parse */
    char missing_include[PATH_MAX]; /* the first file that OpenSSL passed over; or empty */

    /* The names that the links give, or NULL. A section so named need not exist. */
    const char *init, *providers, *module, *ssl, *tls, *algorithms;
    const char *module_name; /* as a provider, and so as a file unless its section names one */
    bool is_module_from_block;
} config_sections;

/* Reads the text and what it includes. A failure is left on the error queue. */
bool config_parse(config_sections *config, const char *text, size_t size);
void config_free(config_sections *config);

bool config_has_section(const config_sections *config, const char *section);

/* The entries of a section in turn; NULL past the last, or if there is no section. */
const CONF_VALUE *config_entry(const config_sections *config, const char *section, int index);

/* A key as a provider's or the TLS section has it read: "2.Groups" is a second "Groups". */
const char *config_plain_key(const char *key);

/* The last value of `key` in `section`, and in no other; NULL if either is missing. */
const char *config_value(const config_sections *config, const char *section, const char *key);

/* The same for INIT, where OpenSSL ignores what follows a dot: "random.2" is a second "random". */
const char *config_init_value(const config_sections *config, const char *key);

/* The lists of groups in the TLS section in turn; NULL past the last. */
const CONF_VALUE *config_group_list(const config_sections *config, int index);
bool config_is_group_key(const char *key);

/* Copies the next name of a list of groups, without its marks, and moves on; false at the end. */
bool config_next_group(const char **list, char *name, size_t capacity);

/* The file that OpenSSL takes the module's section to mean. */
void config_module_path(char path[PATH_MAX], const config_sections *config);

/* Whether reading the config at `config_path` includes the file at `path`. Reports nothing. */
bool config_includes(const char *config_path, const char *path);

/* Whether a provider's section says to activate it, in words that every release takes so. */
bool config_activates(const config_sections *config, const char *section);

/* Whether config_diagnostics is on. From OpenSSL 3.4 a bad TLS setting then stops all TLS. */
bool config_is_strict(const config_sections *config);

/* Gives this process's later TLS contexts OpenSSL's own defaults, whatever config it has loaded. */
void config_drop_tls_settings(void);

#endif
