add_library(own_stack STATIC own_stack.c)
target_compile_options(own_stack PRIVATE -fno-lto) # it may change any register that a call may

add_library(test_support STATIC exchange.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC hqc_core own_stack)

if(HQC_CORE_ONLY)
    return()
endif()

add_library(evp_harness STATIC evp_harness.c evp_calls.c mock_provider.c)
if(NOT WIN32)
    target_sources(evp_harness PRIVATE upcalls.c watched_heap.c)
endif()
if(HQC_ON_LINUX)
    target_sources(evp_harness PRIVATE stand_in_random.c)
endif()
target_include_directories(evp_harness SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
target_compile_definitions(evp_harness PUBLIC
    _GNU_SOURCE HQC_VERSION="${PROJECT_VERSION}"
    MODULE_FILE="$<TARGET_FILE:hqc>" MODULE_DIR="$<TARGET_FILE_DIR:hqc>" DATA_DIR="${PROJECT_SOURCE_DIR}/test/data")
target_link_libraries(evp_harness PUBLIC hqc_core OpenSSL::SSL Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(evp_harness hqc)
