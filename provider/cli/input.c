#include "input.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include <openssl/crypto.h>

#include "report.h"

/* One byte more shows that a file is over the limit. */
enum {
    CAPACITY = INPUT_LIMIT + 1
};

bool is_standard_stream(const char *path)
{
    return path == NULL || strcmp(path, "-") == 0;
}

/* Without stdio, whose buffers would keep a copy of a key. */
static bool read_all(input *file, int descriptor)
{
    while (file->size < CAPACITY) {
        const ssize_t count = read(descriptor, file->data + file->size, CAPACITY - file->size);
        if (count == 0)
            return file->size > 0 || FAIL("%s is empty", file->name);
        if (count < 0)
            return FAIL("cannot read %s: %s", file->name, strerror(errno));
        file->size += (size_t)count;
    }
    return FAIL("%s is over %d MiB, far more than a key or a ciphertext", file->name,
                INPUT_LIMIT >> 20);
}

bool input_read(input *file, const char *path)
{
    const bool standard = is_standard_stream(path);

    *file = (input){standard ? "standard input" : path, OPENSSL_zalloc(CAPACITY), 0};
    if (file->data == NULL)
        return FAIL("out of memory");
    if (standard)
        return read_all(file, STDIN_FILENO);

    const int descriptor = open(path, O_RDONLY);
    if (descriptor < 0)
        return FAIL("cannot open %s: %s", path, strerror(errno));
    const bool ok = read_all(file, descriptor);
    close(descriptor);
    return ok;
}

void input_free(input *file)
{
    OPENSSL_clear_free(file->data, CAPACITY);
    file->data = NULL;
}
