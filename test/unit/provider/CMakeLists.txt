find_package(Threads REQUIRED)

add_library(provider_harness STATIC harness.c shorthand.c)
target_include_directories(provider_harness PRIVATE ${PROJECT_SOURCE_DIR}/test/unit)
target_include_directories(provider_harness SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
target_compile_definitions(provider_harness PUBLIC
    _GNU_SOURCE MODULE_DIR="$<TARGET_FILE_DIR:hqc>" TEST_DIR="${PROJECT_SOURCE_DIR}/test")
target_link_libraries(provider_harness PUBLIC hqc_core OpenSSL::SSL Threads::Threads)
add_dependencies(provider_harness hqc)

foreach(name answers keys kem tls)
    hqc_unit_test(provider_${name} SOURCES ${name}.c LIBRARIES provider_harness)
endforeach()
