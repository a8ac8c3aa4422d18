#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <openssl/crypto.h>

#include "files.h"
#include "files_system.h"
#include "unix.h"

enum {
    MAX_LINKS = 40 /* in one path, as in Linux */
};

static bool take_status(file_status *out, int result, const struct stat *status)
{
    if (result != 0)
        return false;
    const mode_t mode = S_ISSOCK(status->st_mode) ? S_IFIFO | 0666 : status->st_mode;
    *out = (file_status){mode, (uint64_t)status->st_dev, status->st_ino, (uint64_t)status->st_size};
    return true;
}

bool status_of_path(file_status *out, const char *path)
{
    struct stat status;

    return take_status(out, stat(path, &status), &status);
}

bool status_of_descriptor(file_status *out, int descriptor)
{
    struct stat status;

    return take_status(out, fstat(descriptor, &status), &status);
}

/* realpath would fail on a link to a file that does not exist yet. */
bool locate(location *at, const char *path)
{
    file_status descriptors;
    const bool has_descriptors = status_of_path(&descriptors, descriptor_folder);
    char target[PATH_MAX];

    if (!path_join(at->path, path[0] == '/' ? "" : "./", path))
        return false;
    for (int links = 0; links <= MAX_LINKS; links++) {
        at->name = strrchr(at->path, '/') + 1;
        OPENSSL_strlcpy(at->folder, at->path, (size_t)(at->name - at->path) + 1);
        if (!status_of_path(&at->folder_status, at->folder))
            return false;
        at->is_open_file = has_descriptors && at->folder_status.device == descriptors.device;

        const ssize_t length =
            at->is_open_file ? -1 : readlink(at->path, target, sizeof(target) - 1);
        if (length < 0)
            return true;
        target[length] = '\0';
        if (!path_join(at->path, target[0] == '/' ? "" : at->folder, target))
            return false;
    }
    errno = ELOOP;
    return false;
}

int descriptor_named(const char *path)
{
    char folder[PATH_MAX], own[PATH_MAX];
    location at;

    return locate(&at, path) && path_resolve(folder, at.folder) &&
                   path_resolve(own, descriptor_folder) && strcmp(folder, own) == 0
               ? file_parse_descriptor(at.name)
               : -1;
}

bool path_of_descriptor(char out[PATH_MAX], int descriptor)
{
    return snprintf(out, PATH_MAX, "%s/%d", descriptor_folder, descriptor) > 0;
}

int flags_of_descriptor(int descriptor)
{
    return fcntl(descriptor, F_GETFL) & (O_WRONLY | O_RDWR | O_APPEND);
}

bool wait_to_retry(int descriptor, bool is_write)
{
    return errno == EAGAIN &&
           poll(&(struct pollfd){descriptor, is_write ? POLLOUT : POLLIN, 0}, 1, -1) == 1;
}

int open_existing(const char *path, int flags)
{
    return open(path, flags | O_NOCTTY);
}

int create_new(const char *path, bool is_private)
{
    return open(path, O_WRONLY | O_CREAT | O_EXCL, is_private ? 0600 : 0666);
}

bool make_private(int descriptor)
{
    return fchmod(descriptor, 0600) == 0;
}

bool copy_access(int to, const char *from, bool keeps_all)
{
    struct stat old;

    if (stat(from, &old) != 0)
        return false;
    const bool same_owner = fchown(to, old.st_uid, old.st_gid) == 0;
    return (!keeps_all || (same_owner && copy_attributes(to, from))) &&
           fchmod(to, old.st_mode & (keeps_all ? 07777 : 0777)) == 0;
}

bool flush_to_disk(int descriptor)
{
    return fsync(descriptor) == 0 || errno == EINVAL;
}

/* A link to another user's file may be impossible to remove. */
bool link_or_rename(const char *from, const char *to)
{
    struct stat status;

    return (stat(from, &status) == 0 && status.st_uid == geteuid() && link(from, to) == 0) ||
           rename_over(from, to);
}

bool rename_over(const char *from, const char *to)
{
    return rename(from, to) == 0;
}
