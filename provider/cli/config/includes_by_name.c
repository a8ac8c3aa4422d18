/* Where the kernel does not tell which files OpenSSL's parser opens, the config's text must. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "files.h"
#include "sections.h"

/* Whether the line is ".include" with the file's path, or its folder's. */
static bool includes(char *line, const file_id *file, const file_id *folder)
{
    static const char directive[] = ".include";
    char *path = line + strspn(line, " \t");

    if (strncmp(path, directive, strlen(directive)) != 0)
        return false;
    path += strlen(directive);
    path += strspn(path, " \t=\"'");
    path[strcspn(path, "\"'#\r\n")] = '\0';
    for (size_t end = strlen(path); end > 0 && strchr(" \t", path[end - 1]) != NULL;)
        path[--end] = '\0';

    const file_id named = file_identify(path, -1);
    return file_is_same(&named, file) || file_is_same(&named, folder);
}

bool config_includes(const char *config_path, const char *path)
{
    const file_id config = file_identify(config_path, -1), file = file_identify(path, -1);
    char line[2 * PATH_MAX];
    bool is_included = false;
    location at;

    if (!S_ISREG(config.mode) || file_is_same(&config, &file) || !locate(&at, path))
        return false;

    const file_id folder = file_identify(at.folder, -1);
    FILE *stream = fopen(config_path, "r");
    while (stream != NULL && !is_included && fgets(line, sizeof(line), stream) != NULL)
        is_included = includes(line, &file, &folder);
    if (stream != NULL)
        fclose(stream);
    return is_included;
}
