#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <openssl/crypto.h>

#include "bench.h"
#include "report.h"

enum {
    INPUT_CAPACITY = INPUT_LIMIT + 1 /* one byte more shows that a file is over the limit */
};

/* Paths */

bool file_is_standard(const char *path)
{
    return path == NULL || strcmp(path, "-") == 0;
}

int file_parse_descriptor(const char *digits)
{
    char *end;
    const long number = strtol(digits, &end, 10);

    return end == digits || *end != '\0' || number < 0 || number > INT_MAX ? -1 : (int)number;
}

bool path_join(char path[PATH_MAX], const char *start, const char *end)
{
    OPENSSL_strlcpy(path, start, PATH_MAX);
    if (OPENSSL_strlcat(path, end, PATH_MAX) < PATH_MAX - 1)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

/* The descriptor that an output's path stands for, or -1. */
static int descriptor_of(const char *path)
{
    return file_is_standard(path) ? STDOUT_FILENO : descriptor_named(path);
}

file_id file_identify(const char *path, int descriptor)
{
    const bool standard = file_is_standard(path);
    file_status status;
    location at;

    if (standard ? status_of_descriptor(&status, descriptor) : status_of_path(&status, path))
        return (file_id){status.mode, status.device, status.inode, ""};
    if (standard || errno != ENOENT || !locate(&at, path))
        return (file_id){0};

    file_id file = {S_IFREG, at.folder_status.device, at.folder_status.inode, ""};
    OPENSSL_strlcpy(file.new_name, at.name, sizeof(file.new_name));
    return file;
}

bool file_is_same(const file_id *a, const file_id *b)
{
    return a->mode != 0 && b->mode != 0 && a->device == b->device && a->inode == b->inode &&
           strcmp(a->new_name, b->new_name) == 0;
}

bool file_is_stored(const file_id *file)
{
    return S_ISREG(file->mode) || S_ISBLK(file->mode);
}

/* Inputs */

/* Without stdio, whose buffers would keep a copy of a key. */
static bool read_all(input *file, int descriptor, const char *kind)
{
    while (file->size < INPUT_CAPACITY) {
        const ssize_t count =
            read(descriptor, file->data + file->size, (unsigned)(INPUT_CAPACITY - file->size));
        if (count == 0)
            return true;
        if (count > 0)
            file->size += (size_t)count;
        else if (!wait_to_retry(descriptor, false))
            return REPORT_FAILURE("cannot read %s: %s", file->name, strerror(errno));
    }
    return REPORT_FAILURE("%s is over %d MiB, far more than %s", file->name, INPUT_LIMIT >> 20,
                          kind);
}

static bool read_path(input *file, const char *path, const char *kind)
{
    const bool standard = file_is_standard(path);

    *file = (input){standard ? "standard input" : path, OPENSSL_zalloc(INPUT_CAPACITY), 0};
    if (file->data == NULL)
        return REPORT_FAILURE("out of memory");
    if (standard)
        return read_all(file, STDIN_FILENO, kind);

    const int descriptor = open_existing(path, O_RDONLY);
    if (descriptor < 0)
        return REPORT_FAILURE("cannot open %s: %s", path, strerror(errno));
    const bool ok = read_all(file, descriptor, kind);
    close(descriptor);
    return ok;
}

bool input_read(input *file, const char *path)
{
    return read_path(file, path, "a key or a ciphertext") &&
           (file->size > 0 || REPORT_FAILURE("%s is empty", file->name));
}

bool input_read_config(input *file, const char *path)
{
    return read_path(file, path, "a config");
}

bool input_read_replaced(input *file, const char *path)
{
    const int descriptor = descriptor_of(path);
    char by_number[PATH_MAX];
    file_status status;

    *file = (input){0};
    if (!(descriptor >= 0 ? status_of_descriptor(&status, descriptor)
                          : status_of_path(&status, path)) ||
        !S_ISREG(status.mode) || status.size == 0)
        return true;
    if (descriptor >= 0) {
        if ((flags_of_descriptor(descriptor) & O_APPEND) != 0 ||
            lseek(descriptor, 0, SEEK_CUR) >= (off_t)status.size)
            return true;
        if (!path_of_descriptor(by_number, descriptor))
            return REPORT_FAILURE("cannot find the file behind descriptor %d", descriptor);
    }
    const bool ok = read_path(file, descriptor >= 0 ? by_number : path, "an earlier result");
    file->name = path;
    return ok;
}

bool input_copy_ascii(input *text, const input *file)
{
    *text = (input){file->name, OPENSSL_zalloc(file->size + 1), 0};
    if (text->data == NULL)
        return REPORT_FAILURE("out of memory");
    for (size_t i = 0; i < file->size; i++) {
        const uint8_t byte = file->data[i];
        if ((byte >= ' ' && byte <= '~') || byte == '\t' || byte == '\n' || byte == '\r')
            text->data[text->size++] = byte;
    }
    return true;
}

void input_free(input *file)
{
    OPENSSL_clear_free(file->data, file->size);
    file->data = NULL;
}

/*
 * Outputs. A regular file is replaced by renaming a draft. Anything else is a stream, and is
 * written in place: a descriptor, a pipe or a device.
 *
 *  1. Check every output, before we open a file that /dev/fd/N could be mistaken for.
 *  2. Write the streams. They may wait long for a reader, so no draft exists yet.
 *  3. With signals blocked, write the drafts and rename them all. If one fails, undo the rest.
 */

typedef struct {
    const output *result;
    location at;
    bool is_stream, exists;
    file_status status; /* before any writing, if it exists */
    int inherited;      /* the descriptor that the path stands for, or -1 */
    int descriptor;     /* of the draft or the stream, while open; else -1 */
    size_t written;
    char draft[PATH_MAX], backup[PATH_MAX];
    bool has_draft, has_backup, is_replaced;
} destination;

static bool cannot_write(const destination *to, int error)
{
    const char *path = to->result->path;

    return REPORT_FAILURE("cannot write %s: %s",
                          file_is_standard(path) ? "to standard output" : path, strerror(error));
}

static bool check_destination(destination *to)
{
    const char *path = to->result->path;

    to->inherited = descriptor_of(path);
    if (to->inherited >= 0) {
        to->is_stream = true;
        return (status_of_descriptor(&to->status, to->inherited) &&
                (flags_of_descriptor(to->inherited) & (O_WRONLY | O_RDWR)) != 0) ||
               cannot_write(to, EBADF);
    }
    if (!locate(&to->at, path))
        return cannot_write(to, errno);

    /* By the user's path, so that the kernel's rules for links in shared folders apply. */
    to->exists = status_of_path(&to->status, path);
    to->is_stream = to->exists && (to->at.is_open_file || !S_ISREG(to->status.mode));
    if (to->exists && S_ISDIR(to->status.mode))
        return cannot_write(to, EISDIR);
    /* A rename would replace a file that its owner has made read-only, and root passes access(). */
    if (to->exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return cannot_write(to, errno);
    if (to->exists && (to->status.mode & 0222) == 0 && !to->result->keeps_access)
        return cannot_write(to, EACCES);
    return to->is_stream || access(to->at.folder, W_OK) == 0 ||
           REPORT_FAILURE("cannot write %s: cannot make a file in its folder: %s", path,
                          strerror(errno));
}

static bool write_data(destination *to)
{
    while (to->written < to->result->size) {
        const ssize_t count = write(to->descriptor, to->result->data + to->written,
                                    (unsigned)(to->result->size - to->written));
        if (count >= 0)
            to->written += (size_t)count;
        else if (!wait_to_retry(to->descriptor, true))
            return cannot_write(to, errno);
    }
    /* A full disk may show only now. Pipes and devices have nothing to flush. */
    return (to->is_stream && !S_ISREG(to->status.mode) && !S_ISBLK(to->status.mode)) ||
           flush_to_disk(to->descriptor) || cannot_write(to, errno);
}

static bool open_stream(destination *to)
{
    const output *result = to->result;
    const bool is_file = S_ISREG(to->status.mode);

    to->descriptor = to->inherited >= 0
                         ? dup(to->inherited)
                         : open_existing(result->path, O_WRONLY | (is_file ? O_APPEND : 0));
    if (to->descriptor < 0)
        return cannot_write(to, errno);
    if (is_terminal(to->descriptor) && (result->secret || !result->is_key))
        return REPORT_FAILURE("will not write %s to a terminal; name a file, or use a pipe",
                              result->is_key ? "a private key" : "raw bytes");
    return !(is_file && result->secret && result->is_key) || make_private(to->descriptor) ||
           cannot_write(to, errno);
}

static bool write_stream(destination *to)
{
    if ((to->descriptor < 0 && !open_stream(to)) || !write_data(to))
        return false;
    if (S_ISFIFO(to->status.mode)) { /* so that its reader sees the end */
        close(to->descriptor);
        to->descriptor = -1;
    }
    return true;
}

/* A secret is its writer's alone. Another file keeps its mode and, where we may, its owner. */
static bool set_access(const destination *to)
{
    if (to->result->secret)
        return make_private(to->descriptor) || cannot_write(to, errno);
    if (!to->exists || copy_access(to->descriptor, to->at.path, to->result->keeps_access))
        return true;
    return !to->result->keeps_access
               ? cannot_write(to, errno)
               : REPORT_FAILURE(
                     "cannot write %s and keep its owner, permissions and attributes: %s",
                     to->result->path, strerror(errno));
}

static bool write_draft(destination *to, size_t index)
{
    char name[64];

    snprintf(name, sizeof(name), ".hqctool-%ld-%u-%zu", (long)getpid(),
             (unsigned)bench_nanoseconds(), index);
    if (!path_join(to->draft, to->at.folder, name) || !path_join(to->backup, to->draft, ".old"))
        return cannot_write(to, errno);
    to->descriptor = create_new(to->draft, to->result->secret || to->exists);
    to->has_draft = to->descriptor >= 0;
    return to->has_draft ? set_access(to) && write_data(to) : cannot_write(to, errno);
}

static bool replace(destination *to, bool keep_backup)
{
    if (keep_backup && to->exists) {
        to->has_backup = link_or_rename(to->at.path, to->backup);
        if (!to->has_backup)
            return cannot_write(to, errno);
    }
    to->is_replaced = rename_over(to->draft, to->at.path);
    return to->is_replaced || cannot_write(to, errno);
}

/* What went into a pipe is gone, but what we alone appended to a file can be cut off again. */
static bool undo_append(const destination *to)
{
    const off_t start = (off_t)to->status.size;
    file_status now;

    return S_ISREG(to->status.mode) && to->written > 0 &&
           status_of_descriptor(&now, to->descriptor) &&
           now.size == to->status.size + to->written && ftruncate(to->descriptor, start) == 0 &&
           lseek(to->descriptor, start, SEEK_SET) == start;
}

static void undo(destination *to)
{
    if (to->is_stream) {
        undo_append(to);
    } else if (to->has_backup && !rename_over(to->backup, to->at.path)) {
        report_error("cannot restore %s: %s; its old contents are in %s", to->result->path,
                     strerror(errno), to->backup);
        to->has_backup = false;
    } else if (to->is_replaced && !to->exists) {
        unlink(to->at.path);
    }
}

static void release(const destination *to)
{
    if (to->descriptor >= 0)
        close(to->descriptor);
    if (to->has_draft && !to->is_replaced)
        unlink(to->draft);
    if (to->has_backup)
        unlink(to->backup);
}

/* Steps 1 and 2. */
static bool write_streams(destination *all, size_t count)
{
    bool ok = true;

    for (size_t i = 0; ok && i < count; i++)
        ok = check_destination(&all[i]);
    /* Opening a FIFO waits for its reader, who may want the other output first. */
    for (size_t i = 0; ok && i < count; i++)
        ok = !all[i].is_stream || S_ISFIFO(all[i].status.mode) || open_stream(&all[i]);
    for (size_t i = 0; ok && i < count; i++)
        ok = !all[i].is_stream || write_stream(&all[i]);
    return ok;
}

/* Step 3. Nothing can fail after the last rename, so the last output needs no backup. */
static bool replace_files(destination *all, size_t count)
{
    bool ok = true;

    for (size_t i = 0; ok && i < count; i++)
        ok = all[i].is_stream || write_draft(&all[i], i);
    for (size_t i = 0; ok && i < count; i++)
        ok = all[i].is_stream || replace(&all[i], i + 1 < count);
    return ok;
}

bool output_write_all(const output *outputs, size_t count)
{
    destination all[OUTPUT_MAX_COUNT];

    for (size_t i = 0; i < count; i++)
        all[i] = (destination){.result = &outputs[i], .descriptor = -1};
    bool ok = write_streams(all, count);

    process_hold_signals(true);
    ok = ok && replace_files(all, count);
    for (size_t i = 0; i < count; i++) {
        if (!ok)
            undo(&all[i]);
        release(&all[i]);
    }
    if (!ok)
        process_hold_signals(false);
    return ok;
}
