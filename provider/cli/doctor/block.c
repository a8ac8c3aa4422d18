/* The block of "hqctool enable": whether it still does its job, and the commands that mend it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "doctor.h"
#include "module.h"

#define SHELL_PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-"

void doctor_try_enable(doctor_config *config)
{
    const char *text = (const char *)config->text.data;

    config->block = block_find(text);
    config->rest = block_remove(text, &config->block);
    config->plan.path = config->path;
    enable_read_options(&config->plan, text, &config->block);

    char *enabled = config->rest != NULL ? enable_compose(&config->plan, config->rest) : NULL;
    config->can_enable = enabled != NULL;
    OPENSSL_free(enabled);
}

/* One that can be pasted into a shell, and reaches this config even through sudo. */
static void advise_command(const doctor_config *config, const char *when, const char *command)
{
    const char *path = config->path;
    const char *quote = path[strspn(path, SHELL_PLAIN)] != '\0' ? "'" : "";
    char option[4 * PATH_MAX] = "";

    if (getenv("OPENSSL_CONF") != NULL) {
        snprintf(option, sizeof(option), " -config %s", quote);
        for (; *path != '\0'; path++)
            OPENSSL_strlcat(option, *path == '\'' ? "'\\''" : (char[]){*path, '\0'},
                            sizeof(option));
        OPENSSL_strlcat(option, quote, sizeof(option));
    }
    finding_remedy("%s: %shqctool %s%s", when,
                   geteuid() != 0 && access(config->path, W_OK) != 0 ? "sudo " : "", command,
                   option);
}

void doctor_advise_enable(const doctor_config *config)
{
    const block_state state = config->block.state;

    if (state == BLOCK_DAMAGED) {
        finding_remedy("remove the block by hand; line %zu has its stray mark",
                       config->block.first_line);
    } else if (!config->can_enable) {
        finding_remedy("first mend what 'hqctool enable' refuses in this file: %s",
                       config->plan.refusal);
        if (state != BLOCK_ABSENT)
            advise_command(config, "or, to do without HQC, run", "disable");
    } else if (state == BLOCK_EDITED) {
        advise_command(config, "keep your own lines, which this prints, and run", "disable");
        advise_command(config, "then run", "enable");
    } else {
        advise_command(config, "run", state == BLOCK_ABSENT ? "enable" : "enable -refresh");
    }
}

static bool has_hqc_on(const config_trial *trial)
{
    for (size_t i = 0; i < trial->group_count; i++)
        if (trial->groups[i].is_ours && trial->groups[i].works)
            return true;
    return false;
}

static void report_off(const doctor_config *config)
{
    const config_sections *sections = &config->sections;
    const CONF_VALUE *list = config_group_list(sections, config->trial.list_in_force);

    if (list != NULL && enable_is_own_list(sections, list))
        finding_fault("block", "HQC is off, since the file's own '%s' in [%s] wins", list->name,
                      sections->tls);
    else if (sections->tls != NULL && config_group_list(sections, 0) == NULL)
        finding_fault("block", "HQC is off, since the file's own TLS section [%s] wins",
                      sections->tls);
    else
        finding_fault("block", "HQC is off, since the rest of the file or the module has changed");
}

static void report_taken_share(const doctor_config *config)
{
    const CONF_VALUE *list = config->plan.own_list;

    finding_note("block", "a client's one key share is HQC's, so other servers cost a round trip");
    if (list != NULL)
        finding_remedy("in [%s], put '*' before the first name in %s", config->plan.config.tls,
                       list->name);
}

void doctor_check_block(const doctor_config *config)
{
    const config_block *block = &config->block;
    const size_t faults = finding_fault_count();
    const char *harm;

    if (block->state == BLOCK_ABSENT)
        return;
    if (block->state == BLOCK_DAMAGED)
        finding_fault("block", "its marks are not one pair, so no command can take it out");
    else if (block->is_old)
        finding_fault("block",
                      "the block at line %zu is of the old kind, which overrides later edits, "
                      "and can stop TLS after an upgrade",
                      block->first_line);
    else if (config->plan.is_comparable &&
             (harm = enable_find_harm(&config->plan, &config->trial)) != NULL)
        finding_fault("block", "with the block at line %zu, %s", block->first_line, harm);
    else if (!has_hqc_on(&config->trial))
        report_off(config);
    else if (block->state == BLOCK_EDITED)
        finding_note("block",
                     "the block at line %zu has been edited, so no upgrade will write it anew",
                     block->first_line);
    else if (config->plan.takes_share && module_openssl_is_at_least(3, 5))
        report_taken_share(config);
    else
        finding_ok("block", "the block at line %zu only adds HQC", block->first_line);

    if (finding_fault_count() > faults || block->state == BLOCK_EDITED)
        doctor_advise_enable(config);
}
