/*
 * The lines of the block. It restates nothing of the file's, so that later edits keep their effect.
 *
 * Each line is "SECTION::KEY = VALUE", which adds to a section without entering it. Of two values
 * for a key, and of two lists of groups, OpenSSL takes the later. So the block goes at the start of
 * the file, unless it must add to the file's own list. A variable falls back to the top section, so
 *
 *     default::KEY = OURS
 *     SECTION::KEY = ${KEY}
 *
 * sets a key only if nothing above has. With A and B for our groups, the list is:
 *
 *                         in reserve           preferred
 *     the file has none   STOCK(?A:?B)         ?*A:NEXT_RANK:STOCK(?B)
 *     the file has one    ${Groups}:?A:?B      ?A:NEXT_RANK:${Groups}:?B
 *
 * '?' lets a group be missing, '*' sends a key share for it, '-' removes it, and '/' starts a lower
 * rank. Releases that lack this syntax get each such word as a name from the module; see
 * operations.c. So one list serves them all, and none rejects it.
 *
 * No '*' may go with the file's list. OpenSSL rejects a fifth share, and "*${Groups}" once the list
 * starts with '*' or DEFAULT; under config_diagnostics such an edit would stop all TLS.
 */
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include <openssl/crypto.h>

#include "base/compiler.h"
#include "enable.h"
#include "module.h"

#define NAME_PUNCTUATION "_!.%&*+,/;?@^~|-" /* what OpenSSL allows in a section's name */

#define OPTIONS_LINE "# 'hqctool disable' removes it. Do not edit it. Options:"

/*
 * STOCK(GROUPS) is the defaults before 3.5, KEEP_ML_KEM, GROUPS and ADD_CLASSICAL. Before 3.5 those
 * two words do nothing. From 3.5 the first adds DEFAULT and removes every classical group, and the
 * second brings back DEFAULT's. So GROUPS rank between the two kinds. No group is named '_'.
 */
#define KEEP_ML_KEM                                                  \
    "?_/DEFAULT/?-X25519/?-P-256/?-X448/?-P-521/?-P-384/?-curveSM2:" \
    "?-ffdhe2048/?-ffdhe3072/?-ffdhe4096/?-ffdhe6144/?-ffdhe8192"
#define ADD_CLASSICAL "?_/DEFAULT"
#define NEXT_RANK "?_/?_"

/*
 * A program may carry an older OpenSSL than the system's, which rejects a curve marked with '?'. If
 * it first meets a word of 64 bytes or more, it drops the list without leaving an error.
 */
#define ONLY_FROM_3_5 "?_/?_/?_/?_/?_/?_/?_/?_/?_/?_/?_/?_/?_/?_/?_/?_/?_/?_/?_/?_/?_/?_"

/* Writing a config's syntax */

typedef struct {
    BIO *out;
    bool failed;
    bool has_left_top; /* by a section's header */
} writer;

static void put(writer *to, const char *text)
{
    to->failed |= text[0] != '\0' && BIO_puts(to->out, text) <= 0;
}

static bool is_plain(char c, const char *punctuation)
{
    return isalnum((unsigned char)c) || strchr(punctuation, c) != NULL;
}

static bool is_all_plain(const char *text, const char *punctuation)
{
    while (*text != '\0' && is_plain(*text, punctuation))
        text++;
    return *text == '\0';
}

/* Any bytes, as part of a value. Within quotes only '"' and '\' are special, but no line ends. */
static void put_value(writer *to, const char *text)
{
    const char *quote = is_all_plain(text, NAME_PUNCTUATION ":") ? "" : "\"";

    put(to, quote);
    for (; *text != '\0'; text++) {
        if (*text == '\n' || *text == '\r')
            put(to, *text == '\n' ? "\"\\n\"" : "\"\\r\"");
        else
            put(to, (char[]){'\\', *text, '\0'} + (*text != '"' && *text != '\\'));
    }
    put(to, quote);
}

/* A name with a space or the like can stand only in a header, where '\' escapes it. */
static void put_key(writer *to, const char *section, const char *key)
{
    if (is_all_plain(section, NAME_PUNCTUATION)) {
        put(to, section);
        put(to, "::");
    } else {
        put(to, "[");
        for (; *section != '\0'; section++)
            put(to, (char[]){'\\', *section, '\0'} + is_plain(*section, NAME_PUNCTUATION));
        put(to, "]\n");
        to->has_left_top = true;
    }
    put(to, key);
    put(to, " = ");
}

static void put_setting(writer *to, const char *section, const char *key, const char *value)
{
    put_key(to, section, key);
    put_value(to, value);
    put(to, "\n");
}

static void put_variable(writer *to, const char *section, const char *key)
{
    put(to, "${");
    if (section != NULL) {
        put(to, section);
        put(to, "::");
    }
    put(to, key);
    put(to, "}");
}

/* Keeps the key's value if it has one, and else gives it the top section's. */
static void put_inheritance(writer *to, const char *section, const char *key)
{
    put_key(to, section, key);
    put_variable(to, NULL, key);
    put(to, "\n");
}

static void put_unless_set(writer *to, const char *section, const char *key, const char *value)
{
    put_setting(to, CONFIG_TOP_SECTION, key, value);
    put_inheritance(to, section, key);
}

bool enable_is_variable_name(const char *name)
{
    return is_all_plain(name, "_");
}

bool enable_is_own_name(const char *name)
{
    return name != NULL && strncmp(name, CONFIG_BLOCK_PREFIX, strlen(CONFIG_BLOCK_PREFIX)) != 0;
}

/* Providers */

/* Activating any provider turns the implicit default one off, so the block activates that too. */
static void put_default_provider(writer *to, const enable_plan *plan, const char *init)
{
    const config_sections *config = &plan->config;

    put_unless_set(to, init, "providers", "hqctool_providers");
    put_setting(to, "hqctool_providers", "default", "hqctool_default");
    put_setting(to, "hqctool_default", "activate", "1");
    if (!enable_is_own_name(config->providers) || !plan->before.has_default_provider)
        return;

    const char *section = config_value(config, config->providers, "default");
    if (enable_is_own_name(section))
        put_unless_set(to, section, "activate", "1");
    else
        put_unless_set(to, config->providers, "default", "hqctool_default");
}

/*
 * The module has a link of its own, which leaves the file's list of providers alone. It comes first
 * because OpenSSL sorts all providers but the last one loaded, and their order must not change.
 */
static void put_providers(writer *to, const enable_plan *plan, const char *init, const char *module)
{
    const config_sections *config = &plan->config;

    if (module != NULL) {
        put_setting(to, init, "providers.hqc", CONFIG_BLOCK_MODULE_LIST);
        put_setting(to, CONFIG_BLOCK_MODULE_LIST, MODULE_NAME, CONFIG_BLOCK_MODULE);
        put_setting(to, CONFIG_BLOCK_MODULE, "module", module);
        put_setting(to, CONFIG_BLOCK_MODULE, "soft_load", "1");
        put_setting(to, CONFIG_BLOCK_MODULE, "activate", "1");
    } else if (!plan->before.has_module) {
        put_unless_set(to, config->module, "activate", "1");
    } else {
        return;
    }
    put_default_provider(to, plan, init);
}

/* Groups */

bool enable_is_own_list(const config_sections *config, const CONF_VALUE *list)
{
    const char *top = config_value(config, CONFIG_TOP_SECTION, "Groups");

    return enable_is_own_name(list->name) &&
           !(top != NULL && strcmp(top, list->value) == 0 && strstr(top, KEEP_ML_KEM) != NULL);
}

const CONF_VALUE *enable_find_own_list(const config_sections *config)
{
    const CONF_VALUE *list, *own = NULL;

    for (int i = 0; (list = config_group_list(config, i)) != NULL; i++)
        if (enable_is_own_list(config, list))
            own = list;
    return own;
}

/* The group's place in the file's list, from 1; or 0. Before 3.3 a list may name it only once. */
static int place_in(const CONF_VALUE *own_list, const tls_group *group)
{
    const char *list = own_list != NULL ? own_list->value : "";
    char name[TLS_GROUP_NAME_CAPACITY];

    for (int place = 1; config_next_group(&list, name, sizeof(name)); place++)
        if (strcasecmp(name, group->name) == 0 || strcasecmp(name, group->other_name) == 0)
            return place;
    return 0;
}

static void put_reserve(writer *to, const enable_plan *plan)
{
    for (size_t i = plan->prefer; i < plan->group_count; i++) {
        if (place_in(plan->own_list, &plan->groups[i]) != 0)
            continue;
        put(to, ":?");
        put_value(to, plan->groups[i].name);
    }
}

/* The top section's list, for a file that has none, now or after an edit. */
static void put_stock_list(writer *to, const enable_plan *plan, const char *key)
{
    const bool knows_marks = module_openssl_is_at_least(3, 3);
    char name[TLS_GROUP_NAME_CAPACITY];

    put_key(to, CONFIG_TOP_SECTION, key);
    if (module_openssl_is_at_least(3, 5))
        put(to, ONLY_FROM_3_5 ":");
    /* Ours has a rank to itself, or 4.0 would pass its share on when the module is missing. */
    if (plan->prefer && plan->own_list == NULL) {
        put(to, "?*");
        put_value(to, plan->groups[0].name);
        put(to, ":" NEXT_RANK ":");
    }
    /* With '?', the list survives a change to providers that lack a curve, as FIPS's does. */
    for (const char *list = TLS_GROUPS_BEFORE_3_5; config_next_group(&list, name, sizeof(name));) {
        put(to, knows_marks ? "?" : "");
        put(to, name);
        put(to, ":");
    }
    put(to, KEEP_ML_KEM);
    if (plan->own_list == NULL || knows_marks) /* else put_following_list would name them twice */
        put_reserve(to, plan);
    put(to, ":" ADD_CLASSICAL "\n");
}

enum {
    MAX_LIST_KEYS = 8
};

/* The keys of the file's lists in order, and then the usual ones that it may gain. */
static size_t find_list_keys(const char *keys[MAX_LIST_KEYS], const enable_plan *plan)
{
    static const char *const usual[] = {"Groups", "Curves"};
    const CONF_VALUE *list;
    size_t count = 0;

    if (!enable_is_variable_name(plan->config.tls)) {
        keys[0] = plan->own_list != NULL ? plan->own_list->name : usual[0];
        return 1;
    }
    for (int i = 0; (list = config_group_list(&plan->config, i)) != NULL; i++)
        if (enable_is_variable_name(list->name) && count + COUNT_OF(usual) < MAX_LIST_KEYS)
            keys[count++] = list->name;
    for (size_t u = 0; u < COUNT_OF(usual); u++) {
        size_t i = 0;

        while (i < count && strcmp(keys[i], usual[u]) != 0)
            i++;
        if (i == count)
            keys[count++] = usual[u];
    }
    return count;
}

/*
 * For a block at the end. Each key falls back to the one before it, so the last that the file has
 * decides. Ours are added only to the list that is in force now, whose strength they match.
 */
static void put_following_list(writer *to, const enable_plan *plan)
{
    const char *keys[MAX_LIST_KEYS], *tls = plan->config.tls;
    const size_t count = find_list_keys(keys, plan);

    put_stock_list(to, plan, keys[0]);
    for (size_t i = 0; i < count; i++) {
        const bool is_last = i + 1 == count;
        const bool gains = plan->own_list != NULL && keys[i] == plan->own_list->name;

        put_key(to, is_last ? tls : CONFIG_TOP_SECTION, is_last ? "hqctool.Groups" : keys[i + 1]);
        if (gains && plan->prefer && place_in(plan->own_list, &plan->groups[0]) != 1) {
            put(to, "?");
            put_value(to, plan->groups[0].name);
            put(to, ":" NEXT_RANK ":");
        }
        put_variable(to, is_last ? NULL : tls, keys[i]);
        if (gains)
            put_reserve(to, plan);
        put(to, "\n");
    }
}

static void put_groups(writer *to, const enable_plan *plan, const char *init)
{
    const config_sections *config = &plan->config;

    if (!plan->is_first) {
        put_following_list(to, plan);
        return;
    }
    put_stock_list(to, plan, "Groups");
    if (enable_is_own_name(config->tls)) {
        put_inheritance(to, config->tls, "Groups");
        return;
    }
    put_inheritance(to, "hqctool_tls", "Groups");
    /*
     * Guides to hardening give the TLS section this name, so such an edit leaves HQC on. Some also
     * replace openssl_conf and so unload the module, which before 3.3 would leave an error.
     */
    if (module_openssl_is_at_least(3, 3))
        put_inheritance(to, "system_default_sect", "Groups");
    if (enable_is_own_name(config->ssl)) {
        put_unless_set(to, config->ssl, "system_default", "hqctool_tls");
    } else {
        put_setting(to, "hqctool_ssl", "system_default", "hqctool_tls");
        put_unless_set(to, init, "ssl_conf", "hqctool_ssl");
    }
}

/* The whole block */

static void put_options(writer *to, const enable_plan *plan)
{
    put(to, plan->is_first
                ? BLOCK_FIRST "\n"
                : "# This block comes last, and adds to whatever the file sets above.\n");
    put(to, OPTIONS_LINE);
    put(to, plan->prefer ? " -prefer" : "");
    if (plan->wanted_group[0] != '\0' && plan->group_count > 0) {
        put(to, " -group ");
        put(to, plan->groups[0].name);
    } else if (!plan->prefer) {
        put(to, " none");
    }
    put(to, "\n");
}

void enable_read_options(enable_plan *plan, const char *text, const config_block *block)
{
    const char *options = block_search(text, block, OPTIONS_LINE);

    if (block->is_old) {
        const char *list = block_search(text, block, "hqctool_2.Groups");
        list = list != NULL ? list : block_search(text, block, "hqctool_1.");
        plan->old_list = list + strcspn(list, "=");
    } else if (options != NULL) {
        char line[sizeof(plan->wanted_group)];

        options += strlen(OPTIONS_LINE);
        snprintf(line, sizeof(line), "%.*s", (int)strcspn(options, "\r\n"), options);
        plan->prefer = strstr(line, " -prefer") != NULL;
        if ((options = strstr(line, " -group ")) != NULL) {
            options += strlen(" -group ");
            config_next_group(&options, plan->wanted_group, sizeof(plan->wanted_group));
        }
    }
}

char *enable_write_settings(const enable_plan *plan, const char *module)
{
    const char *init = plan->config.init;
    writer to = {.out = BIO_new(BIO_s_mem())};

    put_options(&to, plan);
    /* The top section has nothing to fall back to, so only this block's place lets the file win. */
    if (!enable_is_own_name(init)) {
        init = "hqctool_init";
        put_setting(&to, CONFIG_TOP_SECTION, "openssl_conf", init);
    }
    put_providers(&to, plan, init, module);
    if (plan->group_count > 0)
        put_groups(&to, plan, init);
    if (to.has_left_top && plan->is_first)
        put(&to, "[" CONFIG_TOP_SECTION "]\n");

    char *body = block_take_text(to.out);
    if (!to.failed)
        return body;
    OPENSSL_free(body);
    return NULL;
}
