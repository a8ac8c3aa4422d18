target_sources(hqctool PRIVATE access.c command.c file.c plan.c rules.c settings.c)
