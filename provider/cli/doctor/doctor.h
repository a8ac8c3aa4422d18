/* The parts of "hqctool doctor". Each prints its findings. */
#ifndef CLI_DOCTOR_H
#define CLI_DOCTOR_H

#include <stdbool.h>
#include <stddef.h>

#include "config/sections.h"
#include "config/trial.h"
#include "enable/enable.h"
#include "files.h"
#include "report.h"

/* The report, as lines or as one JSON object */

void findings_begin(bool as_json);

void finding_ok(const char *topic, const char *format, ...) PRINTF_LIKE(2);

/* Something that works, but perhaps not as the user hopes. */
void finding_note(const char *topic, const char *format, ...) PRINTF_LIKE(2);

void finding_fault(const char *topic, const char *format, ...) PRINTF_LIKE(2);

/* What to do about the note or fault above. */
void finding_remedy(const char *format, ...) PRINTF_LIKE(1);

/* Adds a word to a list, which is the last part of the finding above. */
void finding_list(const char *word);

size_t finding_fault_count(void);

void findings_end(void);

/* The checks */

typedef struct {
    char *path;
    input text;
    config_sections sections; /* with no values if the file cannot be read */
    config_trial trial;

    config_block block;
    char *rest;       /* the text without the block; NULL if it does not parse */
    enable_plan plan; /* of "hqctool enable", with the block's options */
    bool can_enable;

    /* The TLS policy that the config started from, if it includes one; else OpenSSL's defaults. */
    bool has_base;
    config_trial base;
} doctor_config;

/* Reads the config that OpenSSL uses, follows it to the module's section, and tries it. */
void doctor_read_config(doctor_config *config);
void doctor_free_config(doctor_config *config);

/* Like doctor_read_config, which calls them, these two must precede loading the config here. */
void doctor_try_base(doctor_config *config);
void doctor_try_enable(doctor_config *config);

/* A remedy: the command that turns HQC on in this config, or else what stands in its way. */
void doctor_advise_enable(const doctor_config *config);

/* Whether the block of "hqctool enable" is of today's kind, only adds, and still has HQC on. */
void doctor_check_block(const doctor_config *config);

/* Whether the config keeps what its base and its includes give. */
void doctor_check_policy(const doctor_config *config);

/* Warns of settings for OpenSSL's random generators, which the module's own do not follow. */
void doctor_check_random(const config_sections *config);

/* These need the module loaded, since it knows its own keys and groups. */
void doctor_check_module_keys(const config_sections *config);
void doctor_check_groups(const doctor_config *config);
void doctor_self_test(void);

#endif
