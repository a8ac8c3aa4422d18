#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <openssl/crypto.h>

#include "base/compiler.h"
#include "commands.h"
#include "module.h"
#include "options.h"
#include "report.h"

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

/*
 * A file that we open must not take the number of a closed standard stream, and so get its text.
 * /dev/null takes it, in the wrong direction, so that using the stream still fails.
 */
static bool reserve_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 &&
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) != stream)
            return REPORT_FAILURE("cannot open /dev/null: %s", strerror(errno));
    return true;
}

/* age runs us through a link of this name. */
static bool is_age_plugin(const char *program)
{
    const char *slash = strrchr(program, '/');

    return strcmp(slash != NULL ? slash + 1 : program, "age-plugin-hqc") == 0;
}

int main(int argc, char **argv)
{
    if (!reserve_standard_streams())
        return EXIT_FAILURE;
    const bool as_plugin = argc > 0 && is_age_plugin(argv[0]);
    if (argc < 2 && !as_plugin) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    /* A closed pipe and a limit on file sizes must be errors that we can clean up after. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    const bool as_age = as_plugin && !(argc == 2 && is_word(argv[1], "version"));
    const int status =
        report_exit_status(as_age ? command_age(argc, argv) : dispatch(argc - 1, argv + 1));
    module_unload();
    return status;
}
