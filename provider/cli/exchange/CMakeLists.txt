target_sources(hqctool PRIVATE command.c ciphertext.c key_file.c passphrase.c raw_key.c)
