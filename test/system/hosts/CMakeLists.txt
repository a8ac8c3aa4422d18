# Programs that meet the module in each way that one can. suites/hosts.sh runs them.

add_library(host_steps OBJECT steps.c ../../support/tls_pair.c)
target_include_directories(host_steps PRIVATE ../../support)
target_include_directories(host_steps SYSTEM PRIVATE ${OPENSSL_INCLUDE_DIR})
target_compile_definitions(host_steps PRIVATE _GNU_SOURCE MODULE="$<TARGET_FILE:hqc>")

add_library(host_plugin MODULE)
target_link_libraries(host_plugin PRIVATE host_steps OpenSSL::SSL Threads::Threads)
set_target_properties(host_plugin PROPERTIES PREFIX "")

add_executable(host_with_plugins with_plugins.c)
target_link_libraries(host_with_plugins PRIVATE ${CMAKE_DL_LIBS})

add_executable(host_shared linked.c)
target_link_libraries(host_shared PRIVATE host_steps OpenSSL::SSL Threads::Threads)

# A static libcrypto needs what its pkg-config file lists, such as zlib and zstd on Debian 13.
cmake_path(GET OPENSSL_CRYPTO_LIBRARY PARENT_PATH folder)
set(needs "")
if(EXISTS ${folder}/pkgconfig/libcrypto.pc)
    file(STRINGS ${folder}/pkgconfig/libcrypto.pc needs REGEX "^Libs.private:")
    string(REGEX MATCHALL " -l[^ ]+" needs "${needs}")
    list(TRANSFORM needs STRIP)
endif()
set(static_openssl ${folder}/libssl.a ${folder}/libcrypto.a ${needs} Threads::Threads ${CMAKE_DL_LIBS})

# Where they cannot be linked, the tests of these programs show as skipped.
function(static_host name)
    set(source "int OPENSSL_init_ssl(long long, void *); int main(void) { return OPENSSL_init_ssl(0, 0); }")
    set(CMAKE_REQUIRED_LIBRARIES ${static_openssl})
    set(CMAKE_REQUIRED_LINK_OPTIONS ${ARGN})
    if(NOT HQC_LINKS_${name})
        unset(HQC_LINKS_${name} CACHE) # what was missing may have been installed since
    endif()
    if(EXISTS ${folder}/libssl.a)
        check_c_source_compiles("${source}" HQC_LINKS_${name})
    endif()
    if(HQC_LINKS_${name})
        add_executable(${name} linked.c)
        target_link_libraries(${name} PRIVATE host_steps ${static_openssl})
        target_link_options(${name} PRIVATE ${ARGN})
    endif()
endfunction()

include(CheckCSourceCompiles)
static_host(host_static)
static_host(host_exporting -rdynamic)
static_host(host_exporting_part LINKER:--export-dynamic-symbol=CRYPTO_*
            LINKER:--export-dynamic-symbol=EVP_PKEY_free)
static_host(host_fully_static -static)
