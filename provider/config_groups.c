/*
 * The keys that decide which algorithms there are: `revisions`, and group.1 to group.8, each of
 * which makes a row of algorithms.h from
 *
 *     NAME, CODE POINT, PART[, PART[, PART]]
 *
 * OpenSSL keeps a provider's lists of algorithms, so these keys are fixed at the load.
 */
#include <stdio.h>
#include <string.h>

#include <openssl/params.h>

#include "base/compiler.h"
#include "config.h"
#include "config_setting.h"
#include "host/memory.h"
#include "kem/hybrid_component.h"

#define SPACES " \t"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

/* Follows one of oqs-provider's group names, to make an algorithm name of it. */
#define ALGORITHM_SUFFIX "-defined"

enum {
    MAX_VALUE_LENGTH = 255,
    MAX_FIELDS = 2 + MAX_PARTS,
};

#define KEY_OF_GROUP(id, key) key,
const char *const config_fixed_keys[FIXED_KEY_COUNT] = {FOR_EACH_DEFINED_GROUP(KEY_OF_GROUP)
                                                        /* and last */ "revisions"};

/* A value, cut at its commas, with no spaces around the fields. */
typedef struct {
    char text[MAX_VALUE_LENGTH + 1];
    const char *fields[MAX_FIELDS];
    size_t count; /* which may be more than were kept */
} field_list;

static bool split_fields(const provider_ctx *provider, const setting *given, field_list *list)
{
    list->count = 0;
    if (snprintf(list->text, sizeof list->text, "%s", given->value) > MAX_VALUE_LENGTH)
        return setting_refuse(provider, given, "is over %d characters", MAX_VALUE_LENGTH);
    for (char *field = list->text, *rest; field != NULL; field = rest, list->count++) {
        rest = strchr(field, ',');
        if (rest != NULL)
            *rest++ = '\0';
        field += strspn(field, SPACES);
        for (char *end = field + strlen(field); end > field && strchr(SPACES, end[-1]) != NULL;)
            *--end = '\0';
        if (list->count < MAX_FIELDS)
            list->fields[list->count] = field;
    }
    return true;
}

/* revisions */

static bool read_revisions(provider_ctx *provider, const setting *given)
{
    bool *wanted = provider->offers_parameter_set;
    field_list list;

    for (size_t set = 0; set < HQC_PARAMETER_SETS; set++)
        wanted[set] = given->value == NULL;
    if (given->value == NULL)
        return true;
    if (!split_fields(provider, given, &list))
        return false;
    for (size_t i = 0; i < list.count; i++) {
        bool is_known = false;

        for (size_t set = 0; i < MAX_FIELDS && set < HQC_PARAMETER_SETS; set++)
            if (strcmp(list.fields[i], hqc_parameter_sets[set].revision->name) == 0)
                is_known = wanted[set] = true;
        if (!is_known)
            return setting_refuse(provider, given, "must be 5.1, 2025, or both with a comma");
    }
    return true;
}

/* A group's parts */

static kem_part find_part(const provider_ctx *provider, const char *name)
{
    for (kem_part part = PART_NONE + 1; part < PART_COUNT; part++) {
        const component_type *type = component_type_of(part);

        /* The first algorithms are the parameter sets, in order. */
        const algorithm *alone = type == NULL ? &provider->algorithms[part - PART_HQC_128] : NULL;
        if (type != NULL ? is_same_name(name, type->name)
                         : is_same_name(name, alone->name) || is_same_name(name, alone->alias))
            return part;
    }
    return PART_NONE;
}

static bool read_parts(const provider_ctx *provider, const setting *given, const field_list *list,
                       kem_part parts[MAX_PARTS])
{
    size_t hqc_count = 0;

    for (size_t i = 0; i + 2 < list->count; i++) {
        const char *name = list->fields[i + 2];

        parts[i] = find_part(provider, name);
        if (parts[i] == PART_NONE)
            return setting_refuse(provider, given,
                                  "'%.40s' is not a part; those are HQC-128, HQC-192 and HQC-256, "
                                  "each also with -2025, X25519, X448, P-256, P-384, P-521, "
                                  "ML-KEM-512, ML-KEM-768 and ML-KEM-1024",
                                  name);
        if (component_type_of(parts[i]) != NULL)
            continue;
        hqc_count++;
        if (!provider->offers_parameter_set[parts[i] - PART_HQC_128])
            return setting_refuse(provider, given, "the key 'revisions' leaves out %s", name);
    }
    return hqc_count == 1 ||
           setting_refuse(provider, given, "exactly one part must be HQC, not %zu", hqc_count);
}

/* A group's name */

/* '#' stands for a digit, and '*' for any text. Windows has no fnmatch. */
static bool matches(const char *pattern, const char *text)
{
    if (*pattern == '*')
        return matches(pattern + 1, text) || (*text != '\0' && matches(pattern, text + 1));
    if (*pattern == '\0' || *text == '\0')
        return *pattern == *text;
    return (*pattern == '#' ? *text >= '0' && *text <= '9' : *pattern == *text) &&
           matches(pattern + 1, text + 1);
}

/*
 * The key types, groups and keywords of OpenSSL 3.0 to 4.0. One of ours under such a name would be
 * fetched in its place. Other providers may load after us, so they cannot be asked.
 */
static bool is_standard_name(const char *name)
{
    static const char *const patterns[] = {
        /* clang-format off */
        "default", "der", "gf2n", "ec", "sm2", "x25519", "x448", "ed25519", "ed448", "lms",
        "dh", "dhx", "dhkeyagreement", "dhpublicnumber", "dsa", "dsaencryption", "id-*",
        "rsa", "rsa-pss", "rsassa*", "rsaencryption",
        "hmac", "cmac", "siphash", "poly1305", "hkdf", "scrypt", "tls1-prf",
        "p-###", "b-###", "k-###", "secp###k#", "secp###r#", "sect###k#", "sect###r#", "prime###v#",
        "brainpoolp*", "ffdhe####", "curvesm2",
        "*mlkem###", "*mlkem1024", "ml-kem-###", "ml-kem-1024",
        "mldsa##", "ml-dsa-##", "slh-dsa-*",
        /* clang-format on */
    };
    char lower[GROUP_NAME_CAPACITY] = "";

    for (size_t i = 0; name[i] != '\0'; i++)
        lower[i] = lower_case(name[i]);
    for (size_t i = 0; strstr(lower, "hqc") == NULL && i < COUNT_OF(patterns); i++)
        if (matches(patterns[i], lower))
            return true;
    return false;
}

/* libssl gives other characters a meaning in a list of groups. */
static bool check_name(const provider_ctx *provider, const setting *given, const char *name)
{
    const size_t length = strlen(name);

    if (strspn(name, LETTERS) == 0 || strspn(name, LETTERS "0123456789-_") != length ||
        length >= GROUP_NAME_CAPACITY)
        return setting_refuse(provider, given,
                              "a name is a letter and then letters, digits, - or _, %d at most",
                              GROUP_NAME_CAPACITY - 1);
    if (is_standard_name(name))
        return setting_refuse(provider, given, "the name %s is OpenSSL's", name);
    for (const algorithm *alg = provider->algorithms; !algorithm_is_ephemeral(alg); alg++)
        if (is_same_name(name, alg->name))
            return setting_refuse(provider, given,
                                  "%s is the name of a KEM with key files, which keeps it", name);
    return true;
}

/* Our rows of the 2025 revision have that provider's group names. */
static bool is_oqs_name(const provider_ctx *provider, const char *name)
{
    for (size_t i = 0; i < FIRST_DEFINED_GROUP; i++) {
        const algorithm *alg = &provider->algorithms[i];

        if (is_same_name(name, alg->group) && !alg->params->revision->dk_is_seed)
            return true;
    }
    return false;
}

/* Clashes */

static bool check_distinct(const provider_ctx *provider, const setting *given,
                           const algorithm_row *row, size_t index)
{
    for (size_t i = 0; i < index; i++) {
        const algorithm *other = &provider->algorithms[FIRST_DEFINED_GROUP + i];

        if (is_same_name(row->group, other->group) || is_same_name(row->name, other->name))
            return setting_refuse(provider, given, "%s has that name", config_fixed_keys[i]);
        if (row->code_point == other->default_code_point)
            return setting_refuse(provider, given, "%s has that code point", config_fixed_keys[i]);
    }
    return true;
}

/*
 * A built-in group gives up its name or its code point, but not a code point that it has been moved
 * from. Its KEM stays, unless that has the name too.
 */
static void displace_built_in(provider_ctx *provider, const algorithm_row *row)
{
    for (size_t i = 0; i < FIRST_DEFINED_GROUP; i++) {
        algorithm *alg = &provider->algorithms[i];

        if (alg->group == NULL)
            continue;
        const bool is_moved = setting_look_up(provider, "codepoint.", alg->group).value != NULL;
        alg->is_displaced |= is_same_name(row->name, alg->name);
        alg->group_is_displaced |= alg->is_displaced || is_same_name(row->group, alg->group) ||
                                   (!is_moved && row->code_point == alg->default_code_point);
    }
}

static bool define_group(provider_ctx *provider, const setting *given, size_t index)
{
    group_names *names = &provider->defined_names[index];
    algorithm_row row = {.name = names->algorithm, .group = names->group};
    field_list list;

    if (!split_fields(provider, given, &list))
        return false;
    if (list.count < 3 || list.count > MAX_FIELDS)
        return setting_refuse(provider, given,
                              "must be a name, a code point and one to three parts, with commas "
                              "between them");
    if (!check_name(provider, given, list.fields[0]) ||
        !setting_read_code_point(provider, given, list.fields[1], &row.code_point) ||
        !read_parts(provider, given, &list, row.parts))
        return false;

    text_append(names->group, sizeof names->group, "%s", list.fields[0]);
    text_append(names->algorithm, sizeof names->algorithm, "%s%s", names->group,
                is_oqs_name(provider, names->group) ? ALGORITHM_SUFFIX : "");
    if (!check_distinct(provider, given, &row, index))
        return false;
    displace_built_in(provider, &row);
    algorithm_bind(provider, &provider->algorithms[FIRST_DEFINED_GROUP + index], &row);
    return true;
}

bool config_choose_algorithms(provider_ctx *provider)
{
    const setting revisions = setting_look_up(provider, "", config_fixed_keys[DEFINED_GROUP_COUNT]);
    bool ok = read_revisions(provider, &revisions);

    for (size_t i = 0; ok && i < FIXED_KEY_COUNT; i++) {
        const setting given = setting_look_up(provider, "", config_fixed_keys[i]);

        ok = memory_replace_text(&provider->host, &provider->fixed_values[i], given.value) &&
             (given.value == NULL || i == DEFINED_GROUP_COUNT || define_group(provider, &given, i));
    }
    return ok;
}

/* This runs for every key generated, so it asks for all the keys at once. */
bool config_check_algorithms_unchanged(const provider_ctx *provider)
{
    char *values[FIXED_KEY_COUNT] = {NULL};
    OSSL_PARAM params[FIXED_KEY_COUNT + 1] = {[FIXED_KEY_COUNT] = OSSL_PARAM_END};

    for (size_t i = 0; i < FIXED_KEY_COUNT; i++)
        params[i] = (OSSL_PARAM)OSSL_PARAM_utf8_ptr(config_fixed_keys[i], &values[i], 0);
    (void)provider->host.core_get_params(provider->host.handle, params);
    for (size_t i = 0; i < FIXED_KEY_COUNT; i++) {
        const char *loaded = provider->fixed_values[i];

        if (values[i] == NULL || (loaded != NULL && strcmp(values[i], loaded) == 0))
            continue;
        const setting late = setting_look_up(provider, "", config_fixed_keys[i]);
        return setting_refuse(
            provider, &late, "this is fixed when the provider loads, so set it in the config file");
    }
    return true;
}
