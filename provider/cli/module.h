/* The provider module, in OpenSSL's default library context. */
#ifndef CLI_MODULE_H
#define CLI_MODULE_H

#include <stdbool.h>

#include <openssl/provider.h>

#define MODULE_NAME "hqc"
#define MODULE_FILE MODULE_NAME HQC_MODULE_SUFFIX
#define MODULE_QUERY "provider=" MODULE_NAME
#define MODULE_ANY_QUERY MODULE_QUERY ",-fips" /* even if the config asks for FIPS algorithms */

/* The module if it is loaded, by OpenSSL's config or by us; else NULL. */
const OSSL_PROVIDER *module_active(void);

/* Where hqctool's own copy is: beside it, under its prefix, or in OpenSSL's folder; else NULL. */
const char *module_own_path(void);

/* What to say if that finds none, with module_search_folder() for its argument. */
#define MODULE_MISSING         \
    "cannot find " MODULE_FILE \
    " beside hqctool, under its prefix or in %s; set OPENSSL_MODULES to its folder"

/* Reports that module_own_path found none, and is false. */
bool module_report_missing(void);

/* The folder in which OpenSSL looks for a module whose path is not absolute. */
const char *module_search_folder(void);

/* Loads the module at `path` and the default provider. A failure is left on the error queue. */
bool module_load_from(const char *path);

/* Takes the config's module, so that its settings apply, or else our own. Reports a failure. */
bool module_load(void);

void module_unload(void);

/* A text parameter of the loaded module, such as "backend"; empty if it has none. */
const char *module_text(const char *parameter);

/* Of the library that runs, which may be later than the one that hqctool was built on. */
bool module_openssl_is_at_least(unsigned major, unsigned minor);

#endif
