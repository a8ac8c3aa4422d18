/* What files.c needs beyond POSIX. Each system has a file that defines these. */
#ifndef CLI_FILES_SYSTEM_H
#define CLI_FILES_SYSTEM_H

#include <stdbool.h>

/* The folder whose entry N is this process's descriptor N. It has a file system to itself. */
extern const char descriptor_folder[];

/* Gives an open file the ACL and the other extended attributes of another. Sets errno. */
bool copy_attributes(int to, const char *from);

#endif
