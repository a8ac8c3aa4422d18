target_sources(hqctool PRIVATE command.c encoding.c keys.c plugin.c stanza.c wrap.c)
