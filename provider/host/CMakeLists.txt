# All that the module asks of the OpenSSL that loads it. It uses OpenSSL's headers, and no library.
add_library(hqc_host OBJECT
    host.c errors.c memory.c params.c random.c providers.c properties.c oid.c der.c pbes2.c output.c)
target_include_directories(hqc_host PUBLIC ..)
target_include_directories(hqc_host SYSTEM PUBLIC ${OPENSSL_INCLUDE_DIR})
target_compile_definitions(hqc_host PUBLIC _GNU_SOURCE)
target_link_libraries(hqc_host PUBLIC hqc_base $<IF:$<BOOL:${WIN32}>,bcrypt,Threads::Threads>)
