#include "module.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/ssl.h>

#include "report.h"
#include "system/process.h"

static OSSL_PROVIDER *loaded_module, *loaded_default;

const OSSL_PROVIDER *module_active(void)
{
    /* A config may load the module under any name, so ask for its algorithm. */
    ERR_set_mark();
    EVP_KEM *kem = EVP_KEM_fetch(NULL, "HQC-128", MODULE_ANY_QUERY);
    const OSSL_PROVIDER *module = kem != NULL ? EVP_KEM_get0_provider(kem) : NULL;
    EVP_KEM_free(kem);
    ERR_pop_to_mark();
    return module;
}

const char *module_search_folder(void)
{
    const char *folder = getenv("OPENSSL_MODULES");
    return folder != NULL ? folder : OPENSSL_info(OPENSSL_INFO_MODULES_DIR);
}

static bool found_in(char path[PATH_MAX], const char *folder, const char *below)
{
    char candidate[PATH_MAX];
    return snprintf(candidate, sizeof(candidate), "%s/%s/" MODULE_FILE, folder, below) < PATH_MAX &&
           path_resolve(path, candidate);
}

const char *module_own_path(void)
{
    static char path[PATH_MAX];
    char bin[PATH_MAX];

    if (process_own_path(bin)) {
        *strrchr(bin, '/') = '\0';
        if (found_in(path, bin, ".") || found_in(path, bin, HQCTOOL_MODULES_FROM_BIN))
            return path;
    }
    return found_in(path, module_search_folder(), ".") ? path : NULL;
}

bool module_report_missing(void)
{
    return REPORT_FAILURE(MODULE_MISSING, module_search_folder());
}

static bool load_default(void)
{
    if (loaded_default == NULL)
        loaded_default = OSSL_PROVIDER_load(NULL, "default");
    return loaded_default != NULL;
}

bool module_load_from(const char *path)
{
    if (!load_default())
        return false;
    if (loaded_module != NULL)
        OSSL_PROVIDER_unload(loaded_module);
    loaded_module = OSSL_PROVIDER_load(NULL, path);
    return loaded_module != NULL && module_active() != NULL;
}

bool module_load(void)
{
    OPENSSL_init_ssl(OPENSSL_INIT_LOAD_CONFIG, NULL);
    ERR_clear_error();
    if (module_active() != NULL)
        return load_default() ||
               REPORT_FAILURE("cannot load the default provider: %s", report_openssl_reason());

    const char *path = module_own_path();
    if (path == NULL)
        return module_report_missing();
    if (!module_load_from(path))
        return REPORT_FAILURE("cannot load %s: %s", path, report_openssl_reason());

    const char *config = getenv("OPENSSL_CONF");
    if (config != NULL && config[0] != '\0')
        report_error("warning: %s does not load the module, so none of its settings apply; "
                     "'hqctool doctor' says why",
                     config);
    return true;
}

void module_unload(void)
{
    if (loaded_module != NULL)
        OSSL_PROVIDER_unload(loaded_module);
    if (loaded_default != NULL)
        OSSL_PROVIDER_unload(loaded_default);
    loaded_module = loaded_default = NULL;
}

const char *module_text(const char *parameter)
{
    char *text = "";
    OSSL_PARAM request[] = {OSSL_PARAM_construct_utf8_ptr(parameter, &text, 0), OSSL_PARAM_END};

    OSSL_PROVIDER_get_params(module_active(), request);
    return text;
}

bool module_openssl_is_at_least(unsigned major, unsigned minor)
{
    return OPENSSL_version_major() > major ||
           (OPENSSL_version_major() == major && OPENSSL_version_minor() >= minor);
}
