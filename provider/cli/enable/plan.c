/*
 * "hqctool enable" tries four configs before it writes one: the file without any block, then with
 * the module loaded, to learn its groups, then with the whole block, and last with a block whose
 * module does not exist.
 */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <openssl/crypto.h>

#include "base/compiler.h"
#include "enable.h"
#include "module.h"

#define DELETED_MODULE "/dev/null/" MODULE_FILE

/* The groups to add, by the most bits of security that the file may ask for. */
static const struct {
    unsigned bits;
    const char *groups[2];
} strengths[] = {
    {128, {"X25519HQC128", "X25519HQC192"}},
    {192, {"SecP384r1HQC192", "SecP521r1HQC256"}},
    {UINT_MAX, {"SecP521r1HQC256"}},
};

static config_trial trial;

bool enable_refuse(enable_plan *plan, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(plan->refusal, sizeof(plan->refusal), format, arguments);
    va_end(arguments);
    return false;
}

/* The file as it is */

/* The block would take the links that the including file sets, or lose its own to them. */
static bool check_not_included(enable_plan *plan)
{
    char system[PATH_MAX], *active = CONF_get1_default_config_file();
    const char *const configs[] = {active != NULL ? active : "", system};
    const file_id file = file_identify(plan->path, -1);
    const char *includer = NULL;
    bool is_whole = false;

    snprintf(system, sizeof(system), "%s/openssl.cnf", OPENSSL_info(OPENSSL_INFO_CONFIG_DIR));
    for (size_t i = 0; i < COUNT_OF(configs); i++) {
        const file_id config = file_identify(configs[i], -1);

        is_whole |= file_is_same(&config, &file);
        if (includer == NULL && config_includes(configs[i], plan->path))
            includer = configs[i];
    }
    const bool ok = is_whole || includer == NULL ||
                    enable_refuse(plan, "%s only includes it; enable that file instead", includer);
    OPENSSL_free(active);
    return ok;
}

static bool parse(enable_plan *plan, const char *text)
{
    const char *missing = plan->config.missing_include;
    const char *first_end = text + strcspn(text, "\r\n");

    first_end += strspn(first_end, "\r");
    if (*first_end != '\n' && *first_end != '\0')
        return enable_refuse(plan,
                             "it has lines that end in CR alone, which OpenSSL reads as one line");
    if (!config_parse(&plan->config, text, strlen(text)))
        return enable_refuse(plan, "it does not parse: %s", report_openssl_reason());
    return missing[0] == '\0' || missing[0] == '/' ||
           enable_refuse(plan,
                         "it includes '%s', which OpenSSL seeks in each program's working folder, "
                         "and is not in this one; give its absolute path",
                         missing);
}

static bool try_file(enable_plan *plan)
{
    const config_sections *config = &plan->config;

    if (!trial_run(&plan->before, config, TRIAL_PEERS))
        return enable_refuse(plan, "it is at fault already: %s", plan->before.fault);

    const CONF_VALUE *list = config_group_list(config, plan->before.rejected_list);
    if (list != NULL)
        return enable_refuse(plan, "OpenSSL rejects its own list, '%s = %s' in [%s]", list->name,
                             list->value, config->tls);
    plan->is_comparable = true;
    if (!trial_allows_tls13(&plan->before))
        return enable_refuse(plan,
                             "it turns TLS 1.3 off, by MaxProtocol or Protocol, and HQC needs it");

    list = plan->own_list = enable_find_own_list(config);
    return list == NULL || enable_is_variable_name(list->name) ||
           enable_refuse(plan,
                         "its list of groups is '%s' in [%s], and no line can refer to a key with "
                         "a dot; call it 'Groups'",
                         list->name, config->tls);
}

/* Early 3.0 and 3.1 releases drop the rest of the TLS section, were the module ever missing. */
static bool survives_rejected_list(void)
{
    static const char text[] = "openssl_conf = init\n"
                               "init::ssl_conf = ssl\n"
                               "ssl::system_default = tls\n"
                               "tls::Groups = _\n"
                               "tls::MinProtocol = TLSv1.3\n";
    config_sections config;
    const bool survives = config_parse(&config, text, strlen(text)) &&
                          trial_run(&trial, &config, TRIAL_LIMITS) &&
                          trial.min_version == TLS1_3_VERSION;

    config_free(&config);
    return survives;
}

static void choose_place(enable_plan *plan)
{
    plan->is_first = plan->own_list == NULL &&
                     (!enable_is_own_name(plan->config.tls) || survives_rejected_list());
}

/* The groups */

static bool add_group(enable_plan *plan, const char *name)
{
    const tls_group *group = tls_group_by_name(&trial.ours, name);
    char names[TLS_MAX_GROUPS * TLS_GROUP_NAME_CAPACITY] = "";

    if (group == NULL) {
        for (size_t i = 0; i < trial.ours.count; i++) {
            OPENSSL_strlcat(names, " ", sizeof(names));
            OPENSSL_strlcat(names, trial.ours.items[i].name, sizeof(names));
        }
        return enable_refuse(plan, "under it the module has no group '%s'; it has%s", name, names);
    }
    if (plan->group_count == 0 || plan->groups[0].code_point != group->code_point)
        plan->groups[plan->group_count++] = *group;
    return true;
}

/* In an old block's list, -prefer put one of ours first, and -group chose the first of ours. */
static void read_old_options(enable_plan *plan)
{
    const char *list = plan->old_list + (plan->old_list[0] == '=');
    char name[TLS_GROUP_NAME_CAPACITY];

    for (bool is_first = true; config_next_group(&list, name, sizeof(name)); is_first = false) {
        if (tls_group_by_name(&trial.ours, name) == NULL)
            continue;
        plan->prefer = is_first;
        if (strcmp(name, strengths[0].groups[0]) != 0)
            OPENSSL_strlcpy(plan->wanted_group, name, sizeof(plan->wanted_group));
        return;
    }
}

static bool choose_groups(enable_plan *plan)
{
    size_t row = 0;

    if (plan->old_list != NULL)
        read_old_options(plan);
    while (strengths[row].bits < enable_least_strength(&plan->before))
        row++;

    const char *const *groups = strengths[row].groups;
    return (plan->wanted_group[0] == '\0' || add_group(plan, plan->wanted_group)) &&
           add_group(plan, groups[0]) && (groups[1] == NULL || add_group(plan, groups[1]));
}

/* The file with a block */

/* Tries `rest` with a block for the plan. The text goes to `*text`, in place of the one there. */
static bool try_block(char **text, enable_plan *plan, const char *rest, const char *module)
{
    char *body = enable_write_settings(plan, module);
    config_sections config;

    OPENSSL_free(*text);
    *text = body != NULL ? block_add(rest, body) : NULL;
    OPENSSL_free(body);
    if (*text == NULL || !config_parse(&config, *text, strlen(*text)))
        return enable_refuse(plan, "cannot add a block: %s", report_openssl_reason());
    trial_run(&trial, &config, plan->group_count > 0 ? TRIAL_PEERS : TRIAL_PROVIDERS);
    config_free(&config);
    return true;
}

static bool check_module_loads(enable_plan *plan, const char *module)
{
    if (trial.fault[0] != '\0')
        return enable_refuse(plan, "with HQC on, %s", trial.fault);
    if (!trial.has_module && module == NULL)
        return enable_refuse(
            plan, "it names the module already, in [%s], but that does not load%s%s",
            plan->config.module, trial.complaint[0] != '\0' ? ": " : "", trial.complaint);
    if (!trial.has_module)
        return enable_refuse(plan, "%s does not load under it%s%s", module,
                             trial.complaint[0] != '\0' ? ": " : "", trial.complaint);
    return trial.shows_module ||
           enable_refuse(plan,
                         "its default_properties or fips_mode rule out the module's algorithms");
}

/* Sets `*module` to the path for the block, or to NULL if the file names a module itself. */
static bool choose_module(const char **module, enable_plan *plan)
{
    char named[PATH_MAX];

    if (plan->config.module != NULL && !plan->config.is_module_from_block) {
        *module = NULL;
        config_module_path(named, &plan->config);
        return plan->before.has_module || enable_check_access(plan, named);
    }
    *module = module_own_path();
    return *module != NULL ? enable_check_access(plan, *module)
                           : enable_refuse(plan, MODULE_MISSING, module_search_folder());
}

static bool check(enable_plan *plan, const char *when, const char *broken_rule)
{
    return broken_rule == NULL || enable_refuse(plan, "%s, %s", when, broken_rule);
}

/* What becomes of a module that the file loads anyway is not the block's doing. */
static bool check_without_module(enable_plan *plan, const char *rest, const char *module)
{
    char *text = NULL;
    const bool ok = module == NULL || plan->before.has_module ||
                    (try_block(&text, plan, rest, DELETED_MODULE) &&
                     check(plan, "if the module were then deleted",
                           enable_find_harm_without_module(plan, &trial)));

    OPENSSL_free(text);
    return ok;
}

char *enable_compose(enable_plan *plan, const char *rest)
{
    const char *module;
    char *text = NULL;

    if (!check_not_included(plan) || !parse(plan, rest) || !try_file(plan) ||
        !choose_module(&module, plan))
        return NULL;
    choose_place(plan);
    if (try_block(&text, plan, rest, module) && check_module_loads(plan, module) &&
        choose_groups(plan) && try_block(&text, plan, rest, module) &&
        check(plan, "with HQC on", enable_find_harm(plan, &trial)) &&
        check(plan, "with HQC on", enable_find_shortfall(plan, &trial))) {
        plan->takes_share = enable_takes_share(&plan->before, &trial);
        if (check_without_module(plan, rest, module))
            return text;
    }
    OPENSSL_free(text);
    return NULL;
}
