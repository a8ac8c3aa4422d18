add_library(test_support STATIC exchange.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC hqc_core)

if(HQC_CORE_ONLY)
    return()
endif()

add_library(evp_harness STATIC evp_harness.c evp_calls.c mock_provider.c stand_in_random.c watched_heap.c)
target_include_directories(evp_harness SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
target_compile_definitions(evp_harness PUBLIC
    _GNU_SOURCE HQC_VERSION="${PROJECT_VERSION}"
    MODULE_DIR="$<TARGET_FILE_DIR:hqc>" DATA_DIR="${PROJECT_SOURCE_DIR}/test/data")
target_link_libraries(evp_harness PUBLIC hqc_core OpenSSL::SSL Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(evp_harness hqc)
