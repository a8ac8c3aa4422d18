target_sources(hqctool PRIVATE block.c includes.c sections.c trial.c)
