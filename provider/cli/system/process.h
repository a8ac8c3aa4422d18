/* The process and its surroundings, on each system. */
#ifndef CLI_SYSTEM_PROCESS_H
#define CLI_SYSTEM_PROCESS_H

#include <limits.h>
#include <stdbool.h>

#ifdef _WIN32 /* whose own limit counts characters, where paths here are UTF-8 */
#undef PATH_MAX
#define PATH_MAX 4096
#endif

/* Readies the standard streams for bytes, and makes a failed write an error. Sets errno. */
bool process_start(void);

/* Whether `program`, as in argv[0], has this name. */
bool process_is_named(const char *program, const char *name);

/* The absolute path of this program, with no links, and with '/' between its parts. */
bool process_own_path(char out[PATH_MAX]);

/* The same for any file that exists. */
bool path_resolve(char out[PATH_MAX], const char *path);

bool is_terminal(int descriptor);

/* Whether there is one to ask for a passphrase at. */
bool process_has_terminal(void);

/* Calls `expire`, as a signal handler or on another thread, after that time. Zero cancels it. */
void process_set_timer(double seconds, void (*expire)(int unused));

/* Holds back Ctrl-C and the like, or lets them through again. */
void process_hold_signals(bool held);

#endif
