/* Why a file has the wrong length for a ciphertext. */
#include <string.h>

#include "base/compiler.h"
#include "exchange.h"
#include "report.h"

#define SPACES " \t\r\n"
#define HEX_TEXT "0123456789abcdefABCDEFxX:," SPACES
#define BASE64_TEXT "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/-_=" SPACES

static bool consists_of(const input *file, size_t from, const char *characters)
{
    return from + strspn((const char *)file->data + from, characters) == file->size;
}

/* A ciphertext u ‖ v ‖ salt has ⌈n/8⌉ + n1·n2/8 + 16 bytes, in either revision, and a composite's
 * has a point more. */
const char *ciphertext_algorithm(size_t size)
{
    static const struct {
        const char *name;
        size_t size;
    } levels[] = {{"HQC-128", 4433},
                  {"HQC-192", 8978},
                  {"HQC-256", 14421},
                  {"HQC192-X25519", 9010},
                  {"HQC256-X448", 14477}};

    for (size_t i = 0; i < COUNT_OF(levels); i++)
        if (levels[i].size == size)
            return levels[i].name;
    return NULL;
}

static bool is_hqc_alone(const char *algorithm)
{
    return strncmp(algorithm, "HQC-", 4) == 0;
}

const char *text_encoding_hint(const input *file, const input *text)
{
    /* Text loses at most a byte-order mark and, as UTF-16, half of its bytes. */
    if (text->size == 0 || 2 * text->size + 2 < file->size)
        return "";
    if (consists_of(text, 0, HEX_TEXT))
        return ": it is hex, and must be raw bytes ('xxd -r -p' decodes it)";
    if (consists_of(text, 0, BASE64_TEXT))
        return ": it is base64, and must be raw bytes ('base64 -d' decodes it)";
    return "";
}

static const char *likely_cause(const input *file, const input *text, size_t needed)
{
    if (file->size > needed && consists_of(file, needed, SPACES))
        return ": it has a line end after the ciphertext";
    if (strstr((const char *)text->data, PEM_BEGIN) != NULL)
        return ": it is PEM, like a key file, and a ciphertext is raw bytes";
    return text_encoding_hint(file, text);
}

bool ciphertext_check(const input *file, const EVP_PKEY *key)
{
    const size_t size = file->size, needed = (size_t)EVP_PKEY_get_size(key);
    const char *algorithm = EVP_PKEY_get0_type_name(key), *level = ciphertext_algorithm(size);
    input text;

    if (size == needed)
        return true;
    if (level != NULL)
        return REPORT_FAILURE(
            "%s is %zu bytes; %s needs %zu: it was made for a key of another %s, %s", file->name,
            size, algorithm, needed,
            is_hqc_alone(algorithm) && is_hqc_alone(level) ? "level" : "algorithm", level);
    if (input_copy_ascii(&text, file))
        report_error("%s is %zu bytes; %s needs %zu%s", file->name, size, algorithm, needed,
                     likely_cause(file, &text, needed));
    input_free(&text);
    return false;
}
