/* What differs between Linux, macOS and FreeBSD. Each has a file, with process_own_path() too. */
#ifndef CLI_SYSTEM_UNIX_H
#define CLI_SYSTEM_UNIX_H

#include <sys/stat.h>

#include "process.h"

/* The folder whose entry N is this process's descriptor N. It has a file system to itself. */
extern const char descriptor_folder[];

/* Gives an open file the ACL and the other extended attributes of another. Sets errno. */
bool copy_attributes(int to, const char *from);

/* Whether the file has an ACL that may let others write to it. */
bool acl_may_let_write(const char *path, mode_t mode);

#endif
