#include "config.h"

#include <stdio.h>
#include <string.h>

#include "base/compiler.h"
#include "config_setting.h"

static setting format_setting(const provider_ctx *provider)
{
    return setting_look_up(provider, "", "output_format");
}

static setting oid_setting(const algorithm *alg)
{
    return setting_look_up(alg->provider, "oid.", alg->name);
}

static setting code_point_setting(const algorithm *alg)
{
    return setting_look_up(alg->provider, "codepoint.", alg->group);
}

bool config_output_format(const provider_ctx *provider, private_format *format)
{
    static const char *const names[] = {
        [FORMAT_SEED_ONLY] = "seed-only",
        [FORMAT_BARE_OCTETS] = "bare-octets",
        [FORMAT_OQS_KEYPAIR] = "oqskeypair",
    };
    const setting given = format_setting(provider);

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(given.value != NULL ? given.value : names[FORMAT_SEED_ONLY], names[i]) == 0) {
            *format = (private_format)i;
            return true;
        }
    }
    return setting_refuse(provider, &given, "must be seed-only, bare-octets or oqskeypair");
}

static bool apply_oid(const provider_ctx *provider, algorithm *alg)
{
    const setting oid = oid_setting(alg);

    if (oid.value == NULL || strcmp(oid.value, alg->own_oid) == 0)
        return true;
    if (strlen(oid.value) >= sizeof alg->oid)
        return setting_refuse(provider, &oid,
                              "OpenSSL cannot read keys under an OID of over 49 characters");
    if (oid_encode(oid.value, strlen(oid.value)).size == 0)
        return setting_refuse(provider, &oid, "must be an OID in dotted decimal, such as 1.2.3.4");
    (void)snprintf(alg->oid, sizeof alg->oid, "%s", oid.value);
    return true;
}

/* Runs once all OIDs are applied. */
static bool check_oid_distinct(const provider_ctx *provider, const algorithm *alg)
{
    const setting oid = oid_setting(alg);
    char name[OID_TEXT_CAPACITY];

    for (size_t i = 0; oid.value != NULL && i < STORABLE_COUNT; i++) {
        const algorithm *other = &provider->algorithms[i];

        if (other != alg && algorithm_reads_oid(other, alg->oid))
            return setting_refuse(provider, &oid, "already the OID of %s", other->name);
    }
    if (strcmp(alg->oid, alg->own_oid) == 0 || !oid_is_known(alg->host, alg->oid))
        return true;
    const encoded_oid taken = oid_encode(alg->oid, strlen(alg->oid));
    return setting_refuse(provider, &oid, "already the OID of %s",
                          oid_find_name(alg->host, &taken, name) ? name
                                                                 : "something that OpenSSL knows");
}

bool config_check_oid_unchanged(const algorithm *alg)
{
    const setting oid = oid_setting(alg);

    return oid.value == NULL || strcmp(oid.value, alg->oid) == 0 ||
           setting_refuse(alg->provider, &oid,
                          "an OID is fixed when the provider loads, so set it in the config file");
}

/* A defined group has its code point in its definition, and a second one is refused. */
static bool read_code_point(const algorithm *alg, unsigned *code_point)
{
    const provider_ctx *provider = alg->provider;
    const setting point = code_point_setting(alg);
    const ptrdiff_t definition = alg - provider->algorithms - FIRST_DEFINED_GROUP;

    *code_point = alg->default_code_point;
    if (point.value == NULL)
        return true;
    if (!setting_read_code_point(provider, &point, point.value, code_point))
        return false;
    return definition < 0 || *code_point == alg->default_code_point ||
           setting_refuse(provider, &point, "%s gives this group another code point",
                          config_fixed_keys[definition]);
}

/* Clashes are sought once all are read, so that two groups may swap their code points. */
bool config_code_points(const provider_ctx *provider, unsigned code_points[ALGORITHM_COUNT])
{
    const algorithm *algorithms = provider->algorithms;

    for (size_t i = 0; i < ALGORITHM_COUNT; i++) {
        code_points[i] = 0;
        if (algorithm_is_group(&algorithms[i]) && !read_code_point(&algorithms[i], &code_points[i]))
            return false;
    }
    for (size_t i = 0; i < FIRST_DEFINED_GROUP; i++) {
        if (code_points[i] == 0)
            continue;
        const setting point = code_point_setting(&algorithms[i]);
        for (size_t j = 0; point.value != NULL && j < ALGORITHM_COUNT; j++)
            if (j != i && code_points[j] == code_points[i])
                return setting_refuse(provider, &point, "already the code point of %s",
                                      algorithms[j].group);
    }
    return true;
}

static void list_key(provider_ctx *provider, setting known)
{
    text_append(provider->config_keys, sizeof provider->config_keys, "%s%s",
                provider->config_keys[0] != '\0' ? " " : "", known.key);
}

/* A provider cannot see keys that it does not ask for, so it lists those for tools that can. */
static void list_keys(provider_ctx *provider)
{
    list_key(provider, format_setting(provider));
    for (size_t i = 0; i < STORABLE_COUNT; i++)
        list_key(provider, oid_setting(&provider->algorithms[i]));
    for (size_t i = 0; i < FIRST_DEFINED_GROUP; i++)
        if (provider->algorithms[i].group != NULL)
            list_key(provider, code_point_setting(&provider->algorithms[i]));
    for (size_t i = 0; i < FIXED_KEY_COUNT; i++)
        list_key(provider, setting_look_up(provider, "", config_fixed_keys[i]));
}

bool config_load(provider_ctx *provider)
{
    private_format format;
    unsigned code_points[ALGORITHM_COUNT];
    bool ok = config_output_format(provider, &format) && config_choose_algorithms(provider);

    list_keys(provider);
    for (size_t i = 0; ok && i < STORABLE_COUNT; i++)
        ok = apply_oid(provider, &provider->algorithms[i]);
    for (size_t i = 0; ok && i < STORABLE_COUNT; i++)
        ok = check_oid_distinct(provider, &provider->algorithms[i]);
    return ok && config_code_points(provider, code_points);
}
