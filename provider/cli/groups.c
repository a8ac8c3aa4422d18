#include "groups.h"

#include <strings.h>

#include <openssl/core_names.h>
#include <openssl/params.h>

#include "module.h"

static bool get_name(char *name, const OSSL_PARAM params[], const char *key)
{
    return OSSL_PARAM_get_utf8_string(OSSL_PARAM_locate_const(params, key), &name,
                                      GROUP_NAME_CAPACITY) == 1;
}

static int add_group(const OSSL_PARAM params[], void *list)
{
    tls_groups *groups = list;
    tls_group group;

    if (groups->count == MOST_GROUPS ||
        !get_name(group.name, params, OSSL_CAPABILITY_TLS_GROUP_NAME) ||
        !get_name(group.other_name, params, OSSL_CAPABILITY_TLS_GROUP_NAME_INTERNAL) ||
        OSSL_PARAM_get_uint(OSSL_PARAM_locate_const(params, OSSL_CAPABILITY_TLS_GROUP_ID),
                            &group.code_point) != 1)
        return 0;
    groups->items[groups->count++] = group;
    return 1;
}

void groups_list(tls_groups *groups)
{
    groups->count = 0;
    OSSL_PROVIDER_get_capabilities(module_active(), "TLS-GROUP", add_group, groups);
}

const tls_group *groups_by_name(const tls_groups *groups, const char *name)
{
    for (const tls_group *group = groups->items; group < groups->items + groups->count; group++)
        if (strcasecmp(group->name, name) == 0 || strcasecmp(group->other_name, name) == 0)
            return group;
    return NULL;
}

const tls_group *groups_by_code_point(const tls_groups *groups, unsigned code_point)
{
    for (const tls_group *group = groups->items; group < groups->items + groups->count; group++)
        if (group->code_point == code_point)
            return group;
    return NULL;
}
