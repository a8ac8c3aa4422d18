target_sources(hqctool PRIVATE block.c command.c config.c findings.c groups.c policy.c self_test.c)
