/* hqctool.manifest makes UTF-8 the code page, so the calls on `char` take any letters. */
#include "process.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "files_system.h"

static UINT console_code_page;

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(console_code_page);
}

bool process_start(void)
{
    _fmode = _O_BINARY;
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    console_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
    return true;
}

bool process_is_named(const char *program, const char *name)
{
    char stem[PATH_MAX];

    return _splitpath_s(program, NULL, 0, NULL, 0, stem, sizeof(stem), NULL, 0) == 0 &&
           _stricmp(stem, name) == 0;
}

bool process_own_path(char out[PATH_MAX])
{
    char path[PATH_MAX];
    const DWORD length = GetModuleFileNameA(NULL, path, sizeof(path));

    return length > 0 && length < sizeof(path) && path_resolve(out, path);
}

bool path_resolve(char out[PATH_MAX], const char *path)
{
    file_status status;
    location at;

    if (!status_of_path(&status, path) || !locate(&at, path))
        return false;
    memcpy(out, at.path, PATH_MAX);
    return true;
}

/* isatty would take NUL for one. */
bool is_terminal(int descriptor)
{
    DWORD mode;

    return GetConsoleMode((HANDLE)_get_osfhandle(descriptor), &mode);
}

/* OpenSSL reads the passphrase from standard input here. */
bool process_has_terminal(void)
{
    return is_terminal(_fileno(stdin));
}

static void (*on_expiry)(int unused);

static void CALLBACK call_on_expiry(void *unused, BOOLEAN has_fired)
{
    (void)unused, (void)has_fired;
    on_expiry(0);
}

void process_set_timer(double seconds, void (*expire)(int unused))
{
    static HANDLE timer;

    if (timer != NULL)
        DeleteTimerQueueTimer(NULL, timer, INVALID_HANDLE_VALUE);
    timer = NULL;
    on_expiry = expire;
    if (seconds > 0)
        CreateTimerQueueTimer(&timer, NULL, call_on_expiry, NULL, (DWORD)(seconds * 1000) + 1, 0,
                              0);
}

void process_hold_signals(bool held)
{
    SetConsoleCtrlHandler(NULL, held);
}
