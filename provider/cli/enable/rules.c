/* What must hold of a config with the block, as a comparison of two trials. */
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "enable.h"

static char clause[ENABLE_TEXT_CAPACITY / 2];

static PRINTF_LIKE(1) bool broken(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(clause, sizeof(clause), format, arguments);
    va_end(arguments);
    return false;
}

unsigned enable_least_strength(const config_trial *before)
{
    const unsigned by_level = before->security_level >= 5   ? 256
                              : before->security_level == 4 ? 192
                                                            : 0;
    unsigned by_list = UINT_MAX;

    for (size_t i = 0; i < before->list_size; i++) {
        const trial_group *group = trial_group_of(before, before->list[i]);

        if (group != NULL && group->security_bits < by_list)
            by_list = group->security_bits;
    }
    return by_list != UINT_MAX && by_list > by_level ? by_list : by_level;
}

static bool keeps_settings(const config_trial *before, const config_trial *after)
{
    if (after->fault[0] != '\0')
        return broken("%s", after->fault);
    if (strcmp(before->other_providers, after->other_providers) != 0)
        return broken("the providers are '%s' and not '%s'", after->other_providers,
                      before->other_providers);
    return (before->min_version == after->min_version &&
            before->max_version == after->max_version &&
            before->security_level == after->security_level &&
            before->cipher_hash == after->cipher_hash) ||
           broken("the limits on protocols or ciphers change");
}

/* The next of the listed groups that is not ours; 0 past the last. */
static unsigned next_other_group(const config_trial *trial, size_t *index)
{
    while (*index < trial->list_size && trial_is_ours(trial, trial->list[*index]))
        ++*index;
    return *index < trial->list_size ? trial->list[(*index)++] : 0;
}

static bool keeps_list(const config_trial *before, const config_trial *after)
{
    size_t i = 0, j = 0;
    unsigned was, is;

    do {
        was = next_other_group(before, &i);
        is = next_other_group(after, &j);
    } while (was == is && was != 0);
    return was == is || broken("the list of groups has %s where the file has %s",
                               is != 0 ? trial_group_name(after, is) : "its end",
                               was != 0 ? trial_group_name(before, was) : "its end");
}

/* A list without '*' has a share for its first group alone, and so a preferred group takes that. */
static bool keeps_groups(const config_trial *before, const config_trial *after, bool is_preferred)
{
    for (const trial_group *was = before->groups; was < before->groups + before->group_count;
         was++) {
        const trial_group *is = trial_group_of(after, was->code_point);

        if (was->is_ours || !was->works)
            continue;
        if (is == NULL || !is->works)
            return broken("a peer that has only %s no longer connects", was->name);
        if (was->has_share && !is->has_share &&
            (!is_preferred || trial_is_ml_kem(before, was->code_point)))
            return broken("a client sends no key share for %s%s", was->name,
                          is_preferred ? "; put '*' before that name in the file's list" : "");
    }
    return true;
}

bool enable_takes_share(const config_trial *before, const config_trial *after)
{
    for (size_t i = 0; i < before->group_count; i++) {
        const trial_group *was = &before->groups[i], *is = trial_group_of(after, was->code_point);

        if (!was->is_ours && was->has_share && is != NULL && !is->has_share)
            return true;
    }
    return false;
}

static bool keeps_tls12(const config_trial *before, const config_trial *after)
{
    if (before->serves_tls12_client && !after->serves_tls12_client)
        return broken("a client that is limited to TLS 1.2 no longer connects");
    return !before->reaches_tls12_server || after->reaches_tls12_server ||
           broken(
               "two such machines cannot connect if the server is limited to TLS 1.2, since this "
               "OpenSSL then picks a group of TLS 1.3; upgrade it, or leave out -prefer");
}

/* With HQC preferred a server may ask for another share, and so pick another classical group. */
static bool keeps_choice(const config_trial *before, const config_trial *after, unsigned was,
                         unsigned is, bool is_preferred)
{
    const bool is_as_good = trial_group_works(before, is) &&
                            (trial_is_ml_kem(before, is) || !trial_is_ml_kem(before, was));

    return was == is || was == 0 || (is_preferred && is_as_good) ||
           broken("a peer that got %s gets %s", trial_group_name(before, was),
                  trial_group_name(after, is));
}

static bool only_adds(const config_trial *before, const config_trial *after, bool is_preferred)
{
    const trial_outcome *was = &before->with_stock, *is = &after->with_stock;

    /* A block in an included file may have HQC first, whatever this one does. */
    is_preferred |= trial_is_ours(before, before->with_itself);
    return keeps_settings(before, after) && keeps_list(before, after) &&
           keeps_groups(before, after, is_preferred) && keeps_tls12(before, after) &&
           keeps_choice(before, after, was->as_client, is->as_client, is_preferred) &&
           keeps_choice(before, after, was->as_server, is->as_server, is_preferred);
}

static bool lowers_no_policy(const config_trial *before, const config_trial *after)
{
    const unsigned least = enable_least_strength(before);

    for (const trial_group *group = after->groups; group < after->groups + after->group_count;
         group++)
        if (group->is_ours && group->works && group->security_bits < least)
            return broken("%s is on, with %u bits of security, where the file asks for %u",
                          group->name, group->security_bits, least);
    return true;
}

static bool leaves_no_error(const config_trial *before, const config_trial *after)
{
    return after->stale_error[0] == '\0' || before->stale_error[0] != '\0' ||
           broken("every TLS program starts with a stale error on OpenSSL's queue (%s)",
                  after->stale_error);
}

const char *enable_find_harm(const enable_plan *plan, const config_trial *after)
{
    const config_trial *before = &plan->before;

    return only_adds(before, after, plan->prefer) && lowers_no_policy(before, after) &&
                   leaves_no_error(before, after)
               ? NULL
               : clause;
}

/* Before 3.3 no name is optional without the module, so an error does stay on the queue. */
const char *enable_find_harm_without_module(const enable_plan *plan, const config_trial *after)
{
    const config_trial *before = &plan->before;

    return only_adds(before, after, false) &&
                   keeps_choice(before, after, before->with_itself, after->with_itself, false)
               ? NULL
               : clause;
}

static bool offers_hqc(const enable_plan *plan, const config_trial *after)
{
    const config_trial *before = &plan->before;
    const tls_group *first = &plan->groups[0];

    if (plan->prefer && after->rejected_list >= 0 && plan->own_list != NULL)
        return broken("OpenSSL rejects the list; if the file's own names %s, put it first there",
                      first->name);
    for (const tls_group *group = first; group < first + plan->group_count; group++)
        if (!trial_group_works(after, group->code_point))
            return broken("no handshake works over %s, at security level %d", group->name,
                          after->security_level);
    if (plan->prefer)
        return after->with_itself == first->code_point ||
               broken("two such machines get %s and not %s",
                      trial_group_name(after, after->with_itself), first->name);
    /* Where a policy rules ML-KEM out, HQC ranks first even in reserve. */
    return trial_is_ours(before, before->with_itself) ||
           (trial_is_ours(after, after->with_itself) &&
            !trial_is_ml_kem(before, before->with_itself)) ||
           keeps_choice(before, after, before->with_itself, after->with_itself, false);
}

const char *enable_find_shortfall(const enable_plan *plan, const config_trial *after)
{
    return offers_hqc(plan, after) ? NULL : clause;
}
