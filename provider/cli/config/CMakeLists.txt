target_sources(hqctool PRIVATE block.c sections.c trial.c)
