/* Passphrases, from the sources that openssl's commands take, read exactly as they read them. */
#include "exchange.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <openssl/evp.h>

#include "base/compiler.h"
#include "report.h"

/* What follows `prefix`; NULL if the text is NULL or starts otherwise. */
static const char *after(const char *text, const char *prefix)
{
    const size_t length = strlen(prefix);
    return text != NULL && strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

static bool too_long(void)
{
    return REPORT_FAILURE("the passphrase is over %d bytes", PASSPHRASE_CAPACITY - 1);
}

static bool from_text(char *passphrase, const char *text)
{
    return OPENSSL_strlcpy(passphrase, text, PASSPHRASE_CAPACITY) < PASSPHRASE_CAPACITY ||
           too_long();
}

static bool from_variable(char *passphrase, const char *name)
{
    const char *text = getenv(name);
    return text != NULL ? from_text(passphrase, text)
                        : REPORT_FAILURE("the variable %s is not set", name);
}

/* A byte at a time, so that what follows the line is left for the next reader. */
static bool from_first_line(char *passphrase, int descriptor)
{
    for (size_t i = 0; i < PASSPHRASE_CAPACITY; i++) {
        const ssize_t count = read(descriptor, &passphrase[i], 1);
        if (count < 0)
            return REPORT_FAILURE("cannot read the passphrase: %s", strerror(errno));
        if (count == 0 || passphrase[i] == '\n') {
            passphrase[i] = '\0';
            return true;
        }
    }
    return too_long();
}

static bool from_file(char *passphrase, const char *path)
{
    const int descriptor = open_existing(path, O_RDONLY);

    if (descriptor < 0)
        return REPORT_FAILURE("cannot open %s: %s", path, strerror(errno));
    const bool ok = from_first_line(passphrase, descriptor);
    close(descriptor);
    return ok;
}

static bool from_descriptor(char *passphrase, const char *digits)
{
    const int descriptor = file_parse_descriptor(digits);

    if (descriptor < 0)
        return REPORT_FAILURE("'%s' is not the number of a file descriptor", digits);
    return from_first_line(passphrase, descriptor);
}

static bool from_terminal(char *passphrase, const char *owner)
{
    char name[192], prompt[256];

    if (!process_has_terminal())
        return REPORT_FAILURE("%s is encrypted; give its passphrase with -passin", owner);
    snprintf(prompt, sizeof(prompt),
             "Passphrase for %s: ", report_escape(name, sizeof(name), owner));
    return EVP_read_pw_string(passphrase, PASSPHRASE_CAPACITY - 1, prompt, 0) == 0 ||
           REPORT_FAILURE("no passphrase was given");
}

bool passphrase_get(char passphrase[PASSPHRASE_CAPACITY], const char *source, const char *owner)
{
    static const struct {
        const char *prefix;
        bool (*get)(char *passphrase, const char *rest);
    } sources[] = {
        {"pass:", from_text},
        {"env:", from_variable},
        {"file:", from_file},
        {"fd:", from_descriptor},
    };

    memset(passphrase, 0, PASSPHRASE_CAPACITY);
    if (source == NULL)
        return from_terminal(passphrase, owner);
    if (strcmp(source, "stdin") == 0)
        return from_first_line(passphrase, STDIN_FILENO);
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        const char *rest = after(source, sources[i].prefix);
        if (rest != NULL)
            return sources[i].get(passphrase, rest);
    }
    /* The argument is not repeated, since it may be the passphrase itself. */
    return REPORT_FAILURE("-passin takes pass:TEXT, env:NAME, file:PATH, fd:NUMBER or stdin");
}

file_id passphrase_file(const char *source)
{
    const char *path = after(source, "file:"), *digits = after(source, "fd:");

    if (path != NULL)
        return file_identify(strcmp(path, "-") == 0 ? "./-" : path, -1);
    if (source != NULL && strcmp(source, "stdin") == 0)
        return file_identify(NULL, STDIN_FILENO);
    return file_identify(NULL, digits != NULL ? file_parse_descriptor(digits) : -1);
}

/* None of these is dropped, since openssl would have made it a part of the key's passphrase. */
const char *passphrase_likely_fault(const char passphrase[PASSPHRASE_CAPACITY])
{
    const size_t length = strlen(passphrase);

    if (after(passphrase, "\xff\xfe") != NULL || after(passphrase, "\xfe\xff") != NULL)
        return ": it starts with the byte-order mark of UTF-16; save it as UTF-8, with no mark";
    if (after(passphrase, "\xef\xbb\xbf") != NULL)
        return ": it starts with a byte-order mark, which counts; save it without one";
    if (length + 1 < PASSPHRASE_CAPACITY && passphrase[length + 1] != '\0')
        return ": it has a zero byte, as UTF-16 has, and ends there; save it as UTF-8";
    if (length == 0)
        return ": it is empty";
    if (strchr(passphrase, '\r') != NULL)
        return ": it has a carriage return, which counts; save it with Unix line ends";
    if (isspace((unsigned char)passphrase[0]) || isspace((unsigned char)passphrase[length - 1]))
        return ": it starts or ends with white space, which counts";
    return "";
}
