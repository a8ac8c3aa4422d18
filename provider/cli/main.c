#include <errno.h>
#include <stdio.h>
#include <string.h>

#include <openssl/crypto.h>

#include "base/compiler.h"
#include "commands.h"
#include "module.h"
#include "options.h"
#include "report.h"
#include "system/process.h"

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"encap", command_encap, "make a ciphertext and a shared secret from a public key"},
    {"decap", command_decap, "recover the shared secret from a ciphertext"},
    {"age", command_age, "write a key for age, which encrypts files to it"},
    {"speed", command_speed, "time the KEMs, or TLS handshakes"},
    {"probe", command_probe, "list the HQC groups that a TLS server accepts"},
    {"field", command_field, "calculate in GF(2^n), or compare its representations"},
    {"enable", command_enable, "turn HQC on in OpenSSL's config, beside the groups in use"},
    {"disable", command_disable, "undo that"},
    {"doctor", command_doctor, "check that OpenSSL's config loads the module, and that it works"},
};

static void print_usage(FILE *stream)
{
    fputs("Usage: hqctool COMMAND [OPTION...]\n\n", stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-9s%s\n", commands[i].name, commands[i].summary);
    fputs("\n'hqctool COMMAND --help' describes a command. Keys come from 'openssl genpkey'.\n",
          stream);
}

/* True for "word", "-word" and "--word". */
static bool is_word(const char *argument, const char *word)
{
    return strcmp(argument + strspn(argument, "-"), word) == 0;
}

static int dispatch(int argc, char **argv)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(argv[0], commands[i].name) == 0)
            return commands[i].run(argc, argv);

    if (is_word(argv[0], "version")) {
        printf("hqctool %s, on %s\n", HQCTOOL_VERSION, OpenSSL_version(OPENSSL_VERSION));
        return EXIT_SUCCESS;
    }
    if (!is_word(argv[0], "help") && !is_word(argv[0], "h")) {
        report_error("there is no command '%s'; 'hqctool --help' lists them", argv[0]);
        return EXIT_USAGE;
    }
    if (argc > 1 && argv[1][0] != '-')
        return dispatch(2, (char *[]){argv[1], "--help", NULL});
    print_usage(stdout);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    if (!process_start()) {
        report_error("cannot ready the standard streams: %s", strerror(errno));
        return EXIT_FAILURE;
    }
    /* age runs us under this name. */
    const bool as_plugin = argc > 0 && process_is_named(argv[0], "age-plugin-hqc");
    if (argc < 2 && !as_plugin) {
        print_usage(stderr);
        return EXIT_USAGE;
    }

    const bool as_age = as_plugin && !(argc == 2 && is_word(argv[1], "version"));
    const int status =
        report_exit_status(as_age ? command_age(argc, argv) : dispatch(argc - 1, argv + 1));
    module_unload();
    return status;
}
