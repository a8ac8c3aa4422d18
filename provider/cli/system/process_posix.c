#include "process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

/*
 * A file that we open must not take the number of a closed standard stream, and so get its text.
 * /dev/null takes it, in the wrong direction, so that using the stream still fails.
 */
bool process_start(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 &&
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) != stream)
            return false;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return true;
}

bool process_is_named(const char *program, const char *name)
{
    const char *slash = strrchr(program, '/');

    return strcmp(slash != NULL ? slash + 1 : program, name) == 0;
}

bool path_resolve(char out[PATH_MAX], const char *path)
{
    return realpath(path, out) != NULL;
}

bool is_terminal(int descriptor)
{
    return isatty(descriptor);
}

bool process_has_terminal(void)
{
    const int terminal = open("/dev/tty", O_RDONLY);

    return terminal >= 0 && close(terminal) == 0;
}

void process_set_timer(double seconds, void (*expire)(int unused))
{
    const long long microseconds = seconds > 0 ? (long long)(seconds * 1e6) + 1 : 0;
    const struct itimerval timer = {
        .it_value = {(time_t)(microseconds / 1000000), (suseconds_t)(microseconds % 1000000)}};

    signal(SIGALRM, expire);
    setitimer(ITIMER_REAL, &timer, NULL);
}

void process_hold_signals(bool held)
{
    static sigset_t before;
    static bool is_holding;
    sigset_t every_signal;

    sigfillset(&every_signal);
    if (held && !is_holding)
        sigprocmask(SIG_BLOCK, &every_signal, &before);
    if (!held && is_holding)
        sigprocmask(SIG_SETMASK, &before, NULL);
    is_holding = held;
}
