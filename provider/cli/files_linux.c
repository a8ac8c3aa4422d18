#include "files_system.h"

#include <errno.h>
#include <string.h>
#include <sys/xattr.h>

enum {
    ATTRIBUTE_CAPACITY = 1 << 16 /* Linux's limit on a value, and on the list of names */
};

const char descriptor_folder[] = "/proc/self/fd";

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
