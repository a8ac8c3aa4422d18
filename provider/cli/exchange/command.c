/* encap and decap, with the options and files of "openssl pkeyutl -encap" and "-decap". */
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <openssl/evp.h>

#include "base/compiler.h"
#include "commands.h"
#include "exchange.h"
#include "files.h"
#include "module.h"
#include "options.h"
#include "report.h"

enum {
    SECRET_CAPACITY = 64
};

typedef struct {
    key_source key;
    const char *in, *out, *secret, *pkeyopt;
    const char *pubin, *certin, *keyform; /* the key file's contents tell us all three */
} request;

static bool set_parameter(EVP_PKEY_CTX *context, const char *assignment)
{
    const char *colon = strchr(assignment, ':');
    char name[64];

    if (colon == NULL)
        return REPORT_FAILURE("-pkeyopt takes NAME:VALUE");
    snprintf(name, sizeof(name), "%.*s", (int)(colon - assignment), assignment);
    return EVP_PKEY_CTX_ctrl_str(context, name, colon + 1) > 0 ||
           REPORT_FAILURE("cannot set %s: %s", name, report_openssl_reason());
}

static bool encapsulate(EVP_PKEY_CTX *context, const key_file *key, const request *files)
{
    size_t size = (size_t)EVP_PKEY_get_size(key->key);
    uint8_t *ciphertext = OPENSSL_malloc(size), secret[SECRET_CAPACITY];
    size_t secret_size = sizeof(secret);

    certificate_warn(key);
    bool ok = (ciphertext != NULL && EVP_PKEY_encapsulate_init(context, NULL) == 1) ||
              REPORT_FAILURE("cannot encapsulate: %s", report_openssl_reason());
    ok = ok && (files->pkeyopt == NULL || set_parameter(context, files->pkeyopt));
    ok = ok && (EVP_PKEY_encapsulate(context, ciphertext, &size, secret, &secret_size) == 1 ||
                REPORT_FAILURE("cannot encapsulate: %s", report_openssl_reason()));

    const output results[] = {
        {files->out, ciphertext, size, .secret = false},
        {files->secret, secret, secret_size, .secret = true},
    };
    ok = ok && overwrite_check(&results[0], key, NULL) && overwrite_check(&results[1], key, NULL) &&
         output_write_all(results, COUNT_OF(results));
    OPENSSL_cleanse(secret, sizeof(secret));
    OPENSSL_free(ciphertext);
    return ok;
}

static bool decapsulate(EVP_PKEY_CTX *context, const key_file *key, const request *files)
{
    uint8_t secret[SECRET_CAPACITY];
    output result = {files->secret != NULL ? files->secret : files->out, secret, sizeof(secret),
                     .secret = true};
    input ciphertext;

    bool ok = input_read(&ciphertext, files->in) && ciphertext_check(&ciphertext, key->key);
    if (ok && (EVP_PKEY_decapsulate_init(context, NULL) != 1 ||
               EVP_PKEY_decapsulate(context, secret, &result.size, ciphertext.data,
                                    ciphertext.size) != 1))
        ok = REPORT_FAILURE("cannot decapsulate: %s", report_openssl_reason());

    ok = ok && overwrite_check(&result, key, &ciphertext) && output_write_all(&result, 1);
    OPENSSL_cleanse(secret, sizeof(secret));
    input_free(&ciphertext);
    return ok;
}

static int with_key(bool (*operation)(EVP_PKEY_CTX *, const key_file *, const request *),
                    const request *files, bool need_private)
{
    key_file key = {0};
    EVP_PKEY_CTX *context = NULL;
    bool ok = module_load() && key_file_open(&key, &files->key, need_private);

    if (ok && (context = EVP_PKEY_CTX_new_from_pkey(NULL, key.key, MODULE_QUERY)) == NULL)
        ok = REPORT_FAILURE("cannot use the key: %s", report_openssl_reason());
    ok = ok && operation(context, &key, files);
    EVP_PKEY_CTX_free(context);
    key_file_close(&key);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static void check_encap_files(const command_syntax *usage, const request *files)
{
    const file_id out = file_identify(files->out, STDOUT_FILENO);
    const file_id secret = file_identify(files->secret, STDOUT_FILENO);
    const file_id standard = file_identify(NULL, STDOUT_FILENO);

    if (file_is_same(&out, &standard) && file_is_same(&secret, &standard))
        options_refuse(usage, "the ciphertext and the secret cannot share standard output");
    overwrite_refuse_file(usage, "secret", files->secret, "out", out);
    /* A pipe would carry the secret to the ciphertext's reader. /dev/null may take both. */
    if (file_is_same(&secret, &out) && S_ISFIFO(out.mode))
        options_refuse(usage, "the ciphertext and the secret cannot share a pipe or a socket");
    overwrite_refuse_key_files(usage, "secret", files->secret, &files->key);
    overwrite_refuse_key_files(usage, "out", files->out, &files->key);
}

static void check_decap_files(const command_syntax *usage, const request *files)
{
    const char *option = files->out != NULL ? "out" : "secret";
    const char *path = files->out != NULL ? files->out : files->secret;

    if (file_is_standard(files->key.path) && file_is_standard(files->in))
        options_refuse(usage, "the key and the ciphertext cannot share standard input");
    if (files->in == NULL && is_terminal(STDIN_FILENO))
        options_refuse(usage, "decap needs a ciphertext, as -in FILE or through a pipe");
    overwrite_refuse_key_files(usage, option, path, &files->key);
    overwrite_refuse_file(usage, option, path, "in", file_identify(files->in, STDIN_FILENO));
}

static void parse_request(const command_syntax *usage, int argc, char **argv, const request *files)
{
    options_parse(usage, argc, argv);
    if (files->key.path == NULL)
        options_refuse(usage, "%s needs a key, as -inkey FILE", usage->command);
    if (files->keyform != NULL && strcasecmp(files->keyform, "PEM") != 0 &&
        strcasecmp(files->keyform, "DER") != 0 && strcasecmp(files->keyform, "P12") != 0)
        options_refuse(usage, "-keyform takes PEM, DER or P12, not '%s'", files->keyform);
}

#define UNNEEDED_HELP "accepted, as by pkeyutl, but never needed"

int command_encap(int argc, char **argv)
{
    request files = {0};
    const command_option options[] = {
        {"inkey", "FILE", &files.key.path, "the public key, a certificate, or the private key"},
        {"algorithm", "NAME", &files.key.algorithm, ALGORITHM_HELP},
        {"passin", "SOURCE", &files.key.passin, PASSIN_HELP},
        {"out", "FILE", &files.out, "gets the ciphertext (default: standard output)"},
        {"secret", "FILE", &files.secret, "gets the shared secret, with mode 0600"},
        {"pkeyopt", "NAME:VALUE", &files.pkeyopt, "hexikme:HEX fixes the randomness, for tests"},
        {"pubin", NULL, &files.pubin, UNNEEDED_HELP},
        {"certin", NULL, &files.certin, UNNEEDED_HELP},
        {"keyform", "FORM", &files.keyform, UNNEEDED_HELP},
        {0},
    };
    const command_syntax usage = {
        "encap", "-inkey FILE [-out FILE] -secret FILE",
        "Makes a random secret, and a ciphertext from which the owner of the\n"
        "key can recover it. Both are raw bytes.",
        options, 0};

    parse_request(&usage, argc, argv, &files);
    if (files.secret == NULL)
        options_refuse(&usage, "encap needs a place for the secret, as -secret FILE");
    check_encap_files(&usage, &files);
    return with_key(encapsulate, &files, false);
}

int command_decap(int argc, char **argv)
{
    request files = {0};
    const command_option options[] = {
        {"inkey", "FILE", &files.key.path, "the private key"},
        {"algorithm", "NAME", &files.key.algorithm, ALGORITHM_HELP},
        {"passin", "SOURCE", &files.key.passin, PASSIN_HELP},
        {"in", "FILE", &files.in, "the ciphertext, as raw bytes (default: standard input)"},
        {"secret", "FILE", &files.secret,
         "gets the secret, with mode 0600 (default: standard output)"},
        {"out", "FILE", &files.out, "the same as -secret"},
        {"keyform", "FORM", &files.keyform, UNNEEDED_HELP},
        {0},
    };
    const command_syntax usage = {
        "decap", "-inkey FILE [-in FILE] [-secret FILE]",
        "Recovers the secret from a ciphertext. By design, one that was altered\n"
        "or made for another key gives an unrelated secret, and no error.",
        options, 0};

    parse_request(&usage, argc, argv, &files);
    if (files.secret != NULL && files.out != NULL)
        options_refuse(&usage, "decap has one result; give -secret or -out, not both");
    check_decap_files(&usage, &files);
    return with_key(decapsulate, &files, true);
}
