/* The commands that try a config in a forked process, and keep its owner and mode. */
#include <stdlib.h>

#include "commands.h"
#include "report.h"

static int refuse(int argc, char **argv)
{
    (void)argc;
    report_error("%s is not offered on Windows; set OPENSSL_CONF to the full path of openssl.cnf "
                 "or tls.cnf in share\\hqc-provider",
                 argv[0]);
    return EXIT_FAILURE;
}

int command_enable(int argc, char **argv)
{
    return refuse(argc, argv);
}

int command_disable(int argc, char **argv)
{
    return refuse(argc, argv);
}

int command_doctor(int argc, char **argv)
{
    return refuse(argc, argv);
}
