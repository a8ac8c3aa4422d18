find_package(Threads REQUIRED)

add_library(provider_harness STATIC harness.c shorthand.c stand_in_random.c watched_heap.c)
target_include_directories(provider_harness PRIVATE ${PROJECT_SOURCE_DIR}/test/unit)
target_include_directories(provider_harness SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
target_compile_definitions(provider_harness PUBLIC
    _GNU_SOURCE HQC_VERSION="${PROJECT_VERSION}"
    MODULE_DIR="$<TARGET_FILE_DIR:hqc>" TEST_DIR="${PROJECT_SOURCE_DIR}/test")
target_link_libraries(provider_harness PUBLIC hqc_core OpenSSL::SSL Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(provider_harness hqc)

foreach(name certificates faults faulty_files hosts kem key_files keys loading reloading tls)
    hqc_unit_test(provider_${name} SOURCES ${name}.c LIBRARIES provider_harness)
endforeach()
foreach(name answers wiping)
    hqc_unit_test(provider_${name} SOURCES ${name}.c LIBRARIES provider_harness PER_BACKEND)
endforeach()

add_test(NAME unit.provider_hardening
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/hardening.sh $<TARGET_FILE:hqc>)
set_tests_properties(unit.provider_hardening PROPERTIES SKIP_RETURN_CODE 77 LABELS unit)
