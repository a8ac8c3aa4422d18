target_sources(hqctool PRIVATE certificate.c ciphertext.c command.c key_file.c overwrite.c
               passphrase.c pem.c raw_key.c)
