/* Any file that a user may hand to hqctool as a key or as a ciphertext. */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <openssl/pem.h>

#include "age/keys.h"
#include "exchange/exchange.h"
#include "hqc/params.h"
#include "keys.h"

/* With no passphrase to be had, no input can demand billions of rounds of PBKDF2. */
#define NO_PASSPHRASE "file:/dev/null"

static void add_utf16_seed(const char *text, size_t length)
{
    uint8_t wide[2 + 2 * MAX_SHARE_BYTES] = {0xff, 0xfe};
    CHECK(length <= MAX_SHARE_BYTES);
    for (size_t i = 0; i < length; i++)
        wide[2 + 2 * i] = (uint8_t)text[i];
    add_seed(wide, 2 + 2 * length);
}

static void add_written_seed(BIO *file, int written)
{
    char *bytes = NULL;
    const size_t size = (size_t)BIO_get_mem_data(file, &bytes);
    CHECK(written == 1);
    add_seed(bytes, size);
    if (bytes[0] == '-')
        add_utf16_seed(bytes, size);
    CHECK(BIO_reset(file) == 1);
}

void fuzz_make_seeds(void)
{
    EVP_PKEY *key = sample_key(HQC_128);
    BIO *file = BIO_new(BIO_s_mem());
    add_written_seed(file, i2d_PUBKEY_bio(file, key));
    add_written_seed(file, i2d_PrivateKey_bio(file, key));
    add_written_seed(file, PEM_write_bio_PUBKEY(file, key));
    add_written_seed(file, PEM_write_bio_PrivateKey(file, key, NULL, NULL, 0, NULL, NULL));
    add_written_seed(file,
                     PEM_write_bio_PrivateKey(file, key, EVP_aes_128_cbc(), NULL, 0, NULL, "pass"));
    BIO_free(file);
    for (size_t set = HQC_128; set <= HQC_256; set++) {
        uint8_t ek[MAX_SHARE_BYTES];
        size_t size = sizeof ek;
        CHECK(EVP_PKEY_get_raw_public_key(sample_key(set), ek, &size));
        add_seed(ek, size);
    }
    char text[AGE_KEY_TEXT_CAPACITY];
    add_seed(text, age_key_format(text, sample_key(HQC_PARAMETER_SETS), true));
    add_seed(text, age_key_format(text, sample_key(HQC_PARAMETER_SETS), false));
    add_text_seed("text\r\n  -----BEGIN CERTIFICATE----- MAA= -----END CERTIFICATE-----\n");
    add_text_seed("\xef\xbb\xbf"
                  "0x12, 0xAB");
}

/* A path that leads to these bytes, in memory. */
static const char *path_to(fuzz_input contents)
{
    static char path[32];
    static int file = -1;
    if (file < 0) {
        file = memfd_create("input", 0);
        snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    }
    CHECK(ftruncate(file, 0) == 0);
    CHECK(pwrite(file, contents.data, contents.size, 0) == (ssize_t)contents.size);
    return path;
}

void fuzz_one(fuzz_input input_bytes)
{
    const char *path = path_to(input_bytes);
    const char *algorithm = input_bytes.size % 3 == 0 ? "HQC-128" : NULL;
    const output result = {.path = path, .data = (const uint8_t *)""};
    key_file key, other = {.key = sample_key(HQC_128)};

    if (key_file_open(&key, &(key_source){path, algorithm, NO_PASSPHRASE},
                      input_bytes.size % 4 >= 2)) {
        check_usable(key.key);
        certificate_warn(&key);
        /* Whatever opens as a key is kept, but for another key's raw seed. */
        CHECK(input_bytes.size == HQC_SEED_BYTES || !overwrite_check(&result, &other, NULL));
    } else {
        overwrite_check(&result, &other, NULL);
    }
    key_file_close(&key);

    input file = {"the input", (uint8_t *)text_of(input_bytes), input_bytes.size};
    CHECK(ciphertext_check(&file, sample_key(HQC_128)) ==
          (input_bytes.size == hqc_parameter_sets[HQC_128].ct_bytes));
    free(file.data);
}
