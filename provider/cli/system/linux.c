#include <errno.h>
#include <string.h>
#include <sys/xattr.h>

#include "unix.h"

enum {
    ATTRIBUTE_CAPACITY = 1 << 16 /* Linux's limit on a value, and on the list of names */
};

const char descriptor_folder[] = "/proc/self/fd";

bool process_own_path(char out[PATH_MAX])
{
    return path_resolve(out, "/proc/self/exe");
}

/* With an ACL, the group's bits are the most that any user named there may do. */
bool acl_may_let_write(const char *path, mode_t mode)
{
    return (mode & S_IWGRP) != 0 && getxattr(path, "system.posix_acl_access", NULL, 0) > 0;
}

/* The kernel's digests of the old contents would mark the new ones as damaged. */
static bool is_digest(const char *name)
{
    return strcmp(name, "security.ima") == 0 || strcmp(name, "security.evm") == 0;
}

bool copy_attributes(int to, const char *from)
{
    static char names[ATTRIBUTE_CAPACITY], value[ATTRIBUTE_CAPACITY];
    const ssize_t length = listxattr(from, names, sizeof(names));

    if (length < 0)
        return errno == ENOTSUP;
    fremovexattr(to, "system.posix_acl_access"); /* which a new file may inherit from its folder */
    for (const char *name = names; name < names + length; name += strlen(name) + 1) {
        if (is_digest(name))
            continue;
        const ssize_t size = getxattr(from, name, value, sizeof(value));
        if (size < 0 || fsetxattr(to, name, value, (size_t)size, 0) != 0)
            return false;
    }
    return true;
}
