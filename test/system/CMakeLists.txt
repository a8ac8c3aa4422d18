# Each function test_NAME in SUITE.sh is the test system.SUITE.NAME. harness.sh runs it.

if(NOT HQC_ON_LINUX) # the suites use bash 4, GNU's tools, ldd and namespaces
    hqc_skipped_test(system Linux)
    return()
endif()

find_program(HQC_OPENSSL openssl HINTS ${OPENSSL_INCLUDE_DIR}/../bin REQUIRED)

# The tests call these by name, and must get the ones that belong to this build.
set(programs ${CMAKE_CURRENT_BINARY_DIR}/bin)
file(MAKE_DIRECTORY ${programs})
foreach(program IN ITEMS ${HQC_OPENSSL} ${PROJECT_BINARY_DIR}/hqctool
                         ${CMAKE_COMMAND} ${CMAKE_CPACK_COMMAND})
    cmake_path(GET program FILENAME name)
    file(CREATE_LINK ${program} ${programs}/${name} SYMBOLIC)
endforeach()

file(GLOB suites CONFIGURE_DEPENDS suites/*.sh)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${suites})
foreach(file IN LISTS suites)
    cmake_path(GET file STEM suite)
    file(STRINGS ${file} functions REGEX "^test_[a-z0-9_]+\\(\\)")
    file(STRINGS ${file} likely_functions REGEX "^[ \t]*(function[ \t]+)?test_[^ =]* *[({]")
    if(NOT functions OR NOT functions STREQUAL likely_functions)
        message(FATAL_ERROR "${file} needs tests, each starting a line as test_lower_case()")
    endif()
    list(TRANSFORM functions REPLACE "^test_([a-z0-9_]+).*" "\\1")
    foreach(name IN LISTS functions)
        add_test(NAME system.${suite}.${name}
                 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/harness.sh ${PROJECT_BINARY_DIR} ${suite} ${name})
        set_tests_properties(system.${suite}.${name} PROPERTIES
                             SKIP_RETURN_CODE 77 LABELS system TIMEOUT 900)
    endforeach()
endforeach()

add_subdirectory(hosts)
add_subdirectory(examples)
add_subdirectory(enable)
