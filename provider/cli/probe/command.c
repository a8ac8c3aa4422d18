#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/compiler.h"
#include "commands.h"
#include "module.h"
#include "options.h"
#include "probe.h"
#include "report.h"
#include "tls.h"

#define CLASSICAL_GROUPS "X25519:P-256:P-384:P-521:X448"
#define DIGITS "0123456789"

enum {
    MAX_PORT = 65535,
    MAX_TRIALS = 128 /* of one table */
};

/* The address */

static bool is_port(const char *text)
{
    char *end;
    const long port = strtol(text, &end, 10);
    return *end == '\0' && port > 0 && port <= MAX_PORT;
}

/* HOST:PORT or [IPv6]:PORT. OpenSSL gives no host for "" and "*". */
static bool split_address(probe_server *server)
{
    return BIO_parse_hostserv(server->address, &server->host, &server->port, BIO_PARSE_PRIO_HOST) ==
               1 &&
           server->host != NULL && strlen(server->host) <= PROBE_MAX_HOST_LENGTH &&
           strchr(server->host, '/') == NULL && server->port != NULL && is_port(server->port);
}

/* No name ends in a number, as every spelling of an IPv4 address does: 127.1, 0x7f000001. */
static bool is_address(const char *host)
{
    const char *dot = strrchr(host, '.'), *label = dot != NULL ? dot + 1 : host;
    const bool is_hex = strncasecmp(label, "0x", 2) == 0;
    const char *digits = is_hex ? label + 2 : label;

    return strchr(host, ':') != strrchr(host, ':') ||
           (label[0] != '\0' &&
            digits[strspn(digits, is_hex ? DIGITS "abcdefABCDEF" : DIGITS)] == '\0');
}

/* RFC 6066, section 3: SNI has a name in ASCII with no final dot, and never an address. */
static bool choose_name(probe_server *server, const char *host)
{
    char *name = server->name;
    size_t length = OPENSSL_strlcpy(name, host, sizeof(server->name));

    if (length >= sizeof(server->name))
        return false;
    while (length > 0 && name[length - 1] == '.')
        name[--length] = '\0';
    if (is_address(name))
        name[0] = '\0';
    for (; *name != '\0'; name++)
        if (!isalnum((unsigned char)*name) && strchr("-._", *name) == NULL)
            return false;
    return true;
}

/* The trials, which are all checked before the first connection */

static bool add_trial(probe_trials *trials, const char *offer, size_t count)
{
    if (trials->items == NULL)
        trials->items = calloc(MAX_TRIALS, sizeof(*trials->items));
    if (trials->items == NULL)
        return REPORT_FAILURE("out of memory");
    if (trials->count == MAX_TRIALS)
        return REPORT_FAILURE("a probe takes at most %d groups", MAX_TRIALS);
    return probe_trial_prepare(&trials->items[trials->count++], offer, count);
}

static void release_trials(probe_trials *trials)
{
    for (size_t i = 0; i < trials->count; i++)
        probe_trial_release(&trials->items[i]);
    free(trials->items);
}

static bool add_group(probe_session *session, const tls_group *group)
{
    probe_trials *groups = &session->groups;

    for (size_t i = 0; i < groups->count; i++)
        if (groups->items[i].code_point == group->code_point)
            return true;
    if (!add_trial(groups, group->name, session->count))
        return false;
    groups->items[groups->count - 1].code_point = group->code_point;
    return true;
}

static bool add_our_groups(probe_session *session)
{
    tls_groups ours;

    tls_list_groups(&ours);
    for (size_t i = 0; i < ours.count; i++)
        if (!add_group(session, &ours.items[i]))
            return false;
    return true;
}

static bool add_named_groups(probe_session *session, const char *list)
{
    static const char separators[] = ":, \t\r\n";

    for (list += strspn(list, separators); *list != '\0'; list += strspn(list, separators)) {
        const size_t length = strcspn(list, separators);
        char name[TLS_GROUP_NAME_CAPACITY + 1]; /* so that a name that is cut matches none */
        tls_group group;

        snprintf(name, sizeof(name), "%.*s", (int)length, list);
        if (!tls_find_group_by_name(&group, name))
            return REPORT_FAILURE("'%s' is not one of our groups here, nor one of %s; "
                                  "'hqctool doctor' names ours",
                                  name, OpenSSL_version(OPENSSL_VERSION));
        if (!add_group(session, &group))
            return false;
        list += length;
    }
    return session->groups.count > 0 || REPORT_FAILURE("-groups names no group");
}

static bool add_trials(probe_session *session, const char *groups, const char *const *offers)
{
    for (const char *const *offer = offers; *offer != NULL; offer++)
        if (!add_trial(&session->offers, *offer, session->count))
            return false;
    if (groups == NULL && offers[0] != NULL)
        return true;
    return add_trial(&session->classical, CLASSICAL_GROUPS, session->count) &&
           (groups != NULL ? add_named_groups(session, groups) : add_our_groups(session));
}

/*
 * That a server accepts a group offered alone does not mean that any real client gets it. These are
 * a stock client, one that puts `group` first, and one that keeps it in reserve.
 */
static bool add_typical_clients(probe_trials *clients, const char *group)
{
    char first[PROBE_OFFER_CAPACITY + 16], last[PROBE_OFFER_CAPACITY + 16];

    if (!add_trial(clients, "default", 1))
        return false;
    if (group == NULL)
        return true;
    snprintf(first, sizeof(first), "%s:X25519", group);
    snprintf(last, sizeof(last), "default:%s", group);
    return add_trial(clients, first, 1) && add_trial(clients, last, 1);
}

/* Running them */

static bool is_ours(const probe_trial *trial)
{
    tls_group group;
    return tls_find_group_by_code_point(&group, trial->code_point) && group.is_ours;
}

/* After a failure that every trial would meet: gives it to those that have not run, and reports. */
static bool give_up(probe_session *session, const probe_result *failure)
{
    const probe_trials *tables[] = {&session->classical, &session->groups, &session->offers};
    const char *address = session->server.address;

    for (size_t t = 0; t < COUNT_OF(tables); t++)
        for (size_t i = 0; i < tables[t]->count; i++) {
            probe_result *result = &tables[t]->items[i].result;
            if (result != failure) {
                result->outcome = failure->outcome;
                probe_set_reason(result, "%s", failure->reason);
            }
        }
    if (failure->outcome == PROBE_UNREACHABLE)
        return REPORT_FAILURE("cannot connect to %s: %s", address, failure->reason);
    if (failure->outcome == PROBE_FAILED)
        return REPORT_FAILURE("no TLS handshake with %s: %s", address, failure->reason);
    return REPORT_FAILURE("%s does not speak TLS 1.3, which every HQC group needs", address);
}

/* The first trial shows if there is a server to ask. Only an offer's failure may be its own. */
static bool run_first(probe_session *session)
{
    const bool is_classical = session->classical.count > 0;
    probe_trial *first = is_classical ? session->classical.items : session->offers.items;
    const probe_result *result = &first->result;

    if (!probe_look_up(&session->server, &first->result))
        return give_up(session, result);
    if (probe_trial_run(first, &session->server, session->count) || first->count > 0)
        return true;
    if (result->outcome == PROBE_UNREACHABLE || (result->outcome == PROBE_FAILED && is_classical) ||
        (result->outcome == PROBE_REFUSED && result->alert == SSL_AD_PROTOCOL_VERSION))
        return give_up(session, result);
    return true;
}

/*
 * A failure tells nothing of the groups if no hello was sent. If the server answered the hello with
 * nothing, it tells something only if the classical client still gets an answer.
 */
static bool has_server_stopped(probe_session *session, const probe_result *failure)
{
    probe_result control;

    if (failure->sent == 0)
        return true;
    if (failure->received > 0 || session->classical.count == 0)
        return false;
    probe_handshake(&control, &session->server, session->classical.items->context);
    return control.received == 0;
}

/* A server that has stopped answering, as one does at a limit on connections, is left alone. */
static bool run_trial(probe_session *session, probe_trial *trial, size_t count)
{
    probe_result *result = &trial->result;

    if (session->stop_reason != NULL)
        probe_set_reason(result, "%s", session->stop_reason);
    else if (probe_trial_run(trial, &session->server, count))
        return true;
    else if (has_server_stopped(session, result))
        session->stop_reason = result->reason;
    if (session->stop_reason != NULL)
        result->outcome = PROBE_UNTESTED;
    return false;
}

/* True if every handshake succeeds. */
static bool run_offers(probe_session *session, probe_trials *offers, size_t count)
{
    bool ok = true;

    if (!session->as_json)
        probe_print_offer_heading(offers, count);
    for (size_t i = 0; i < offers->count; i++) {
        probe_trial *trial = &offers->items[i];

        if (i > 0 || session->classical.count > 0) /* else run_first has */
            run_trial(session, trial, count);
        if (!session->as_json)
            probe_print_offer_row(offers, trial, count);
        ok &= trial->count == count;
    }
    return ok;
}

typedef struct {
    size_t accepted, refused, untested, ours;
    const char *first_hqc; /* that was accepted */
} group_tally;

static void print_tally(const probe_session *session, const group_tally *tally)
{
    const size_t count = session->groups.count;
    const char *address = session->server.address, *kind = tally->ours == count ? "HQC " : "";

    putchar('\n');
    if (tally->untested == 0)
        report_print("%s accepts %zu of %zu %sgroups.", address, tally->accepted, count, kind);
    else
        report_print("%s stopped answering. Of %zu %sgroups, %zu accepted, %zu not accepted, %zu "
                     "not tested; name fewer with -groups.",
                     address, count, kind, tally->accepted,
                     count - tally->accepted - tally->untested, tally->untested);
    fputs("\n\n", stdout);
}

static group_tally run_groups(probe_session *session)
{
    const probe_trials *groups = &session->groups;
    group_tally tally = {0};

    if (!session->as_json) {
        probe_print_group_heading(session);
        probe_print_group_row(session, session->classical.items);
    }
    for (probe_trial *trial = groups->items; trial < groups->items + groups->count; trial++) {
        const bool accepted = run_trial(session, trial, session->count);

        if (!session->as_json)
            probe_print_group_row(session, trial);
        tally.accepted += accepted;
        tally.refused += trial->result.outcome == PROBE_REFUSED;
        tally.untested += trial->result.outcome == PROBE_UNTESTED;
        tally.ours += is_ours(trial);
        if (accepted && tally.first_hqc == NULL && is_ours(trial))
            tally.first_hqc = trial->offer;
    }
    if (!session->as_json)
        print_tally(session, &tally);
    return tally;
}

static bool run_trials(probe_session *session, bool needs_every_group)
{
    const size_t group_count = session->groups.count;

    if (!run_first(session))
        return false;
    if (session->classical.count == 0)
        return run_offers(session, &session->offers, session->count);

    const group_tally tally = run_groups(session);
    bool ok = needs_every_group ? tally.accepted == group_count : tally.accepted > 0;

    if (session->offers.count > 0)
        ok &= run_offers(session, &session->offers, session->count);
    else if (add_typical_clients(&session->clients, tally.first_hqc))
        run_offers(session, &session->clients, 1); /* which inform, and fail no probe */
    if (tally.accepted == 0 && tally.refused > 0 && tally.untested == 0 &&
        tally.ours == group_count && session->classical.items->count > 0)
        report_error("clients that want HQC fall back to a classical group, or to ML-KEM; run "
                     "'hqctool doctor' in the server's environment, and check its list of groups");
    return ok;
}

static bool probe(probe_session *session, const char *groups, const char *const *offers)
{
    if (!module_load() || !add_trials(session, groups, offers))
        return false;

    const bool passed = run_trials(session, groups != NULL);
    if (session->as_json)
        probe_print_json(session, passed);
    else
        probe_print_warnings(session);
    return passed;
}

int command_probe(int argc, char **argv)
{
    const char *groups = NULL, *count = NULL, *starttls = NULL, *timeout = NULL, *json = NULL;
    const char *name = NULL;
    const char *offers[OPTIONS_MAX_REPEATS + 1] = {0};
    probe_session session = {0};
    probe_server *server = &session.server;
    const command_option options[] = {
        {"groups", "A:B", &groups, "try only these, and fail unless all are accepted"},
        {"offer", "LIST...", offers, "connect with this list, or 'default'; may be repeated"},
        {"count", "N", &count, "handshakes for each, for percentiles (at most 10000)"},
        {"starttls", "PROTOCOL", &starttls, "first speak smtp, imap or postgres"},
        {"servername", "NAME", &name, "the name to ask for by SNI (default: HOST)"},
        {"timeout", "SECONDS", &timeout, "for each handshake, with its connection (default: 5)"},
        {"json", NULL, &json, "print one JSON object"},
        {0},
    };
    const command_syntax usage = {
        "probe", "[OPTION...] HOST:PORT",
        "Offers a TLS 1.3 server one HQC group at a time, and fails if it takes\n"
        "none. Then shows what typical clients get, or with -offer, what yours do.\n"
        "Sends no data, and does not check the server's certificate.",
        options, 1};

    if (options_parse(&usage, argc, argv) == 0)
        options_refuse(&usage, "probe needs a server, as HOST:PORT");
    server->address = argv[0];
    server->timeout = options_seconds(&usage, timeout, 5);
    session.count = options_count(&usage, count, PROBE_MAX_COUNT, 1);
    session.as_json = json != NULL;
    server->starttls = starttls != NULL ? probe_protocol_by_name(starttls) : NULL;
    if (starttls != NULL && server->starttls == NULL)
        options_refuse(&usage, "-starttls takes smtp, imap or postgres, not '%s'", starttls);
    if (!split_address(server))
        options_refuse(&usage, "'%s' is not HOST:PORT or [IPv6]:PORT, with a port from 1 to %d",
                       argv[0], MAX_PORT);
    if (!choose_name(server, name != NULL ? name : server->host))
        options_refuse(&usage,
                       "'%s' is no host's name, which has at most %d letters, digits, '-', '_' and "
                       "'.'; give an international name in its xn-- form",
                       name != NULL ? name : server->host, PROBE_MAX_HOST_LENGTH);
    if (name != NULL && name[0] != '\0' && server->name[0] == '\0')
        report_error("warning: SNI cannot hold an address, so no name is sent");

    const bool ok = probe(&session, groups, offers);
    release_trials(&session.classical);
    release_trials(&session.groups);
    release_trials(&session.offers);
    release_trials(&session.clients);
    BIO_ADDRINFO_free(server->addresses);
    OPENSSL_free(server->host);
    OPENSSL_free(server->port);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
