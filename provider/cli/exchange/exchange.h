/* The files of the commands that use a key: key files, passphrases, ciphertexts and results. */
#ifndef CLI_EXCHANGE_H
#define CLI_EXCHANGE_H

#include <stdbool.h>

#include <openssl/evp.h>
#include <openssl/x509.h>

#include "files.h"
#include "options.h"

#define PEM_BEGIN "-----BEGIN "

/* As in openssl's commands. */
enum {
    PASSPHRASE_CAPACITY = 1024
};

/* The options -inkey, -algorithm and -passin. The last two may be NULL. */
typedef struct {
    const char *path;
    const char *algorithm; /* which the key must be of; the key may then be raw bytes */
    const char *passin;    /* as for passphrase_get */
} key_source;

#define PASSIN_HELP "its passphrase: pass:TEXT, env:NAME, file:PATH, fd:NUMBER or stdin"
#define ALGORITHM_HELP "its algorithm, which a key of raw bytes needs, such as HQC192-X25519"

typedef struct {
    EVP_PKEY *key;
    STACK_OF(X509) * certificates; /* all that were seen, whatever their keys */
    input contents;
    bool has_passphrase;
    char passphrase[PASSPHRASE_CAPACITY];
} key_file;

/*
 * The file is PEM, with any number of blocks, or DER. It may hold public keys, certificates,
 * PKCS#8 or PKCS#12; a private key is opened only if it is needed or there is no public one.
 * Or it has age's recipients or identities, one to a line. Reports a failure. Close the file even
 * then.
 */
bool key_file_open(key_file *file, const key_source *source, bool need_private);
void key_file_close(key_file *file);

/* Warns if the key has certificates, and each is out of date or does not allow encryption. */
void certificate_warn(const key_file *file);

/* These exit with a usage error if the output `path` is another option's file, by any name. */
void overwrite_refuse_file(const command_syntax *usage, const char *option, const char *path,
                           const char *other_option, file_id other);
void overwrite_refuse_key_files(const command_syntax *usage, const char *option, const char *path,
                                const key_source *key);

/*
 * Refuses an output that would replace a key, a certificate, the active config or the contents of
 * an input. `ciphertext` may be NULL.
 */
bool overwrite_check(const output *result, const key_file *key, const input *ciphertext);

/* The PEM blocks in `text`, with each boundary, header and word on its own line; or NULL. */
BIO *pem_normalize(const char *text);

/* These two report a failure. */
bool raw_key_check_algorithm(const char *name);
EVP_PKEY *raw_key_load(const input *file, const char *algorithm, bool is_private);

/* If the bytes could be a raw key, reports of which algorithms, and is true. */
bool raw_key_report_candidates(const input *file, bool is_private);

/* Whether a raw key other than a seed has this length, under any config. */
bool raw_key_has_size(size_t size);

/*
 * Gets the passphrase of the file `owner` from a source as in openssl-passphrase-options(1), or
 * from the terminal if `source` is NULL. The caller wipes it.
 */
bool passphrase_get(char passphrase[PASSPHRASE_CAPACITY], const char *source, const char *owner);

/* The file that `source` reads, if any. */
file_id passphrase_file(const char *source);

/* For a wrong passphrase: what an editor may have added to it, as ": ..."; or else "". */
const char *passphrase_likely_fault(const char passphrase[PASSPHRASE_CAPACITY]);

/* ": it is hex…" or ": it is base64…" if raw bytes were saved so; else "". `text` is its ASCII. */
const char *text_encoding_hint(const input *file, const input *text);

/* The level or composite whose ciphertexts have this length, or NULL. */
const char *ciphertext_algorithm(size_t size);

/* Whether the file has the length of a ciphertext for `key`. If not, reports the likely cause. */
bool ciphertext_check(const input *file, const EVP_PKEY *key);

#endif
