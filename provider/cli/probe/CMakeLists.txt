target_sources(hqctool PRIVATE command.c connection.c output.c starttls.c trial.c)
