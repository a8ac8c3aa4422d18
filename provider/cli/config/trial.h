/*
 * What a config really does to a program that sets nothing itself. OpenSSL loads a config once
 * and for good, so a child process loads it, and shakes hands in memory with a series of peers.
 * The peers have the config's providers, but none of its TLS settings.
 */
#ifndef CLI_CONFIG_TRIAL_H
#define CLI_CONFIG_TRIAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "sections.h"
#include "tls.h"

enum {
    TRIAL_MAX_GROUPS = 256,
    TRIAL_TEXT_CAPACITY = 1024
};

typedef struct {
    char name[TLS_GROUP_NAME_CAPACITY];
    unsigned code_point, security_bits;
    bool is_ours;
    bool has_share;  /* in a client's first hello */
    bool is_default; /* in OpenSSL's own list, and allowed at the config's security level */
    bool is_tried;   /* by a handshake: it is for TLS 1.3, and not one of the slow FFDHE groups */
    bool works; /* as client and as server with a peer that has no other; if not tried, listed */
    bool works_if_named; /* for ours: when programs at both ends set it themselves */
} trial_group;

/* The code points that two handshakes end on, with the config at either end; 0 for a failure. */
typedef struct {
    unsigned as_client, as_server;
} trial_outcome;

typedef struct {
    char fault[TRIAL_TEXT_CAPACITY];       /* why the config gives no TLS at all; or empty */
    char complaint[TRIAL_TEXT_CAPACITY];   /* the first line that a provider printed; or empty */
    char stale_error[TRIAL_TEXT_CAPACITY]; /* what SSL_CTX_new leaves on the queue; or empty */

    char other_providers[TRIAL_TEXT_CAPACITY]; /* the names of the active ones, joined by spaces */
    bool has_default_provider, has_module;
    bool shows_module; /* the default properties do not hide it */
    tls_groups ours;

    long min_version, max_version;
    int security_level;
    uint64_t cipher_hash; /* of the cipher suites in order */
    int list_in_force;    /* the last of config_group_list that this OpenSSL accepts; or -1 */
    int rejected_list;    /* the first that it rejects; or -1 */

    trial_group groups[TRIAL_MAX_GROUPS]; /* of all providers */
    size_t group_count;
    unsigned list[TRIAL_MAX_GROUPS]; /* the config's groups in order, before any limit thins them */
    size_t list_size;

    trial_outcome with_stock; /* a peer with OpenSSL's own list */
    unsigned with_itself, between_stock;
    bool reaches_tls12_server; /* one with the same config, but limited to TLS 1.2 */
    bool serves_tls12_client;  /* a stock one, so limited */
} config_trial;

/* Each depth fills more of the trial, and takes longer. */
typedef enum {
    TRIAL_PROVIDERS,
    TRIAL_LIMITS,
    TRIAL_PEERS,
    TRIAL_NAMED_GROUPS
} trial_depth;

/*
 * This process must not have loaded a config yet. Returns whether `fault` is empty. The trial is
 * large, so keep it off the stack.
 */
bool trial_run(config_trial *trial, const config_sections *config, trial_depth depth);

bool trial_allows_tls13(const config_trial *trial);

/* NULL if no provider has the group. */
const trial_group *trial_group_of(const config_trial *trial, unsigned code_point);

/* For messages: 0 gives "no connection". */
const char *trial_group_name(const config_trial *trial, unsigned code_point);

bool trial_group_works(const config_trial *trial, unsigned code_point);
bool trial_is_ml_kem(const config_trial *trial, unsigned code_point);
bool trial_is_ours(const config_trial *trial, unsigned code_point);
bool trial_is_ffdhe(unsigned code_point);

#endif
