# Benchmarks are built on request, need no cmocka, and land beside the module.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_library(bench_support STATIC EXCLUDE_FROM_ALL
            bench_support.c ${PROJECT_SOURCE_DIR}/provider/cli/bench.c)
target_compile_definitions(bench_support PRIVATE _GNU_SOURCE)
target_include_directories(bench_support PUBLIC
                           . ../support ${PROJECT_SOURCE_DIR}/core ${PROJECT_SOURCE_DIR}/provider/cli)

find_package(Threads REQUIRED)
add_executable(hqc_bench EXCLUDE_FROM_ALL
               hqc_bench.c bench_table.c peer.c stages.c threads.c through_evp.c
               ../support/tls_pair.c)
target_compile_definitions(hqc_bench PRIVATE HQC_MODULE="$<TARGET_FILE:hqc>")
target_link_libraries(hqc_bench PRIVATE bench_support hqc_core OpenSSL::SSL Threads::Threads
                      ${CMAKE_DL_LIBS})
add_dependencies(hqc_bench hqc)

add_executable(hqc_tune EXCLUDE_FROM_ALL tune.c)
target_link_libraries(hqc_tune PRIVATE bench_support hqc_core_checked)

add_subdirectory(fields)
if(TARGET ntl_peer)
    add_subdirectory(poly)
    add_subdirectory(structure)
endif()
