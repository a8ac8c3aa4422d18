#include "doctor.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

#include "commands.h"
#include "module.h"
#include "options.h"

static void suggest_own_module(const doctor_config *config)
{
    const char *own = module_own_path();

    if (config->sections.is_module_from_block)
        doctor_advise_enable(config);
    else
        finding_remedy("in [%s], set module = %s", config->sections.module,
                       own != NULL ? own : "the absolute path of " MODULE_FILE);
}

static void explain_refusal(const doctor_config *config, const char *path)
{
    finding_fault("module", "%s does not load: %s", path, report_openssl_reason());
    if (getenv("HQC_BACKEND") != NULL)
        finding_remedy("unset HQC_BACKEND, or name a back end that this CPU runs");
    else
        suggest_own_module(config);
}

/* The config asks for the module and OpenSSL has dropped the reason, so we try again by hand. */
static void explain_absence(const doctor_config *config)
{
    char path[PATH_MAX];

    config_module_path(path, &config->sections);
    if (access(path, R_OK) != 0) {
        finding_fault("module", "cannot read %s: %s", path, strerror(errno));
        suggest_own_module(config);
    } else if (!module_load_from(path)) {
        explain_refusal(config, path);
    } else if (finding_fault_count() == 0) {
        finding_fault("module", "%s loads by itself, but not from this config", path);
        finding_remedy("correct the value in [%s] that the module names above; if it names none, "
                       "look at the entries before it",
                       config->sections.module);
    }
}

static void describe_module(const config_sections *config)
{
    char path[PATH_MAX] = MODULE_FILE;

    if (config->module != NULL)
        config_module_path(path, config);
    finding_ok("module", "%s, version %s, loaded by the config", path,
               module_text(OSSL_PROV_PARAM_VERSION));
}

/* Applications fetch with no query of their own, and need a random generator from somewhere. */
static void check_fetching(const config_sections *config)
{
    EVP_KEM *kem = EVP_KEM_fetch(NULL, "HQC-128", NULL);
    EVP_RAND *generator = EVP_RAND_fetch(NULL, "CTR-DRBG", "-fips");

    if (kem == NULL) {
        finding_fault("config", "its default properties hide the module's algorithms");
        if (config_value(config, config->algorithms, "default_properties") != NULL)
            finding_remedy(
                "in [%s], remove default_properties, or make the property optional with '?'",
                config->algorithms);
        else if (config->algorithms != NULL)
            finding_remedy("in [%s], remove fips_mode", config->algorithms);
    }
    if (generator == NULL) {
        finding_fault("config", "it does not activate the default provider, which has the random "
                                "generator and the curves");
        const char *section = config_value(config, config->providers, "default");
        if (section != NULL)
            finding_remedy("in [%s], set activate = 1", section);
        else if (config->providers != NULL)
            finding_remedy(
                "in [%s], add default = default_provider; in [default_provider], set activate = 1",
                config->providers);
    }
    EVP_KEM_free(kem);
    EVP_RAND_free(generator);
    ERR_clear_error();
}

static void examine_module(const doctor_config *config)
{
    const config_sections *sections = &config->sections;

    OPENSSL_init_ssl(OPENSSL_INIT_LOAD_CONFIG, NULL);
    ERR_clear_error();
    if (module_active() == NULL) {
        if (config_has_section(sections, sections->module))
            explain_absence(config);
        return;
    }
    describe_module(sections);
    check_fetching(sections);
}

/* A fault in the config need not hide the state of the rest. */
static bool load_any_module(void)
{
    const char *own = module_own_path();

    if (module_active() != NULL)
        return true;
    if (own == NULL || !module_load_from(own))
        return false;
    finding_note("module", "the checks below use %s, which applications do not load", own);
    return true;
}

static void examine(void)
{
    static doctor_config config;

    finding_ok("OpenSSL", "%s", OpenSSL_version(OPENSSL_VERSION));
    doctor_read_config(&config);
    examine_module(&config);
    doctor_check_random(&config.sections);
    if (load_any_module()) {
        doctor_check_module_keys(&config.sections);
        finding_ok("back end", "%s%s", module_text("backend"),
                   getenv("HQC_BACKEND") != NULL ? ", from HQC_BACKEND" : "");
        doctor_self_test();
        doctor_check_groups(&config);
    } else {
        finding_fault("self-test", "not run, since no module loads");
    }
    if (config.sections.values != NULL) {
        doctor_check_block(&config);
        doctor_check_policy(&config);
    }
    doctor_free_config(&config);
}

int command_doctor(int argc, char **argv)
{
    const char *path = NULL, *json = NULL;
    const command_option options[] = {
        {"config", "FILE", &path, "examine this file (default: OPENSSL_CONF, or the system's)"},
        {"json", NULL, &json, "print the findings as one JSON object"},
        {0},
    };
    const command_syntax usage = {
        "doctor", "[-config FILE] [-json]",
        "Checks that OpenSSL's config loads the module, that the module works, which\n"
        "TLS groups are on, and that no group or policy is lost. Says how to mend each\n"
        "fault, and fails on any.",
        options, 0};

    options_parse(&usage, argc, argv);
    if (path != NULL && setenv("OPENSSL_CONF", path, 1) != 0)
        return EXIT_FAILURE;
    findings_begin(json != NULL);
    examine();
    findings_end();
    return finding_fault_count() == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
