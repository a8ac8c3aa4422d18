target_sources(hqctool PRIVATE command.c credentials.c flights.c handshake.c kem.c)
