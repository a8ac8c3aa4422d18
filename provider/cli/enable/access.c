/* Who can replace the module, and who can read it. */
#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "enable.h"
#include "system/unix.h"

static bool is_trusted(uid_t user, uid_t config_owner)
{
    return user == 0 || user == config_owner;
}

/* Many systems give each user a group of their own, and let it write to all that they make. */
static bool has_only_trusted_members(gid_t id, uid_t config_owner)
{
    const struct group *group = getgrgid(id);
    const struct passwd *user;
    bool ok = group != NULL;

    for (char **name = ok ? group->gr_mem : NULL; ok && *name != NULL; name++)
        ok = (user = getpwnam(*name)) == NULL || is_trusted(user->pw_uid, config_owner);
    setpwent();
    while (ok && (user = getpwent()) != NULL)
        ok = user->pw_gid != id || is_trusted(user->pw_uid, config_owner);
    endpwent();
    return ok;
}

static bool can_others_write(const char *path, const struct stat *status, uid_t config_owner)
{
    if (S_ISDIR(status->st_mode) && (status->st_mode & S_ISVTX) != 0) /* as in /tmp */
        return false;
    return (status->st_mode & S_IWOTH) != 0 || acl_may_let_write(path, status->st_mode) ||
           ((status->st_mode & S_IWGRP) != 0 &&
            !has_only_trusted_members(status->st_gid, config_owner));
}

/* Cuts a real path down to its folder; false if it is the root. */
static bool go_up(char *path)
{
    char *slash = strrchr(path, '/');

    if (slash[1] == '\0')
        return false;
    slash[slash == path] = '\0';
    return true;
}

/* If not, `path` ends at the part that shuts others out. */
static bool is_public(char *path)
{
    struct stat status;

    do {
        if (stat(path, &status) != 0 ||
            (status.st_mode & (S_ISDIR(status.st_mode) ? S_IXOTH : S_IROTH)) == 0)
            return false;
    } while (go_up(path));
    return true;
}

static bool check_writers(enable_plan *plan, char *path, uid_t config_owner)
{
    static const char risk[] = "and so could put code in every program that reads this config; "
                               "install the module as root, as './run install' does";
    struct stat status;

    do {
        if (stat(path, &status) != 0)
            return enable_refuse(plan, "cannot examine %s: %s", path, strerror(errno));
        if (!is_trusted(status.st_uid, config_owner))
            return enable_refuse(plan, "user %u owns %s, %s", (unsigned)status.st_uid, path, risk);
        if (can_others_write(path, &status, config_owner))
            return enable_refuse(plan, "other users can write to %s, %s", path, risk);
    } while (go_up(path));
    return true;
}

bool enable_check_access(enable_plan *plan, const char *module)
{
    char config_path[PATH_MAX], path[PATH_MAX];
    struct stat config;

    if (realpath(plan->path, config_path) == NULL || stat(config_path, &config) != 0)
        return enable_refuse(plan, "cannot examine it: %s", strerror(errno));
    if (realpath(module, path) == NULL)
        return enable_refuse(plan, "cannot find its module, %s: %s", module, strerror(errno));
    if (!check_writers(plan, path, config.st_uid))
        return false;
    /* A user's own file is for that user's programs, whoever else may read it. */
    return config.st_uid != 0 || !is_public(config_path) || realpath(module, path) == NULL ||
           is_public(path) ||
           enable_refuse(plan,
                         "other users read it, but cannot reach the module through %s; install "
                         "the module for all, as './run install' does",
                         path);
}
