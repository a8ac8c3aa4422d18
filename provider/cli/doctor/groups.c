/* Whether our TLS groups work, whether OpenSSL accepts the config's lists, and what is on. */
#include <stdio.h>
#include <string.h>

#include <openssl/err.h>
#include <openssl/ssl.h>

#include "doctor.h"
#include "module.h"

enum {
    LAST_LEVEL_FOR_ALL_GROUPS = 3 /* of OpenSSL's security levels: it asks for 128 bits */
};

static size_t count_ours(const config_trial *trial, bool working)
{
    size_t count = 0;

    for (size_t i = 0; i < trial->group_count; i++)
        count += trial->groups[i].is_ours && trial->groups[i].works_if_named == working;
    return count;
}

static void list_ours(const config_trial *trial, bool working)
{
    for (size_t i = 0; i < trial->group_count; i++)
        if (trial->groups[i].is_ours && trial->groups[i].works_if_named == working)
            finding_list(trial->groups[i].name);
}

static void check_handshakes(const config_trial *trial)
{
    const size_t working = count_ours(trial, true);

    if (working > 0) {
        finding_ok("groups", "a TLS 1.3 handshake works over each of these %zu:", working);
        list_ours(trial, true);
    }
    if (count_ours(trial, false) == 0)
        return;
    if (working > 0 && trial->security_level > LAST_LEVEL_FOR_ALL_GROUPS) {
        finding_note("groups", "security level %d rules out these:", trial->security_level);
    } else {
        finding_fault("groups", "some give no handshake, even in a program that names them");
        finding_remedy("%s; the groups are:",
                       trial_allows_tls13(trial)
                           ? "mend any fault above, and let a provider give their curves"
                           : "allow TLS 1.3, which MaxProtocol or Protocol turns off");
    }
    list_ours(trial, false);
}

static bool openssl_accepts(const char *list, size_t length)
{
    char *start = OPENSSL_strndup(list, length);
    SSL_CTX *context = start != NULL ? SSL_CTX_new(TLS_client_method()) : NULL;
    const bool accepted = context != NULL && SSL_CTX_set1_groups_list(context, start) == 1;

    SSL_CTX_free(context);
    OPENSSL_free(start);
    ERR_clear_error();
    return accepted;
}

/*
 * The syntax of a list differs between releases, so this OpenSSL is the judge. It does not always
 * say what is wrong, but the fault must follow the longest start of the list that it accepts.
 */
static void explain_list(const tls_groups *ours, const char *section, const char *list)
{
    size_t fault = strlen(list);
    char name[2 * TLS_GROUP_NAME_CAPACITY];

    while (fault > 0 && !(list[fault - 1] == ':' && openssl_accepts(list, fault - 1)))
        fault--;
    snprintf(name, sizeof(name), "%.*s", (int)strcspn(list + fault, ":"), list + fault);
    finding_fault("groups", "[%s] lists '%s', so OpenSSL rejects the whole list", section, name);

    const tls_group *meant = tls_group_by_name(ours, name);
    if (openssl_accepts(name, strlen(name))) {
        finding_remedy("name each group once");
    } else if (meant != NULL && openssl_accepts(meant->name, strlen(meant->name))) {
        finding_remedy("write it as %s", meant->name);
    } else if (meant != NULL) {
        finding_remedy("the name is right, but the config's providers or default properties do "
                       "not give that group; mend the fault above");
    } else {
        finding_remedy("name only groups that exist here; before OpenSSL 3.5, join them with ':' "
                       "alone. Ours are:");
        for (size_t i = 0; i < ours->count; i++)
            finding_list(ours->items[i].name);
    }
}

/* A name without '?' makes the list fail when the module does. */
static bool requires_module(const tls_groups *ours, const char *list)
{
    for (size_t length; *(list += strspn(list, ":/ ")) != '\0'; list += length) {
        char name[TLS_GROUP_NAME_CAPACITY];

        length = strcspn(list, ":/ ");
        snprintf(name, sizeof(name), "%.*s", (int)length, list);
        if (tls_group_by_name(ours, name + (name[0] == '*')) != NULL)
            return true;
    }
    return false;
}

static void check_lists(const config_sections *config, const tls_groups *ours)
{
    bool is_brittle = false;
    const CONF_VALUE *list;

    /* Any one bad setting may make SSL_CTX_new fail, which would hide which list is bad. */
    config_drop_tls_settings();
    for (int i = 0; (list = config_group_list(config, i)) != NULL; i++) {
        if (!enable_is_own_list(config, list))
            continue;
        if (!openssl_accepts(list->value, strlen(list->value)))
            explain_list(ours, config->tls, list->value);
        is_brittle |= requires_module(ours, list->value);
    }
    if (is_brittle && config_is_strict(config) && module_openssl_is_at_least(3, 4)) {
        finding_note("groups", "if the module fails to load, config_diagnostics will stop all TLS");
        finding_remedy("put '?' before our groups in [%s]", config->tls);
    }
}

static void check_tls_keys(const config_sections *config)
{
    SSL_CONF_CTX *known = SSL_CONF_CTX_new();
    const CONF_VALUE *entry;

    if (known == NULL) {
        finding_fault("config", "cannot check its TLS settings: %s", report_openssl_reason());
        return;
    }
    SSL_CONF_CTX_set_flags(known, SSL_CONF_FLAG_FILE | SSL_CONF_FLAG_CLIENT | SSL_CONF_FLAG_SERVER |
                                      SSL_CONF_FLAG_CERTIFICATE);
    for (int i = 0; (entry = config_entry(config, config->tls, i)) != NULL; i++) {
        if (SSL_CONF_cmd_value_type(known, config_plain_key(entry->name)) != SSL_CONF_TYPE_UNKNOWN)
            continue;
        finding_fault("config", "[%s] sets '%s', which nothing reads", config->tls, entry->name);
        finding_remedy("correct it or remove it; 'Groups' sets the groups, and SSL_CONF_cmd(3) "
                       "lists the other keys");
    }
    SSL_CONF_CTX_free(known);
}

static void describe_defaults(const doctor_config *config)
{
    const config_trial *trial = &config->trial;
    const trial_group *mutual = trial_group_of(trial, trial->with_itself);
    size_t count = 0;

    for (size_t i = 0; i < trial->list_size; i++) {
        const trial_group *group = trial_group_of(trial, trial->list[i]);

        if (group == NULL || !group->is_ours || !group->works)
            continue;
        if (count++ == 0)
            finding_ok("defaults", "%s, and on in programs that choose no groups themselves:",
                       mutual != NULL && mutual->is_ours ? "preferred" : "in reserve");
        finding_list(group->name);
    }
    if (count == 0 && config->block.state == BLOCK_ABSENT) {
        finding_note("defaults", "no HQC group is on unless a program names it");
        doctor_advise_enable(config);
    }
    if (mutual != NULL)
        finding_ok("peers", "%s with this config, %s with a stock server, %s with a stock client",
                   mutual->name, trial_group_name(trial, trial->with_stock.as_client),
                   trial_group_name(trial, trial->with_stock.as_server));
}

void doctor_check_groups(const doctor_config *config)
{
    const config_trial *trial = &config->trial;
    const bool has_run = trial->has_module && trial->fault[0] == '\0';
    tls_groups ours;

    tls_list_groups(&ours);
    if (has_run)
        check_handshakes(trial);
    check_tls_keys(&config->sections);
    check_lists(&config->sections, &ours);
    if (has_run)
        describe_defaults(config);
}
