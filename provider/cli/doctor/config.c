/* Whether the config leads to the module, and whether anything reads the keys of its section. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <openssl/err.h>

#include "doctor.h"
#include "module.h"

#define OPENSSL_KEYS "activate identity module soft_load" /* of a provider's section */

enum {
    MAX_NESTING = 4,
    KEY_CAPACITY = 256
};

static const char *line_start(const char *text, size_t number)
{
    for (; number > 1 && *text != '\0'; number--) {
        text = text + strcspn(text, "\n");
        text += *text == '\n';
    }
    return text;
}

/* OpenSSL's own number counts included lines too, so we seek the shortest start that fails. */
static void name_bad_line(const char *text, size_t size)
{
    size_t good = 0, bad = size + 1;

    while (bad - good > 1) {
        const size_t middle = good + (bad - good) / 2;
        config_sections start;

        *(config_parse(&start, text, (size_t)(line_start(text, middle + 1) - text)) ? &good
                                                                                    : &bad) =
            middle;
        config_free(&start);
    }
    ERR_clear_error();

    const char *line = line_start(text, bad);
    const bool includes = strncmp(line + strspn(line, " \t"), ".include", strlen(".include")) == 0;
    finding_remedy("correct %sline %zu%s; until then none of the file applies",
                   includes ? "what " : "", bad, includes ? " includes" : "");
}

static bool read_text(doctor_config *config)
{
    const char *origin = getenv("OPENSSL_CONF") != NULL ? "" : ", since OPENSSL_CONF is not set";

    if (access(config->path, R_OK) != 0) {
        finding_fault("config", "cannot read '%s': %s", config->path, strerror(errno));
        finding_remedy(
            "set OPENSSL_CONF to the absolute path of a config, such as the module's tls.cnf");
        return false;
    }
    if (!input_read_config(&config->text, config->path)) {
        finding_fault("config", "cannot read '%s' as a config", config->path);
        return false;
    }
    if (!config_parse(&config->sections, (const char *)config->text.data, config->text.size)) {
        finding_fault("config", "%s does not parse: %s", config->path, report_openssl_reason());
        name_bad_line((const char *)config->text.data, config->text.size);
        return false;
    }
    finding_ok("config", "%s%s", config->path, origin);
    return true;
}

static void report_missing_link(const doctor_config *whole, const char *section, const char *key)
{
    const config_sections *config = &whole->sections;
    const bool top = strcmp(section, CONFIG_TOP_SECTION) == 0;

    if (top)
        finding_fault("config", "it does not load the module: no '%s' precedes its sections", key);
    else
        finding_fault("config", "it does not load the module: [%s] has no '%s'", section, key);
    doctor_advise_enable(whole);
    if (config_entry(config, section, 0) == NULL)
        return;
    finding_remedy("or, if one of these keys is meant to be '%s', correct it:", key);
    for (int i = 0; config_entry(config, section, i) != NULL; i++)
        finding_list(config_entry(config, section, i)->name);
}

/* `next` is what `key` names in `section`. */
static bool check_link(const doctor_config *whole, const char *section, const char *key,
                       const char *next)
{
    const config_sections *config = &whole->sections;

    if (next == NULL) {
        report_missing_link(whole, section, key);
    } else if (!config_has_section(config, next)) {
        finding_fault("config", "'%s' names the section [%s], which does not exist", key, next);
        finding_remedy("add the section, or correct its name");
    }
    return config_has_section(config, next);
}

static void check_links(const doctor_config *whole)
{
    const config_sections *config = &whole->sections;

    if (check_link(whole, CONFIG_TOP_SECTION, "openssl_conf", config->init) &&
        check_link(whole, config->init, "providers", config->providers) &&
        check_link(whole, config->providers, config->module_name, config->module) &&
        !config_activates(config, config->module)) {
        /* Older releases take any value as yes; it is a fault there too, waiting for an upgrade. */
        finding_fault("config", "[%s] does not say to activate the module", config->module);
        finding_remedy("in [%s], set activate = 1", config->module);
    }
}

void doctor_read_config(doctor_config *config)
{
    config->path = CONF_get1_default_config_file();
    if (config->path == NULL || !read_text(config))
        return;
    doctor_try_enable(config);
    check_links(config);
    trial_run(&config->trial, &config->sections, TRIAL_NAMED_GROUPS);
    doctor_try_base(config);
}

/* `words` has a space between each two. */
static bool has_word(const char *words, const char *word)
{
    for (size_t length; *words != '\0'; words += length + strspn(words + length, " ")) {
        length = strcspn(words, " ");
        if (strlen(word) == length && strncmp(words, word, length) == 0)
            return true;
    }
    return false;
}

static void list_words(const char *words)
{
    for (size_t length; *words != '\0'; words += length + strspn(words + length, " ")) {
        char word[KEY_CAPACITY];

        length = strcspn(words, " ");
        snprintf(word, sizeof(word), "%.*s", (int)length, words);
        finding_list(word);
    }
}

static void check_key(const char *section, const char *key)
{
    if (!has_word(OPENSSL_KEYS, config_plain_key(key)) &&
        !has_word(module_text("config-keys"), key))
        finding_fault("config", "[%s] sets '%s', which nothing reads", section, key);
}

/* "oid = SECTION" gives the keys of that section the prefix "oid.". */
static void check_keys(const config_sections *config, const char *section, const char *prefix,
                       int depth)
{
    const CONF_VALUE *entry;

    for (int i = 0; (entry = config_entry(config, section, i)) != NULL; i++) {
        const bool nests = depth < MAX_NESTING && config_has_section(config, entry->value);
        char key[KEY_CAPACITY];

        BIO_snprintf(key, sizeof(key), "%s%s%s", prefix, entry->name, nests ? "." : "");
        if (nests)
            check_keys(config, entry->value, key, depth + 1);
        else
            check_key(section, key);
    }
}

void doctor_check_module_keys(const config_sections *config)
{
    const size_t faults = finding_fault_count();

    check_keys(config, config->module, "", 0);
    if (finding_fault_count() == faults)
        return;
    finding_remedy("correct it or remove it; the valid keys are:");
    list_words(OPENSSL_KEYS);
    list_words(module_text("config-keys"));
}

void doctor_check_random(const config_sections *config)
{
    const char *section = config_init_value(config, "random");

    if (section == NULL)
        return;
    finding_note("random",
                 "[%s] sets OpenSSL's random generators, and does not reach the module's, which "
                 "make HQC's keys and secrets",
                 section);
    finding_remedy("if a policy requires those settings of every key, HQC does not meet it");
}

void doctor_free_config(doctor_config *config)
{
    config_free(&config->sections);
    config_free(&config->plan.config);
    OPENSSL_free(config->rest);
    input_free(&config->text);
    OPENSSL_free(config->path);
}
