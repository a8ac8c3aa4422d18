/* The parts of "hqctool probe". */
#ifndef CLI_PROBE_H
#define CLI_PROBE_H

#include <stdbool.h>

#include <openssl/bio.h>

#include "hello.h"
#include "report.h"
#include "tls.h"

/* connection.c: one handshake */

enum {
    PROBE_MAX_HOST_LENGTH = 255
};

typedef struct probe_protocol probe_protocol;

typedef struct {
    const char *address; /* as the user wrote it */
    char *host, *port;
    char name[PROBE_MAX_HOST_LENGTH + 1]; /* for SNI; empty to send none */
    const probe_protocol *starttls;       /* NULL if TLS starts at once */
    double timeout; /* for each handshake, from its connection's start to its end */

    BIO_ADDRINFO *addresses;
    double lookup_seconds; /* which count against the first handshake */
} probe_server;

typedef struct {
    enum {
        PROBE_ACCEPTED,
        PROBE_REFUSED,     /* with an alert */
        PROBE_FAILED,      /* in any other way, once connected */
        PROBE_UNREACHABLE, /* there was no connection */
        PROBE_UNTESTED,    /* the server has stopped answering any client */
    } outcome;
    int alert;
    char reason[256]; /* unless accepted */
    /* These cover TLS alone: from the making of the ClientHello to the client's Finished. */
    double seconds;
    size_t sent, received;
    hello_record hellos;
} probe_result;

/* Finds the server's addresses, which the caller frees. A timeout reports, and exits. */
bool probe_look_up(probe_server *server, probe_result *failure);

/* On a new connection. */
void probe_handshake(probe_result *result, probe_server *server, SSL_CTX *context);

/* False if the deadline comes before poll's `event`. */
bool probe_wait_for(int socket, short event, double deadline);

/* Is false. */
bool probe_set_reason(probe_result *result, const char *format, ...) PRINTF_LIKE(2);

/* starttls.c: what comes before TLS */

/* NULL if there is none of that name, in either case. */
const probe_protocol *probe_protocol_by_name(const char *name);

/* True once the server expects a ClientHello. */
bool probe_starttls(probe_result *result, const probe_server *server, int socket, double deadline);

/* trial.c: one client's handshakes */

enum {
    PROBE_MAX_COUNT = 10000,
    PROBE_OFFER_CAPACITY = 1024
};

typedef struct {
    unsigned code_point;
    size_t count;
} probe_choice;

typedef struct {
    char offer[PROBE_OFFER_CAPACITY];
    unsigned code_point; /* of the offer, if that is one group to ask about; else 0 */
    SSL_CTX *context;

    probe_result result; /* of the handshake that failed, or else of the first */
    size_t count;        /* of the handshakes that succeeded */
    double *seconds;     /* of each, rising */
    /* The groups chosen, as first seen. Servers that share an address may not agree. */
    probe_choice choices[HELLO_MAX_OFFERS];
    size_t choice_count;
} probe_trial;

/*
 * Readies a client for up to `count` handshakes, or reports why not. `offer` is a list in OpenSSL's
 * syntax, which may start with "default". Either way the caller releases the trial.
 */
bool probe_trial_prepare(probe_trial *trial, const char *offer, size_t count);

/* Stops at the first failure. True if there is none. */
bool probe_trial_run(probe_trial *trial, probe_server *server, size_t count);

/* In milliseconds, by nearest rank: the least time that `percent` of the handshakes keep within. */
double probe_trial_percentile(const probe_trial *trial, size_t percent);

void probe_trial_release(probe_trial *trial);

/* output.c */

typedef struct {
    probe_trial *items;
    size_t count;
} probe_trials;

typedef struct {
    probe_server server;
    size_t count; /* of handshakes for each trial */
    bool as_json;
    const char *stop_reason; /* once the server has stopped answering; else NULL */

    probe_trials
        classical;        /* at most one, which shows that there is a server, and gives the scale */
    probe_trials groups;  /* each offered alone */
    probe_trials offers;  /* the user's */
    probe_trials clients; /* typical ones, if the user gave no offer */
} probe_session;

/* The tables are printed row by row, as the trials end. */
void probe_print_group_heading(const probe_session *session);
void probe_print_group_row(const probe_session *session, const probe_trial *trial);
void probe_print_offer_heading(const probe_trials *table, size_t count);
void probe_print_offer_row(const probe_trials *table, const probe_trial *trial, size_t count);

/* Warns on stderr of each client that got a classical group and may have hoped for more. */
void probe_print_warnings(const probe_session *session);

void probe_print_json(const probe_session *session, bool passed);

#endif
