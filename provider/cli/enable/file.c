/* Finding the configs to change, reading each, and replacing it whole. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include <openssl/crypto.h>

#include "enable.h"
#include "module.h"
#include "report.h"

enum {
    LOCK_SECONDS = 60,
    TRIES_PER_SECOND = 50
};

/* The lock is on the file's folder, since a replacement is another file. */
static bool lock_folder(enable_file *file, char *real_path)
{
    const char *folder = dirname(real_path);

    file->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (file->lock < 0)
        return REPORT_FAILURE("cannot open %s: %s", folder, strerror(errno));
    for (int tries = 0; tries < LOCK_SECONDS * TRIES_PER_SECOND; tries++) {
        /* Where a file system has no such locks, enable_file_replace still sees a change. */
        if (flock(file->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return true;
        if (tries == 0)
            report_error("waiting up to %d seconds for another process's lock on %s", LOCK_SECONDS,
                         folder);
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TRIES_PER_SECOND}, NULL);
    }
    return REPORT_FAILURE("another process has kept %s locked for %d seconds", folder,
                          LOCK_SECONDS);
}

static bool find_and_lock(enable_file *file)
{
    char real_path[PATH_MAX];
    struct stat status;

    if (file_is_standard(file->path))
        return REPORT_FAILURE("the config must be a file, not standard input");
    if (stat(file->path, &status) != 0)
        return REPORT_FAILURE("cannot open %s: %s%s", file->path, strerror(errno),
                              errno == ENOENT ? "; an empty file will do" : "");
    if (!S_ISREG(status.st_mode) || realpath(file->path, real_path) == NULL)
        return REPORT_FAILURE("%s is not a regular file", file->path);
    return lock_folder(file, real_path);
}

static bool open_file(enable_file *file, const char *path)
{
    *file = (enable_file){.path = path, .lock = -1};
    if (!find_and_lock(file) || !input_read_config(&file->contents, file->path))
        return false;

    const char *text = (const char *)file->contents.data;
    if (strlen(text) != file->contents.size)
        return REPORT_FAILURE("%s has zero bytes, as UTF-16 does; OpenSSL needs ASCII or UTF-8",
                              file->path);
    file->block = block_find(text);
    if (file->block.state == BLOCK_DAMAGED)
        return REPORT_FAILURE("%s, line %zu: this mark is not one of a single pair, '" BLOCK_BEGIN
                              "' and then '" BLOCK_END "'; remove the block by hand",
                              file->path, file->block.first_line);
    file->rest = block_remove(text, &file->block);
    return file->rest != NULL || REPORT_FAILURE("out of memory");
}

/* An editor or a package manager does not take our lock. */
static bool is_unchanged(const enable_file *file)
{
    input now;
    const bool ok = input_read_config(&now, file->path) &&
                    ((now.size == file->contents.size &&
                      memcmp(now.data, file->contents.data, now.size) == 0) ||
                     REPORT_FAILURE("another program has just changed %s; try again", file->path));

    input_free(&now);
    return ok;
}

bool enable_file_replace(const enable_file *file, const char *text)
{
    const output result = {.path = file->path,
                           .data = (const uint8_t *)text,
                           .size = strlen(text),
                           .keeps_access = true};
    struct stat status;
    const bool has_other_names = stat(file->path, &status) == 0 && status.st_nlink > 1;

    if (result.size > INPUT_LIMIT)
        return REPORT_FAILURE("%s would be over the limit of %d MiB", file->path,
                              INPUT_LIMIT >> 20);
    if (!is_unchanged(file) || !output_write_all(&result, 1))
        return false;
    if (has_other_names)
        report_error("warning: %s was a hard link, and its other names keep the old text",
                     file->path);
    return true;
}

static bool change_file(const char *path, enable_change change, void *argument)
{
    enable_file file;
    const bool ok = open_file(&file, path) && change(&file, argument);

    if (file.lock >= 0)
        close(file.lock);
    input_free(&file.contents);
    OPENSSL_free(file.rest);
    return ok;
}

/* Every config of an installation */

/* A block's own line can be read even where the rest of its file no longer parses. */
static bool loads_another_module(const char *text, const config_block *block)
{
    const char *own = module_own_path();
    char path[PATH_MAX];
    config_sections config;

    if (!config_parse(&config, text + block->start, block->end - block->start) ||
        config_value(&config, CONFIG_BLOCK_MODULE, "module") == NULL) {
        config_free(&config);
        config_parse(&config, text, strlen(text));
    } else {
        config.module = CONFIG_BLOCK_MODULE;
    }
    const bool is_known = config.module != NULL && own != NULL;
    if (is_known)
        config_module_path(path, &config);
    config_free(&config);
    if (!is_known)
        return false;

    const file_id ours = file_identify(own, -1), named = file_identify(path, -1);
    return !file_is_same(&ours, &named);
}

/* Says nothing of a file that is no config, or not ours to read. */
static bool has_own_block(const char *path)
{
    FILE *stream = S_ISREG(file_identify(path, -1).mode) ? fopen(path, "re") : NULL;
    char *text = NULL;
    size_t capacity = 0;
    bool is_own = stream != NULL && getdelim(&text, &capacity, '\0', stream) > 0;

    if (is_own) {
        const config_block block = block_find(text);
        is_own = block.state != BLOCK_ABSENT && !loads_another_module(text, &block);
    }
    if (stream != NULL)
        fclose(stream);
    free(text);
    return is_own;
}

static bool change_if_own(const char *path, enable_change change, void *argument)
{
    const bool ok = !has_own_block(path) || change_file(path, change, argument);

    process_hold_signals(false); /* which a write leaves held */
    return ok;
}

static int is_config_name(const struct dirent *entry)
{
    return fnmatch("*.cnf", entry->d_name, 0) == 0;
}

/* The named file comes first, since the others may include it. */
static bool change_folder(const char *path, enable_change change, void *argument)
{
    char folder[PATH_MAX], other[2 * PATH_MAX];
    struct dirent **entries;

    if (realpath(path, folder) == NULL)
        OPENSSL_strlcpy(folder, path, sizeof(folder));

    const char *slash = strrchr(folder, '/'), *name = slash != NULL ? slash + 1 : folder;
    const int prefix = (int)(name - folder);
    snprintf(other, sizeof(other), "%.*s.", prefix, folder);

    const int count = scandir(other, &entries, is_config_name, alphasort);
    if (count < 0)
        return errno == ENOENT || REPORT_FAILURE("cannot list %s: %s", other, strerror(errno));

    bool ok = change_if_own(folder, change, argument);
    for (int i = 0; i < count; i++) {
        snprintf(other, sizeof(other), "%.*s%s", prefix, folder, entries[i]->d_name);
        if (strcmp(entries[i]->d_name, name) != 0)
            ok &= change_if_own(other, change, argument);
        free(entries[i]);
    }
    free((void *)entries);
    return ok;
}

bool enable_change_files(const char *path, bool all, enable_change change, void *argument)
{
    char *chosen = path != NULL ? OPENSSL_strdup(path) : CONF_get1_default_config_file();

    if (chosen == NULL)
        return REPORT_FAILURE("out of memory");
    const bool ok =
        chosen[0] == '\0'
            ? REPORT_FAILURE("OPENSSL_CONF is empty, so no config is active; name one with -config")
            : (all ? change_folder : change_file)(chosen, change, argument);
    OPENSSL_free(chosen);
    return ok;
}
