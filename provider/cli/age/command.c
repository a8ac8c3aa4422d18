/* "hqctool age", which is also age-plugin-hqc: it writes keys for age, and is age's plugin. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include <openssl/crypto.h>

#include "commands.h"
#include "exchange/exchange.h"
#include "keys.h"
#include "module.h"
#include "options.h"
#include "plugin.h"
#include "report.h"

enum {
    RECIPIENTS_FILE_LINE_LIMIT = 8 << 10 /* age's */
};

static bool write_key(const key_file *file, const char *path, bool is_identity)
{
    char text[AGE_KEY_TEXT_CAPACITY];

    if (age_type_of_key(file->key) == NULL)
        return REPORT_FAILURE("%s holds a key of %s, and age takes only the composites; make one "
                              "with 'openssl genpkey -algorithm HQC192-X25519', or HQC256-X448",
                              file->contents.name, EVP_PKEY_get0_type_name(file->key));
    if (!is_identity)
        certificate_warn(file);

    const size_t length = age_key_format(text, file->key, is_identity);
    const output result = {path, (uint8_t *)text, length + 1, .secret = is_identity,
                           .is_key = true};
    text[length] = '\n';
    const bool ok =
        length > 0 && overwrite_check(&result, file, NULL) && output_write_all(&result, 1);
    if (ok && length > RECIPIENTS_FILE_LINE_LIMIT)
        report_error("note: this recipient is too long for 'age -R FILE'; "
                     "use 'age -r \"$(cat FILE)\"'");
    OPENSSL_cleanse(text, sizeof(text));
    return ok;
}

static bool convert(const key_source *source, const char *path, bool is_identity)
{
    key_file file = {0};
    const bool ok = module_load() && key_file_open(&file, source, is_identity) &&
                    write_key(&file, path, is_identity);

    key_file_close(&file);
    return ok;
}

/*
 * The plugin reads no config, so that none can keep a backup shut. age starts it in /tmp, where
 * anyone could put what a relative OPENSSL_MODULES names.
 */
static bool load_own_module(void)
{
    if (chdir("/") != 0)
        return REPORT_FAILURE("cannot leave the working folder: %s", strerror(errno));
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL);

    const char *path = module_own_path();
    if (path == NULL)
        return module_report_missing();
    return module_load_from(path) ||
           REPORT_FAILURE("cannot load %s: %s", path, report_openssl_reason());
}

/* Secrets pass through stdio's buffers, so those are ours to wipe. */
static bool serve(age_machine machine)
{
    static char buffers[2][BUFSIZ];

    setvbuf(stdin, buffers[0], _IOFBF, BUFSIZ);
    setvbuf(stdout, buffers[1], _IOFBF, BUFSIZ);
    const bool ok = age_plugin_run(machine, stdin, stdout, load_own_module);
    OPENSSL_cleanse(buffers, sizeof(buffers));
    return ok;
}

static age_machine machine_named(const command_syntax *usage, const char *name)
{
    if (strcmp(name, "recipient-v1") == 0)
        return AGE_RECIPIENT_V1;
    if (strcmp(name, "identity-v1") != 0)
        options_refuse(usage, "-age-plugin takes recipient-v1 or identity-v1, not '%s'", name);
    return AGE_IDENTITY_V1;
}

int command_age(int argc, char **argv)
{
    key_source key = {0};
    const char *out = NULL, *pubout = NULL, *machine = NULL;
    const command_option options[] = {
        {"inkey", "FILE", &key.path, "the private key; with -pubout, any key or a certificate"},
        {"algorithm", "NAME", &key.algorithm, ALGORITHM_HELP},
        {"passin", "SOURCE", &key.passin, PASSIN_HELP},
        {"pubout", NULL, &pubout, "write the recipient, which is public, and not the identity"},
        {"out", "FILE", &out, "gets it; an identity has mode 0600 (default: standard output)"},
        {"age-plugin", "NAME", &machine, "how age starts its plugin; not for use by hand"},
        {0},
    };
    const command_syntax usage = {
        "age", "-inkey FILE [-pubout] [-out FILE]",
        "Writes an HQC192-X25519 or HQC256-X448 key in the form that age takes.\n"
        "age then encrypts files of any size to it, with age-plugin-hqc in PATH:\n\n"
        "  hqctool age -inkey key.pem -pubout -out key.recipient\n"
        "  hqctool age -inkey key.pem -out key.identity\n"
        "  age -R key.recipient -o backup.age backup.tar\n"
        "  age -d -i key.identity -o backup.tar backup.age",
        options, 0};

    options_parse(&usage, argc, argv);
    if (machine != NULL) {
        if (key.path != NULL || out != NULL || pubout != NULL)
            options_refuse(&usage, "-age-plugin takes no other option");
        return serve(machine_named(&usage, machine)) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (key.path == NULL)
        options_refuse(&usage, "age needs a key, as -inkey FILE");
    overwrite_refuse_key_files(&usage, "out", out, &key);
    return convert(&key, out, pubout == NULL) ? EXIT_SUCCESS : EXIT_FAILURE;
}
