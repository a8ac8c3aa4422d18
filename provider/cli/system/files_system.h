/* What files.c asks of each system. A call that fails sets errno. */
#ifndef CLI_SYSTEM_FILES_SYSTEM_H
#define CLI_SYSTEM_FILES_SYSTEM_H

#include <stdint.h>
#include <sys/stat.h>

#include "process.h"

typedef struct {
    mode_t mode; /* a socket counts as a FIFO */
    uint64_t device, inode, size;
} file_status;

bool status_of_path(file_status *out, const char *path);
bool status_of_descriptor(file_status *out, int descriptor);

/* Where a path leads once its symbolic links are followed. The file need not exist. */
typedef struct {
    char folder[PATH_MAX], path[PATH_MAX]; /* the folder ends in '/' */
    const char *name;                      /* the end of `path` */
    file_status folder_status;
    bool is_open_file; /* as /dev/fd/N is: such a link cannot be followed by name */
} location;

bool locate(location *at, const char *path);

/* N for /dev/fd/N under any name; else -1. */
int descriptor_named(const char *path);

/* A path by which the descriptor's file can be opened again. */
bool path_of_descriptor(char out[PATH_MAX], int descriptor);

/* O_RDONLY, O_WRONLY or O_RDWR, and perhaps O_APPEND. */
int flags_of_descriptor(int descriptor);

/* After a failed read or write: a descriptor that we inherit may be set not to block. */
bool wait_to_retry(int descriptor, bool is_write);

/* Each gives a descriptor or -1. A private file is for its owner alone. */
int open_existing(const char *path, int flags);
int create_new(const char *path, bool is_private);

bool make_private(int descriptor);

/* Gives an open file another's mode and, where we may, its owner; or all, with its attributes. */
bool copy_access(int to, const char *from, bool keeps_all);

bool flush_to_disk(int descriptor);

/* Gives a file a second name, or failing that renames it. */
bool link_or_rename(const char *from, const char *to);

bool rename_over(const char *from, const char *to);

#endif
