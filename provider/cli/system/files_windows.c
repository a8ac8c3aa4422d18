#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

#include <sddl.h>

#include <openssl/crypto.h>

#include "files_system.h"

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* Gives errno the cause of a call's failure. */
static bool succeeded(bool result)
{
    const DWORD error = GetLastError();

    if (!result)
        errno = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ? ENOENT
                : error == ERROR_ACCESS_DENIED || error == ERROR_WRITE_PROTECT ? EACCES
                : error == ERROR_SHARING_VIOLATION || error == ERROR_PIPE_BUSY ? EBUSY
                : error == ERROR_DISK_FULL                                     ? ENOSPC
                : error == ERROR_FILENAME_EXCED_RANGE                          ? ENAMETOOLONG
                                                                               : EINVAL;
    return result;
}

static HANDLE handle_of(int descriptor)
{
    return descriptor < 0 ? INVALID_HANDLE_VALUE : (HANDLE)_get_osfhandle(descriptor);
}

/* For asking about a file or a folder. */
static HANDLE look_at(const char *path)
{
    return CreateFileA(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static bool status_of_handle(file_status *out, HANDLE file)
{
    BY_HANDLE_FILE_INFORMATION info;

    if (!succeeded(file != INVALID_HANDLE_VALUE))
        return false;
    const DWORD type = GetFileType(file);
    if (type != FILE_TYPE_DISK) {
        *out = (file_status){.mode = (type == FILE_TYPE_PIPE ? S_IFIFO : S_IFCHR) | 0666,
                             .inode = (uintptr_t)file};
        return true;
    }
    if (!succeeded(GetFileInformationByHandle(file, &info)))
        return false;
    *out =
        (file_status){.mode = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? S_IFDIR : S_IFREG,
                      .device = info.dwVolumeSerialNumber,
                      .inode = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow,
                      .size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow};
    out->mode |= info.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? 0444 : 0666;
    return true;
}

bool status_of_path(file_status *out, const char *path)
{
    /* To ask about a named pipe would use up its connection. */
    if (_strnicmp(path, "\\\\.\\pipe\\", 9) == 0) {
        *out = (file_status){.mode = S_IFIFO | 0666};
        return true;
    }
    HANDLE file = look_at(path);
    const bool found = status_of_handle(out, file);

    CloseHandle(file);
    return found;
}

bool status_of_descriptor(file_status *out, int descriptor)
{
    return status_of_handle(out, handle_of(descriptor));
}

/* Without the prefix \\?\, so that it may have '/' in it. */
static bool path_of_handle(char out[PATH_MAX], HANDLE file)
{
    char path[PATH_MAX];
    const DWORD length = GetFinalPathNameByHandleA(file, path, sizeof(path), 0);

    if (!succeeded(length > 0 && length < sizeof(path)))
        return false;
    const bool is_remote = strncmp(path, "\\\\?\\UNC\\", 8) == 0;
    snprintf(out, PATH_MAX, "%s%s", is_remote ? "\\" : "", path + (is_remote ? 7 : 4));
    return true;
}

bool locate(location *at, const char *path)
{
    file_status status;
    const bool exists = status_of_path(&status, path);

    *at = (location){.name = at->path,
                     .is_open_file = exists && !S_ISREG(status.mode) && !S_ISDIR(status.mode)};
    if (at->is_open_file)
        return true;

    HANDLE file = look_at(path);
    const bool has_path =
        exists ? path_of_handle(at->path, file) : _fullpath(at->path, path, PATH_MAX) != NULL;
    CloseHandle(file);
    if (!has_path)
        return false;
    for (char *next = at->path; (next = strchr(next, '\\')) != NULL; at->name = next + 1)
        *next = '/';
    OPENSSL_strlcpy(at->folder, at->path, (size_t)(at->name - at->path) + 1);
    return status_of_path(&at->folder_status, at->folder);
}

int descriptor_named(const char *path)
{
    (void)path;
    return -1;
}

bool path_of_descriptor(char out[PATH_MAX], int descriptor)
{
    return path_of_handle(out, handle_of(descriptor));
}

/* Windows does not say. For ">>", its shells go to the end of the file. */
int flags_of_descriptor(int descriptor)
{
    (void)descriptor;
    return O_RDWR;
}

bool wait_to_retry(int descriptor, bool is_write)
{
    (void)descriptor, (void)is_write;
    return false;
}

int open_existing(const char *path, int flags)
{
    return open(path, flags | O_BINARY);
}

/* All rights for this process's user, and none inherited from the folder. For LocalFree. */
static PSECURITY_DESCRIPTOR new_private_security(void)
{
    union {
        TOKEN_USER token;
        char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
    } user;
    PSECURITY_DESCRIPTOR security = NULL;
    char *name, text[256];
    HANDLE token;
    DWORD size;

    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))
        return NULL;
    if (GetTokenInformation(token, TokenUser, &user, sizeof(user), &size) &&
        ConvertSidToStringSidA(user.token.User.Sid, &name)) {
        snprintf(text, sizeof(text), "D:P(A;;FA;;;%s)", name);
        LocalFree(name);
        ConvertStringSecurityDescriptorToSecurityDescriptorA(text, SDDL_REVISION_1, &security,
                                                             NULL);
    }
    CloseHandle(token);
    return security;
}

/* Shared for deletion, which lets it be renamed while it is open. */
int create_new(const char *path, bool is_private)
{
    SECURITY_ATTRIBUTES access = {sizeof(access), is_private ? new_private_security() : NULL,
                                  FALSE};

    if (!succeeded(!is_private || access.lpSecurityDescriptor != NULL))
        return -1;
    HANDLE file = CreateFileA(path, GENERIC_WRITE, FILE_SHARE_DELETE, &access, CREATE_NEW,
                              FILE_ATTRIBUTE_NORMAL, NULL);
    const bool is_made = succeeded(file != INVALID_HANDLE_VALUE);

    LocalFree(access.lpSecurityDescriptor);
    return is_made ? _open_osfhandle((intptr_t)file, O_WRONLY | O_BINARY) : -1;
}

static bool set_security(int descriptor, PSECURITY_DESCRIPTOR security)
{
    char path[PATH_MAX];

    return succeeded(security != NULL) && path_of_descriptor(path, descriptor) &&
           succeeded(SetFileSecurityA(path, DACL_SECURITY_INFORMATION, security));
}

bool make_private(int descriptor)
{
    PSECURITY_DESCRIPTOR security = new_private_security();
    const bool ok = set_security(descriptor, security);

    LocalFree(security);
    return ok;
}

bool copy_access(int to, const char *from, bool keeps_all)
{
    static DWORD security[(64 << 10) / sizeof(DWORD) + 64]; /* an ACL has at most 64 KiB */
    DWORD size;

    (void)keeps_all;
    return succeeded(GetFileSecurityA(from, DACL_SECURITY_INFORMATION, security, sizeof(security),
                                      &size)) &&
           set_security(to, security);
}

bool flush_to_disk(int descriptor)
{
    return succeeded(FlushFileBuffers(handle_of(descriptor)));
}

bool link_or_rename(const char *from, const char *to)
{
    return rename_over(from, to);
}

bool rename_over(const char *from, const char *to)
{
    return succeeded(MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
}
