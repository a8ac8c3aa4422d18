/*
 * What a config loses: ML-KEM, a group that OpenSSL has by default, or a policy that it includes.
 * A list of groups replaces the one before it, and a link replaces the section that it led to, so
 * each loss is one line away, and silent. Groups that the machine's own policy left out, before
 * HQC came, are no loss.
 */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "doctor.h"

#define BASE_NAME "the policy that it includes"

/* Includes */

typedef bool (*include_visitor)(const config_sections *included, void *argument);

static bool visit_text(const char *text, size_t size, include_visitor visit, void *argument)
{
    config_sections included;
    const bool is_done = config_parse(&included, text, size) && visit(&included, argument);

    config_free(&included);
    return is_done;
}

/*
 * Shows `visit` what each ".include" line gave, until it returns true. An included file may be a
 * whole config, or fill a section that earlier lines link to, so it is read both ways.
 */
static void visit_includes(const char *text, include_visitor visit, void *argument)
{
    for (const char *line = text, *end; *line != '\0'; line = end) {
        end = line + strcspn(line, "\n");
        end += *end == '\n';
        if (strncmp(line + strspn(line, " \t\xEF\xBB\xBF"), ".include", strlen(".include")) == 0 &&
            (visit_text(text, (size_t)(end - text), visit, argument) ||
             visit_text(line, (size_t)(end - line), visit, argument)))
            return;
    }
}

static bool has_tls_key(const config_sections *config, const char *key)
{
    const CONF_VALUE *entry;

    for (int i = 0; (entry = config_entry(config, config->tls, i)) != NULL; i++)
        if (strcasecmp(config_plain_key(entry->name), config_plain_key(key)) == 0 ||
            (config_is_group_key(entry->name) && config_is_group_key(key)))
            return true;
    return false;
}

static void report_lost_setting(const char *section, const CONF_VALUE *entry)
{
    finding_fault("policy", "it includes '%s = %s', in [%s], but that does not apply", entry->name,
                  entry->value, section);
}

static bool check_included_settings(const config_sections *included, void *argument)
{
    const config_sections *whole = argument;
    const size_t faults = finding_fault_count();
    const CONF_VALUE *entry;

    for (int i = 0; (entry = config_entry(included, included->providers, i)) != NULL; i++)
        if (enable_is_own_name(entry->value) && config_activates(included, entry->value) &&
            !config_activates(whole, config_value(whole, whole->providers, entry->name)))
            report_lost_setting(included->providers, entry);
    for (int i = 0; (entry = config_entry(included, included->algorithms, i)) != NULL; i++) {
        const char *value = config_value(whole, whole->algorithms, entry->name);
        if (value == NULL || strcmp(value, entry->value) != 0)
            report_lost_setting(included->algorithms, entry);
    }
    for (int i = 0; (entry = config_entry(included, included->tls, i)) != NULL; i++)
        if (!has_tls_key(whole, entry->name) &&
            (!config_is_group_key(entry->name) || enable_is_own_list(included, entry)))
            report_lost_setting(included->tls, entry);

    if (finding_fault_count() == faults)
        return false;
    finding_remedy("add to the included sections, rather than link to new ones");
    return true;
}

/* The base */

static bool try_as_base(const config_sections *base, void *argument)
{
    doctor_config *config = argument;

    if (!config_has_section(base, base->tls) || !trial_run(&config->base, base, TRIAL_PEERS))
        return false;
    /* A list that names HQC is no policy from before it. */
    for (size_t i = 0; i < config->base.group_count; i++)
        if (config->base.groups[i].is_ours && config->base.groups[i].works)
            return false;
    config->has_base = true;
    return true;
}

void doctor_try_base(doctor_config *config)
{
    if (config->rest != NULL)
        visit_includes(config->rest, try_as_base, config);
}

static void check_limits(const doctor_config *config)
{
    const bool is_older = config->trial.min_version < config->base.min_version;

    if (!is_older && config->trial.security_level >= config->base.security_level)
        return;
    finding_fault("policy", "it allows %s than " BASE_NAME,
                  is_older ? "older protocols" : "a lower security level");
    if (has_tls_key(&config->sections, is_older ? "MinProtocol" : "CipherString"))
        finding_remedy("in [%s], remove the later %s", config->sections.tls,
                       is_older ? "MinProtocol" : "CipherString");
}

/* Groups */

typedef enum {
    KEPT,
    LOST,
    LOST_FFDHE, /* which next to no peer needs in TLS 1.3 */
    LEFT_OUT_BY_BASE,
    ADDED_TO_BASE
} group_change;

static group_change change_of(const doctor_config *config, const trial_group *group)
{
    const bool has_base = config->has_base;
    const bool had =
        has_base ? trial_group_works(&config->base, group->code_point) : group->is_default;

    if (group->works)
        return has_base && config->base.list_in_force >= 0 && !had && !group->is_ours
                   ? ADDED_TO_BASE
                   : KEPT;
    if (had)
        return trial_is_ffdhe(group->code_point) ? LOST_FFDHE : LOST;
    return group->is_default ? LEFT_OUT_BY_BASE : KEPT;
}

static bool has_change(const doctor_config *config, group_change change)
{
    for (size_t i = 0; i < config->trial.group_count; i++)
        if (change_of(config, &config->trial.groups[i]) == change)
            return true;
    return false;
}

static void list_changes(const doctor_config *config, group_change change)
{
    for (size_t i = 0; i < config->trial.group_count; i++)
        if (change_of(config, &config->trial.groups[i]) == change)
            finding_list(config->trial.groups[i].name);
}

static void advise_on_groups(const doctor_config *config)
{
    const CONF_VALUE *list = config_group_list(&config->sections, config->trial.list_in_force);

    if (list != NULL)
        finding_remedy("in [%s], correct %s", config->sections.tls, list->name);
    else
        finding_remedy("let the config's providers and default properties give these groups");
}

static void check_groups_kept(const doctor_config *config)
{
    if (has_change(config, LOST)) {
        finding_fault("policy", "it loses groups of %s, and any peer that has no other",
                      config->has_base ? BASE_NAME : "OpenSSL's defaults");
        advise_on_groups(config);
        list_changes(config, LOST);
    }
    if (has_change(config, ADDED_TO_BASE)) {
        finding_fault("policy", "it allows groups that %s rules out", BASE_NAME);
        advise_on_groups(config);
        list_changes(config, ADDED_TO_BASE);
    }
    if (has_change(config, LOST_FFDHE)) {
        finding_note("policy", "it leaves out these finite-field groups, which few peers need:");
        list_changes(config, LOST_FFDHE);
    }
    if (has_change(config, LEFT_OUT_BY_BASE)) {
        finding_note("policy", "%s leaves out these of OpenSSL's defaults:", BASE_NAME);
        list_changes(config, LEFT_OUT_BY_BASE);
    }
}

/* ML-KEM may be in a list, and yet never be chosen. */
static bool loses_ml_kem(const config_trial *trial, unsigned was, unsigned is, const char *peer)
{
    const trial_group *group = trial_group_of(trial, is);

    if (!trial_is_ml_kem(trial, was) || trial_is_ml_kem(trial, is) ||
        (group != NULL && group->is_ours))
        return false;
    finding_fault("policy", "it loses ML-KEM: a stock %s gets %s, and not %s", peer,
                  trial_group_name(trial, is), trial_group_name(trial, was));
    return true;
}

static void check_ml_kem(const doctor_config *config)
{
    const config_trial *trial = &config->trial;
    const trial_outcome was = config->has_base
                                  ? config->base.with_stock
                                  : (trial_outcome){trial->between_stock, trial->between_stock};

    if (loses_ml_kem(trial, was.as_client, trial->with_stock.as_client, "server") ||
        loses_ml_kem(trial, was.as_server, trial->with_stock.as_server, "client"))
        advise_on_groups(config);
}

static void check_tls_starts(const doctor_config *config)
{
    const config_trial *trial = &config->trial, *without_block = &config->plan.before;
    const bool is_of_block = config->block.end > 0 && config->plan.is_comparable;

    /* What only the block causes is doctor_check_block's to report. */
    if (trial->fault[0] != '\0' && !is_of_block)
        finding_fault("config", "%s", trial->fault);
    if (trial->stale_error[0] != '\0' && (!is_of_block || without_block->stale_error[0] != '\0')) {
        finding_fault("config",
                      "every TLS program starts with a stale error on OpenSSL's queue, "
                      "which can end its other connections: %s",
                      trial->stale_error);
        finding_remedy("mend any fault above; else correct the line of [%s] that OpenSSL rejects",
                       config->sections.tls);
    }
}

void doctor_check_policy(const doctor_config *config)
{
    config_sections whole = config->sections;

    if (whole.missing_include[0] != '\0') {
        finding_fault("policy", "it includes %s, which cannot be read", whole.missing_include);
        finding_remedy("give the file's absolute path, or remove the line");
    }
    if (config->rest != NULL)
        visit_includes(config->rest, check_included_settings, &whole);
    check_tls_starts(config);

    /* A block follows the machine's own policy, so what that leaves out is no loss. */
    if (config->trial.fault[0] != '\0' || config->block.end > 0 || whole.is_module_from_block)
        return;
    if (config->has_base)
        check_limits(config);
    /* Without TLS 1.3 no group is tried, and that is a fault of its own. */
    if (trial_allows_tls13(&config->trial)) {
        check_ml_kem(config);
        check_groups_kept(config);
    }
}
