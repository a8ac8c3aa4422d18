#include <copyfile.h>
#include <fcntl.h>
#include <mach-o/dyld.h>
#include <sys/acl.h>
#include <unistd.h>

#include "unix.h"

const char descriptor_folder[] = "/dev/fd";

bool process_own_path(char out[PATH_MAX])
{
    char path[PATH_MAX];
    uint32_t size = sizeof(path);

    return _NSGetExecutablePath(path, &size) == 0 && path_resolve(out, path);
}

bool copy_attributes(int to, const char *from)
{
    const int source = open(from, O_RDONLY);
    const bool ok = source >= 0 && fcopyfile(source, to, NULL, COPYFILE_ACL | COPYFILE_XATTR) == 0;

    if (source >= 0)
        close(source);
    return ok;
}

/* An ACL here is apart from the mode. The usual ones of home folders only deny. */
bool acl_may_let_write(const char *path, mode_t mode)
{
    acl_t acl = acl_get_file(path, ACL_TYPE_EXTENDED);
    bool allows = false;
    acl_entry_t entry;
    acl_tag_t tag;

    (void)mode;
    if (acl == NULL)
        return false;
    for (int which = ACL_FIRST_ENTRY; acl_get_entry(acl, which, &entry) == 0;
         which = ACL_NEXT_ENTRY)
        allows |= acl_get_tag_type(entry, &tag) != 0 || tag == ACL_EXTENDED_ALLOW;
    acl_free(acl);
    return allows;
}
