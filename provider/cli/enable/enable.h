/* The parts of "hqctool enable" and "hqctool disable". */
#ifndef CLI_ENABLE_H
#define CLI_ENABLE_H

#include <stdbool.h>
#include <stddef.h>

#include "config/block.h"
#include "config/sections.h"
#include "config/trial.h"
#include "files.h"
#include "report.h"

/* The file, locked against other runs from the reading to the writing. These calls report. */

typedef struct {
    const char *path;
    int lock;
    input contents;
    config_block block;
    char *rest; /* the text without the block */
} enable_file;

bool enable_file_replace(const enable_file *file, const char *text);

/*
 * Opens the file, which is OpenSSL's active config if `path` is NULL, and gives it to `change`.
 * With `all`, does so for each config in that file's folder whose block loads this installation's
 * module. True if every change succeeds.
 */
typedef bool (*enable_change)(const enable_file *file, void *argument);
bool enable_change_files(const char *path, bool all, enable_change change, void *argument);

/* What is to be turned on, and in what. These calls print nothing, so that doctor can use them. */

enum {
    ENABLE_MAX_GROUPS = 3,
    ENABLE_TEXT_CAPACITY = 3 * PATH_MAX
};

/* It is large, so keep it off the stack. */
typedef struct {
    const char *path; /* of the config */
    bool prefer;      /* the first group goes before the config's own */
    char wanted_group[2 * TLS_GROUP_NAME_CAPACITY]; /* of -group; or empty */
    const char *old_list; /* of an old block that is to give those two; or NULL */

    config_sections config;
    config_trial before;        /* both of the text without the block */
    bool is_comparable;         /* the text is sound enough for enable_find_harm */
    const CONF_VALUE *own_list; /* the file's groups in force; or NULL */
    bool is_first;              /* the block goes at the start of the file */

    tls_group groups[ENABLE_MAX_GROUPS];
    size_t group_count;
    bool takes_share; /* a client sends a share for ours in place of the file's first group */
    char refusal[ENABLE_TEXT_CAPACITY]; /* after a failure */
} enable_plan;

/* plan.c */

/*
 * The new text of the file, for OPENSSL_free, once every rule holds of it; or else NULL. `rest` is
 * the text without its block. Either way, the caller frees the plan's config. This process must not
 * have loaded a config yet.
 */
char *enable_compose(enable_plan *plan, const char *rest);

/* Sets the refusal, and is false. */
bool enable_refuse(enable_plan *plan, const char *format, ...) PRINTF_LIKE(2);

/* settings.c */

/*
 * The body of the block, for OPENSSL_free. With no groups in the plan, it only loads the module.
 * `module` is NULL if the file names it already.
 */
char *enable_write_settings(const enable_plan *plan, const char *module);

/* Gives the plan the options that the block in `text` was written with. */
void enable_read_options(enable_plan *plan, const char *text, const config_block *block);

/* Whether no block wrote this list of groups. One in an included file may have. */
bool enable_is_own_list(const config_sections *config, const CONF_VALUE *list);

/* The last such list; or NULL. */
const CONF_VALUE *enable_find_own_list(const config_sections *config);

/* Whether the block can refer to a key or a section of this name. */
bool enable_is_variable_name(const char *name);

/* Whether a section or a key is the file's own: not NULL, and not a block's. */
bool enable_is_own_name(const char *name);

/* rules.c. A result is a clause for a message, which the next call reuses; or NULL. */

/* The bits of security that the file asks of every group. */
unsigned enable_least_strength(const config_trial *before);

/* What a block does to the file, beyond adding HQC. `after` is the trial with it. */
const char *enable_find_harm(const enable_plan *plan, const config_trial *after);

/* The same for a block whose module is gone. */
const char *enable_find_harm_without_module(const enable_plan *plan, const config_trial *after);

/* What the plan promises of HQC, and `after` lacks. */
const char *enable_find_shortfall(const enable_plan *plan, const config_trial *after);

/* Whether a client has lost a key share that the file gave it. */
bool enable_takes_share(const config_trial *before, const config_trial *after);

/* access.c */

/* Whoever reads the config runs the module, so that must be as well guarded, and as public. */
bool enable_check_access(enable_plan *plan, const char *module);

#endif
