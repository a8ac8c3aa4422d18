# With HQC_FUZZ each target is a libFuzzer program. Without, it is a test that replays its seeds.
option(HQC_FUZZ "Link the fuzz targets with libFuzzer, as the fuzz preset does" OFF)

if(NOT HQC_ON_LINUX)
    hqc_skipped_test(fuzz Linux)
    return()
endif()

add_library(fuzz_harness OBJECT harness.c keys.c params.c)
target_compile_definitions(fuzz_harness PUBLIC _GNU_SOURCE MODULE_PATH="$<TARGET_FILE:hqc>")
target_include_directories(fuzz_harness PRIVATE ${PROJECT_SOURCE_DIR}/provider)
target_link_libraries(fuzz_harness PUBLIC test_support OpenSSL::SSL ${CMAKE_DL_LIBS})
add_custom_target(fuzz_targets)

function(hqc_fuzz_target name)
    add_executable(fuzz_${name} ${name}.c ${ARGN})
    target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/provider)
    target_link_libraries(fuzz_${name} PRIVATE fuzz_harness)
    add_dependencies(fuzz_${name} hqc)
    add_dependencies(fuzz_targets fuzz_${name})
    if(HQC_FUZZ)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(fuzz_${name} PRIVATE replay.c)
        add_test(NAME fuzz.${name} COMMAND fuzz_${name})
    endif()
endfunction()

foreach(name config expression field_spec gf2n_params hello key_file polynomial raw_key tls_share)
    hqc_fuzz_target(${name})
endforeach()
foreach(name expression field_spec polynomial)
    target_sources(fuzz_${name} PRIVATE field_text.c)
    target_link_libraries(fuzz_${name} PRIVATE gf2n_core)
endforeach()
target_link_libraries(fuzz_gf2n_params PRIVATE gf2n_core)

hqc_fuzz_target(der $<TARGET_OBJECTS:hqc_host>)
target_link_libraries(fuzz_der PRIVATE Threads::Threads)

# The parts of hqctool that read what users and age send.
set(tool_sources files.c options.c report.c bench.c
                 system/files_posix.c system/linux.c system/process_posix.c
                 age/encoding.c age/keys.c age/plugin.c age/stanza.c age/wrap.c
                 exchange/certificate.c exchange/ciphertext.c exchange/key_file.c
                 exchange/overwrite.c exchange/passphrase.c exchange/pem.c exchange/raw_key.c)
list(TRANSFORM tool_sources PREPEND ${PROJECT_SOURCE_DIR}/provider/cli/)
add_library(fuzz_tool STATIC ${tool_sources})
target_compile_definitions(fuzz_tool PUBLIC _GNU_SOURCE HQC_MODULE_SUFFIX=".so")
target_include_directories(fuzz_tool PUBLIC ${PROJECT_SOURCE_DIR}/provider/cli
                                            ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(fuzz_tool PRIVATE OpenSSL::Crypto)
foreach(name age_plugin user_file)
    hqc_fuzz_target(${name})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_tool)
endforeach()
