#include "sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <openssl/err.h>

#include "base/compiler.h"
#include "module.h"

bool config_has_section(const config_sections *config, const char *section)
{
    return config->values != NULL && section != NULL &&
           NCONF_get_section(config->values, section) != NULL;
}

const CONF_VALUE *config_entry(const config_sections *config, const char *section, int index)
{
    if (!config_has_section(config, section))
        return NULL;
    const STACK_OF(CONF_VALUE) *entries = NCONF_get_section(config->values, section);
    return index < sk_CONF_VALUE_num(entries) ? sk_CONF_VALUE_value(entries, index) : NULL;
}

const char *config_plain_key(const char *key)
{
    const char *dot = strchr(key, '.');
    return dot != NULL ? dot + 1 : key;
}

const char *config_value(const config_sections *config, const char *section, const char *key)
{
    const CONF_VALUE *entry;
    const char *value = NULL;

    for (int i = 0; (entry = config_entry(config, section, i)) != NULL; i++)
        if (strcmp(entry->name, key) == 0 || strcmp(config_plain_key(entry->name), key) == 0)
            value = entry->value;
    return value;
}

const char *config_init_value(const config_sections *config, const char *key)
{
    const CONF_VALUE *entry;
    const char *value = NULL;

    for (int i = 0; (entry = config_entry(config, config->init, i)) != NULL; i++)
        if (strcspn(entry->name, ".") == strlen(key) &&
            strncmp(entry->name, key, strlen(key)) == 0 &&
            strcmp(entry->value, CONFIG_BLOCK_MODULE_LIST) != 0)
            value = entry->value;
    return value;
}

bool config_is_group_key(const char *key)
{
    return strcasecmp(config_plain_key(key), "Groups") == 0 ||
           strcasecmp(config_plain_key(key), "Curves") == 0;
}

const CONF_VALUE *config_group_list(const config_sections *config, int index)
{
    const CONF_VALUE *entry;

    for (int i = 0; (entry = config_entry(config, config->tls, i)) != NULL; i++)
        if (config_is_group_key(entry->name) && index-- == 0)
            return entry;
    return NULL;
}

bool config_next_group(const char **list, char *name, size_t capacity)
{
    const char *start = *list + strspn(*list, ":/?*\" \t");
    const size_t length = strcspn(start, ":/\" \t\r\n");

    snprintf(name, capacity, "%.*s", (int)length, start);
    *list = start + length;
    return length > 0;
}

void config_module_path(char path[PATH_MAX], const config_sections *config)
{
    const char *value = config_value(config, config->module, "module");

    if (value == NULL)
        snprintf(path, PATH_MAX, "%s/%s.so", module_search_folder(), config->module_name);
    else if (value[0] == '/')
        snprintf(path, PATH_MAX, "%s", value);
    else
        snprintf(path, PATH_MAX, "%s/%s", module_search_folder(), value);
}

bool config_activates(const config_sections *config, const char *section)
{
    static const char *const words[] = {"1", "yes", "on", "true"};
    const char *value = config_value(config, section, "activate");

    for (size_t i = 0; value != NULL && i < COUNT_OF(words); i++)
        if (strcasecmp(value, words[i]) == 0)
            return true;
    return false;
}

bool config_is_strict(const config_sections *config)
{
    const char *value = config_value(config, CONFIG_TOP_SECTION, "config_diagnostics");
    return value != NULL && strtol(value, NULL, 10) != 0;
}

/* The module's key among the providers. It is "hqc", unless the section itself says what it is. */
static const char *module_key(const config_sections *config)
{
    const CONF_VALUE *entry;

    for (int i = 0; (entry = config_entry(config, config->providers, i)) != NULL; i++) {
        const char *identity = config_value(config, entry->value, "identity");
        const char *file = config_value(config, entry->value, "module");

        if ((identity != NULL && strcmp(identity, MODULE_NAME) == 0) ||
            (file != NULL && strstr(file, MODULE_FILE) != NULL))
            return entry->name;
    }
    return MODULE_NAME;
}

static void follow_links(config_sections *config)
{
    config->init = config_value(config, CONFIG_TOP_SECTION, "openssl_conf");
    config->providers = config_init_value(config, "providers");
    config->algorithms = config_init_value(config, "alg_section");
    config->ssl = config_init_value(config, "ssl_conf");
    config->tls = config_value(config, config->ssl, "system_default");

    const char *key = module_key(config);
    config->module = config_value(config, config->providers, key);
    if (config->module == NULL && config_value(config, config->init, "providers.hqc") != NULL) {
        config->module = config_value(config, CONFIG_BLOCK_MODULE_LIST, MODULE_NAME);
        config->is_module_from_block = config->module != NULL;
    }
    const char *identity = config_value(config, config->module, "identity");
    config->module_name = identity != NULL ? identity : key;
}

/* The parser goes on after an include that it cannot open, and leaves "calling stat(PATH)". */
static void find_missing_include(config_sections *config)
{
    const char *detail;

    for (unsigned long error; (error = ERR_get_error_all(NULL, NULL, NULL, &detail, NULL)) != 0;) {
        const char *path = strchr(detail, '(');

        if (ERR_SYSTEM_ERROR(error) && path != NULL && config->missing_include[0] == '\0')
            snprintf(config->missing_include, sizeof(config->missing_include), "%.*s",
                     (int)strcspn(path + 1, ",)"), path + 1);
    }
}

bool config_parse(config_sections *config, const char *text, size_t size)
{
    BIO *stream = BIO_new_mem_buf(text, (int)size);

    ERR_clear_error();
    *config = (config_sections){.values = NCONF_new(NULL)};
    const bool ok = stream != NULL && config->values != NULL &&
                    NCONF_load_bio(config->values, stream, NULL) > 0;
    BIO_free(stream);
    if (!ok) {
        config_free(config);
        return false;
    }
    find_missing_include(config);
    follow_links(config);
    return true;
}

void config_free(config_sections *config)
{
    NCONF_free(config->values);
    config->values = NULL;
}

/* Of what a config has loaded, this undoes the TLS settings but leaves the providers. */
void config_drop_tls_settings(void)
{
    CONF_modules_finish();
}
