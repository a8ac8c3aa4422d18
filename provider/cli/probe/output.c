/* A probe's results, as tables, as warnings and as JSON. */
#include <stdio.h>
#include <string.h>

#include "base/compiler.h"
#include "json.h"
#include "probe.h"

enum {
    NAME_WIDTH = 20, /* or the longest name's */
    WARNING_CAPACITY = PROBE_OFFER_CAPACITY + 256
};

static const struct {
    const char *name;
    size_t percent;
} percentiles[] = {{"p50", 50}, {"p90", 90}, {"p99", 99}};

/* A server can choose only what we offered, so some provider knows it. */
static tls_group group_of(unsigned code_point)
{
    tls_group group = {.name = "unknown", .code_point = code_point};

    tls_find_group_by_code_point(&group, code_point);
    return group;
}

static bool has_succeeded(const probe_trial *trial)
{
    return trial->result.outcome == PROBE_ACCEPTED;
}

static bool was_retried(const probe_trial *trial)
{
    return trial->result.hellos.client_hellos > 1;
}

static size_t client_share_size(const hello_record *hellos)
{
    for (size_t i = 0; i < hellos->offer_count; i++)
        if (hellos->offers[i].code_point == hellos->answer.code_point)
            return hellos->offers[i].share_size;
    return 0;
}

/* Tables */

static int offer_width(const probe_trials *table)
{
    size_t width = NAME_WIDTH;

    for (size_t i = 0; i < table->count; i++)
        if (strlen(table->items[i].offer) > width)
            width = strlen(table->items[i].offer);
    return (int)width;
}

static void end_heading(size_t count)
{
    if (count == 1)
        printf(" %11s", "handshake");
    for (size_t i = 0; count > 1 && i < COUNT_OF(percentiles); i++)
        printf(" %11s", percentiles[i].name);
    putchar('\n');
}

static void end_row(const probe_trial *trial, size_t count)
{
    if (has_succeeded(trial)) {
        for (size_t i = 0; i < (count == 1 ? 1 : COUNT_OF(percentiles)); i++)
            printf(" %8.2f ms", probe_trial_percentile(trial, percentiles[i].percent));
    } else {
        report_print("%s: %s",
                     trial->result.outcome == PROBE_REFUSED    ? "refused"
                     : trial->result.outcome == PROBE_UNTESTED ? "not tested"
                                                               : "failed",
                     trial->result.reason);
        if (trial->count > 0)
            printf(", in handshake %zu of %zu", trial->count + 1, count);
    }
    putchar('\n');
    for (size_t i = 0; trial->choice_count > 1 && i < trial->choice_count; i++) {
        report_print("    %s in %zu of %zu", group_of(trial->choices[i].code_point).name,
                     trial->choices[i].count, trial->count);
        putchar('\n');
    }
    report_flush();
}

void probe_print_group_heading(const probe_session *session)
{
    printf("%-*s  %-8s%-8s %13s %13s", offer_width(&session->groups), "group", "code", "result",
           "client share", "server share");
    end_heading(session->count);
}

void probe_print_group_row(const probe_session *session, const probe_trial *trial)
{
    const hello_record *hellos = &trial->result.hellos;
    const bool is_classical = trial == session->classical.items;
    const unsigned code_point = is_classical ? hellos->answer.code_point : trial->code_point;

    report_print("%-*s  ", offer_width(&session->groups),
                 is_classical ? "(classical)" : trial->offer);
    if (code_point != 0)
        printf("0x%04X  ", code_point);
    else
        printf("%8s", "");
    if (has_succeeded(trial))
        printf("accepted %11zu B %11zu B", client_share_size(hellos), hellos->answer.share_size);
    end_row(trial, session->count);
}

void probe_print_offer_heading(const probe_trials *table, size_t count)
{
    printf("%-*s  %-*s  %-5s %8s %9s", offer_width(table), "a client that offers", NAME_WIDTH,
           "gets", "retry", "sent", "received");
    end_heading(count);
}

void probe_print_offer_row(const probe_trials *table, const probe_trial *trial, size_t count)
{
    const probe_result *result = &trial->result;

    report_print("%-*s  ", offer_width(table), trial->offer);
    if (has_succeeded(trial))
        report_print("%-*s  %-5s %6zu B %7zu B", NAME_WIDTH,
                     group_of(result->hellos.answer.code_point).name,
                     was_retried(trial) ? "yes" : "no", result->sent, result->received);
    end_row(trial, count);
}

/* Warnings */

/* Whoever lists only classical groups expects one, but "default" does not show what it holds. */
static bool compose_warning(char text[WARNING_CAPACITY], const probe_trial *trial)
{
    const hello_record *hellos = &trial->result.hellos;
    tls_group chosen = {.is_kem = true}, offered = {0};

    for (size_t i = 0; i < trial->choice_count && chosen.is_kem; i++)
        chosen = group_of(trial->choices[i].code_point);
    for (size_t i = 0; i < hellos->offer_count && !offered.is_kem; i++)
        offered = group_of(hellos->offers[i].code_point);
    if (chosen.is_kem || (!offered.is_kem && strcasecmp(trial->offer, "default") != 0))
        return false;
    snprintf(text, WARNING_CAPACITY, "a client that offers %s %s %s, which is not post-quantum%s%s",
             trial->offer, trial->choice_count > 1 ? "sometimes gets" : "gets", chosen.name,
             offered.is_kem ? ", though it has " : "; this OpenSSL's stock list has no such group",
             offered.is_kem ? offered.name : "");
    return true;
}

static const probe_trials *clients_of(const probe_session *session)
{
    return session->offers.count > 0 ? &session->offers : &session->clients;
}

void probe_print_warnings(const probe_session *session)
{
    const probe_trials *clients = clients_of(session);
    char text[WARNING_CAPACITY];

    for (size_t i = 0; i < clients->count; i++)
        if (compose_warning(text, &clients->items[i]))
            report_error("warning: %s", text);
}

/* JSON */

static void write_times(const probe_trial *trial)
{
    json_begin_object("ms");
    for (size_t i = 0; i < COUNT_OF(percentiles); i++)
        json_number(percentiles[i].name, probe_trial_percentile(trial, percentiles[i].percent), 3);
    json_end_object();
    json_begin_array("times_ms");
    for (size_t i = 0; i < trial->count; i++)
        json_number(NULL, trial->seconds[i] * 1e3, 3);
    json_end_array();
}

static void write_success(const probe_trial *trial)
{
    const probe_result *result = &trial->result;
    const tls_group group = group_of(result->hellos.answer.code_point);

    json_text("group", group.name);
    json_integer("code", group.code_point);
    json_bool("post_quantum", group.is_kem);
    json_integer("client_share", (long long)client_share_size(&result->hellos));
    json_integer("server_share", (long long)result->hellos.answer.share_size);
    json_begin_object("chosen");
    for (size_t i = 0; i < trial->choice_count; i++)
        json_integer(group_of(trial->choices[i].code_point).name,
                     (long long)trial->choices[i].count);
    json_end_object();
}

static void write_trial(const char *key, const probe_trial *trial)
{
    json_begin_object(key);
    json_text("offer", trial->offer);
    if (has_succeeded(trial)) {
        write_success(trial);
    } else {
        json_null("group");
        json_null("code");
        json_text("error", trial->result.reason);
    }
    json_bool("tested", trial->result.sent > 0 && trial->result.outcome != PROBE_UNTESTED);
    json_bool("retry", was_retried(trial));
    json_integer("sent", (long long)trial->result.sent);
    json_integer("received", (long long)trial->result.received);
    json_integer("count", (long long)trial->count);
    if (trial->count > 0)
        write_times(trial);
    else
        json_null("ms");
    json_end_object();
}

static void write_trials(const probe_trials *trials)
{
    for (size_t i = 0; i < trials->count; i++)
        write_trial(NULL, &trials->items[i]);
}

void probe_print_json(const probe_session *session, bool passed)
{
    const probe_trials *clients = clients_of(session);
    char text[WARNING_CAPACITY];

    json_begin_object(NULL);
    json_text("server", session->server.address);
    json_text("openssl", OpenSSL_version(OPENSSL_VERSION_STRING));
    json_bool("ok", passed);
    json_begin_array("results");
    write_trials(&session->groups);
    write_trials(&session->offers);
    json_end_array();
    if (session->classical.count > 0)
        write_trial("classical", session->classical.items);
    json_begin_array("clients");
    write_trials(&session->clients);
    json_end_array();
    json_begin_array("warnings");
    for (size_t i = 0; i < clients->count; i++)
        if (compose_warning(text, &clients->items[i]))
            json_text(NULL, text);
    json_end_array();
    json_end_object();
}
