#include <sys/types.h>

#include <errno.h>
#include <stdio.h>
#include <sys/acl.h>
#include <sys/auxv.h>
#include <sys/extattr.h>
#include <unistd.h>

#include "unix.h"

enum {
    ATTRIBUTE_CAPACITY = 1 << 16
};

const char descriptor_folder[] = "/dev/fd";

bool process_own_path(char out[PATH_MAX])
{
    char path[PATH_MAX];

    return elf_aux_info(AT_EXECPATH, path, sizeof(path)) == 0 && path_resolve(out, path);
}

static acl_type_t acl_type_of(const char *path)
{
    return pathconf(path, _PC_ACL_NFS4) > 0 ? ACL_TYPE_NFS4 : ACL_TYPE_ACCESS;
}

/* For acl_free; or NULL if the mode says all. */
static acl_t find_acl(const char *path)
{
    acl_t acl = acl_get_file(path, acl_type_of(path));
    int is_trivial = 0;

    if (acl == NULL || acl_is_trivial_np(acl, &is_trivial) != 0 || !is_trivial)
        return acl;
    acl_free(acl);
    return NULL;
}

static bool copy_user_attributes(int to, const char *from)
{
    static unsigned char names[ATTRIBUTE_CAPACITY], value[ATTRIBUTE_CAPACITY];
    const int space = EXTATTR_NAMESPACE_USER;
    const ssize_t length = extattr_list_file(from, space, names, sizeof(names));
    char name[UCHAR_MAX + 1];

    for (ssize_t at = 0; at < length; at += 1 + names[at]) { /* each name follows its length */
        snprintf(name, sizeof(name), "%.*s", names[at], (const char *)names + at + 1);
        const ssize_t size = extattr_get_file(from, space, name, value, sizeof(value));
        if (size < 0 || size == sizeof(value) ||
            extattr_set_fd(to, space, name, value, (size_t)size) != size)
            return false;
    }
    return length >= 0 || errno == EOPNOTSUPP;
}

bool copy_attributes(int to, const char *from)
{
    acl_t acl = find_acl(from);
    const bool has_acl = acl == NULL || acl_set_fd_np(to, acl, acl_type_of(from)) == 0;

    if (acl != NULL)
        acl_free(acl);
    return has_acl && copy_user_attributes(to, from);
}

bool acl_may_let_write(const char *path, mode_t mode)
{
    acl_t acl = find_acl(path);

    (void)mode;
    if (acl != NULL)
        acl_free(acl);
    return acl != NULL;
}
