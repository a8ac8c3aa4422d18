/* PEM as editors, shells and mail leave it, rewritten as OpenSSL wants it. */
#include <string.h>

#include "exchange.h"

#define LINE_ENDS "\r\n"
#define SPACES " \t" LINE_ENDS
#define DASHES "-----"
#define END DASHES "END "

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* A header runs to its line's end, a boundary to its closing dashes, base64 to a space or dash. */
static size_t word_length(const char *text)
{
    size_t length = strlen(DASHES);

    if (starts_with(text, "Proc-Type:") || starts_with(text, "DEK-Info:"))
        return strcspn(text, LINE_ENDS);
    if (!starts_with(text, PEM_BEGIN) && !starts_with(text, END))
        return 1 + strcspn(text + 1, "-" SPACES);
    while (strchr(LINE_ENDS, text[length]) == NULL && !starts_with(text + length, DASHES))
        length++;
    return length + (text[length] == '-' ? strlen(DASHES) : 0);
}

BIO *pem_normalize(const char *text)
{
    BIO *lines = BIO_new(BIO_s_secmem());

    for (text = strstr(text, PEM_BEGIN); lines != NULL && text != NULL && *text != '\0';) {
        const char *end = text + word_length(text);

        /* A blank line must follow the last header. */
        if (BIO_write(lines, text, (int)(end - text)) <= 0 ||
            BIO_puts(lines, starts_with(text, "DEK-Info:") ? "\n\n" : "\n") <= 0) {
            BIO_free(lines);
            return NULL;
        }
        text = starts_with(text, END) ? strstr(end, PEM_BEGIN) : end + strspn(end, SPACES);
    }
    return lines;
}
