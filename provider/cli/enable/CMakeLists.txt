target_sources(hqctool PRIVATE command.c file.c promises.c settings.c)
