/* "hqctool enable" and "disable". This process loads no config, so they work on a broken one. */
#include <stdio.h>
#include <string.h>

#include <openssl/crypto.h>

#include "commands.h"
#include "enable.h"
#include "module.h"
#include "options.h"

#define CONFIG_HELP "change this file (default: OPENSSL_CONF, or the system's)"
#define ALL_HELP "do so in each *.cnf beside it whose block loads this module"

static config_trial trial;

/* Telling the user */

static void print_block(const char *text, const config_block *block)
{
    const char *line = text + block->start;

    for (line += strspn(line, "\r\n"); line < text + block->end;) {
        const size_t length = strcspn(line, "\n");

        report_print("%.*s", (int)(length - (length > 0 && line[length - 1] == '\r')), line);
        putchar('\n');
        line += length + (line[length] == '\n');
    }
}

/* What follows from OpenSSL itself, and no block can prevent. */
static void print_consequences(const enable_plan *plan)
{
    const config_sections *config = &plan->config;
    const char *section = config_value(config, config->providers, "default");

    if (plan->before.has_default_provider && !config_activates(config, section))
        puts("The default provider is now explicit: a list of providers that you add must activate "
             "it.");
    if (!plan->prefer && !module_openssl_is_at_least(3, 5))
        puts("This OpenSSL has no ML-KEM, so two machines in reserve use no post-quantum group; "
             "see -prefer.");
    if (plan->takes_share)
        printf("A client's one key share is now HQC's, so a server without HQC costs a round "
               "trip.%s\n",
               module_openssl_is_at_least(3, 5)
                   ? "\nTo keep the old share, put '*' before the first name in the file's list."
                   : "");
    if (!plan->before.has_module && !module_openssl_is_at_least(3, 3))
        puts("Do not delete the module by hand: on this OpenSSL, programs would then start with an "
             "error queued.\nRemoving the package, or './run uninstall', takes the block "
             "out of the system's configs first.");
}

static void print_result(const enable_plan *plan, bool changed)
{
    report_print("HQC is %s in %s%s:", plan->prefer ? "preferred" : "in reserve", plan->path,
                 changed ? "" : " already");
    for (size_t i = 0; i < plan->group_count; i++)
        report_print(" %s%s", plan->groups[i].name,
                     i == 0 && plan->prefer && plan->group_count > 1 ? ", then" : "");
    putchar('\n');
    if (!changed)
        return;
    puts("Programs get it when they next start. 'hqctool disable' undoes this.");
    print_consequences(plan);
}

static bool report_no_block(const enable_file *file)
{
    report_print("%s has no block from 'hqctool enable', and is unchanged.", file->path);
    putchar('\n');
    return true;
}

/* The commands */

/* False if it does not parse. */
static bool try_text(config_sections *config, const char *text, trial_depth depth)
{
    if (!config_parse(config, text, strlen(text)))
        return false;
    trial_run(&trial, config, depth);
    return true;
}

/* A block that cannot be written anew may stay only if it still does no more than add HQC. */
static void remove_if_harmful(const enable_plan *plan, const enable_file *file)
{
    config_sections config = {0};
    const char *harm = NULL;

    if (plan->is_comparable && try_text(&config, (const char *)file->contents.data, TRIAL_PEERS))
        harm =
            file->block.is_old ? "the file's later edits are lost" : enable_find_harm(plan, &trial);
    config_free(&config);
    if (harm != NULL && enable_file_replace(file, file->rest))
        report_error("took its block out, and so turned HQC off, since with that block %s", harm);
}

static bool write_block(enable_plan *plan, const enable_file *file, bool refresh, bool dry_run)
{
    const char *current = (const char *)file->contents.data;

    if (file->block.state == BLOCK_EDITED)
        return REPORT_FAILURE("%s, lines %zu to %zu: the block has been edited, and replacing it "
                              "would lose that; 'hqctool disable' prints it and takes it out",
                              file->path, file->block.first_line, file->block.last_line);
    if (refresh && file->block.state == BLOCK_ABSENT)
        return report_no_block(file);
    if (refresh)
        enable_read_options(plan, current, &file->block);

    char *text = enable_compose(plan, file->rest);
    if (text == NULL) {
        report_error("will not enable HQC in %s: %s", file->path, plan->refusal);
        if (refresh && !dry_run)
            remove_if_harmful(plan, file);
        return false;
    }
    if (plan->config.missing_include[0] != '\0')
        report_error("warning: %s includes %s, which cannot be read", file->path,
                     plan->config.missing_include);

    const config_block block = block_find(text);
    const bool changed = strcmp(text, current) != 0;
    const bool ok = dry_run || !changed || enable_file_replace(file, text);
    if (dry_run)
        print_block(text, &block);
    else if (ok)
        print_result(plan, changed);
    OPENSSL_free(text);
    return ok;
}

typedef struct {
    const char *prefer, *group, *refresh, *dry_run;
} enable_options;

static bool enable(const enable_file *file, void *argument)
{
    static enable_plan plan;
    const enable_options *given = argument;

    memset(&plan, 0, sizeof(plan));
    plan.path = file->path;
    plan.prefer = given->prefer != NULL;
    if (given->group != NULL)
        OPENSSL_strlcpy(plan.wanted_group, given->group, sizeof(plan.wanted_group));

    const bool ok = write_block(&plan, file, given->refresh != NULL, given->dry_run != NULL);
    config_free(&plan.config);
    return ok;
}

int command_enable(int argc, char **argv)
{
    enable_options given = {0};
    const char *path = NULL, *all = NULL;
    const command_option options[] = {
        {"config", "FILE", &path, CONFIG_HELP},
        {"prefer", NULL, &given.prefer, "put HQC first, and not in reserve"},
        {"group", "NAME", &given.group, "add this group too; with -prefer, it is the first"},
        {"refresh", NULL, &given.refresh,
         "write the file's block anew, with the options that it has"},
        {"all", NULL, &all, ALL_HELP},
        {"dry-run", NULL, &given.dry_run, "print the block, and change nothing"},
        {0},
    };
    const command_syntax usage = {
        "enable", "[-config FILE] [-prefer] [-group NAME] [-refresh [-all]] [-dry-run]",
        "Adds a block to OpenSSL's config that loads the module and puts X25519HQC128\n"
        "and X25519HQC192 in reserve, or stronger hybrids if the file's policy asks.\n"
        "Whatever else the file sets, now or later, still applies. It tries the result\n"
        "first, and replaces any block that the file has.",
        options, 0};

    options_parse(&usage, argc, argv);
    if (given.refresh != NULL && (given.prefer != NULL || given.group != NULL))
        options_refuse(&usage,
                       "-refresh keeps the block's options, so it takes no -prefer or -group");
    if (all != NULL && given.refresh == NULL)
        options_refuse(&usage, "-all needs -refresh");
    if (given.group != NULL && given.group[0] == '\0')
        options_refuse(&usage, "-group needs a name");
    return enable_change_files(path, all != NULL, enable, &given) ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* The file's own lines may load the module, or may have come to rely on the block for it. */
static void describe_rest(const enable_file *file)
{
    config_sections config;

    if (!try_text(&config, file->rest, TRIAL_LIMITS))
        return;
    if (config_activates(&config, config.module)) {
        report_print("%s section [%s] still loads the module.",
                     config.is_module_from_block ? "An included block's" : "Its own",
                     config.module);
        putchar('\n');
    }
    if (trial.fault[0] != '\0' || trial.stale_error[0] != '\0')
        report_error("warning: the rest of %s is at fault: %s", file->path,
                     trial.fault[0] != '\0' ? trial.fault : trial.stale_error);
    config_free(&config);
}

static bool disable(const enable_file *file, void *unused)
{
    (void)unused;
    if (file->block.state == BLOCK_EDITED) {
        puts("The block has been edited, so here it is:");
        print_block((const char *)file->contents.data, &file->block);
        if (report_exit_status(EXIT_SUCCESS) != EXIT_SUCCESS)
            return false;
    }
    if (file->block.state == BLOCK_ABSENT) {
        report_no_block(file);
    } else if (enable_file_replace(file, file->rest)) {
        report_print("The block is gone from %s. Programs see that when they next start.",
                     file->path);
        putchar('\n');
    } else {
        return false;
    }
    describe_rest(file);
    return true;
}

int command_disable(int argc, char **argv)
{
    const char *path = NULL, *all = NULL;
    const command_option options[] = {
        {"config", "FILE", &path, CONFIG_HELP}, {"all", NULL, &all, ALL_HELP}, {0}};
    const command_syntax usage = {
        "disable", "[-config FILE] [-all]",
        "Removes the block that 'hqctool enable' wrote, and leaves every other byte.", options, 0};

    options_parse(&usage, argc, argv);
    return enable_change_files(path, all != NULL, disable, NULL) ? EXIT_SUCCESS : EXIT_FAILURE;
}
