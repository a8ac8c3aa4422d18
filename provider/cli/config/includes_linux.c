/*
 * OpenSSL's parser does not say which files it includes, and their names may come from variables,
 * pragmas and folders. So the kernel tells us whether the parser opens the file.
 */
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include <openssl/err.h>

#include "files.h"
#include "sections.h"

enum {
    ROUNDS = 3 /* since another process may happen to open the file during one */
};

static bool opens_watched_file(const char *config_path, int events)
{
    char queue[4096];
    CONF *values = NCONF_new(NULL);

    ERR_set_mark();
    NCONF_load(values, config_path, NULL);
    ERR_pop_to_mark();
    NCONF_free(values);
    return read(events, queue, sizeof(queue)) > 0;
}

bool config_includes(const char *config_path, const char *path)
{
    const file_id config = file_identify(config_path, -1), file = file_identify(path, -1);

    if (!S_ISREG(config.mode) || file_is_same(&config, &file))
        return false;

    const int events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    bool is_included = events >= 0 && inotify_add_watch(events, path, IN_OPEN) >= 0;

    for (int round = 0; is_included && round < ROUNDS; round++)
        is_included = opens_watched_file(config_path, events);
    if (events >= 0)
        close(events);
    return is_included;
}
