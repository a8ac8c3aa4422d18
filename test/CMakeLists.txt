find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_package(Threads REQUIRED)

# hqc_unit_test(NAME SOURCES file... [LIBRARIES library...] [PER_BACKEND] [PARTS part...]
# [NEEDS_LINUX]) builds test_NAME and runs it as unit.NAME, or as unit.NAME.BACKEND with each back end's name as its
# argument. Exit status 77 means skipped. ctest cannot see cmocka skip a single case, so cases that
# may not run are a part: a further test, unit.NAME.PART, with TEST_PART in its environment.
function(hqc_unit_test name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "PER_BACKEND;NEEDS_LINUX" "" "SOURCES;LIBRARIES;PARTS")
    if(ARG_NEEDS_LINUX AND NOT HQC_ON_LINUX)
        hqc_skipped_test(unit.${name} Linux)
        return()
    endif()
    add_executable(test_${name} ${ARG_SOURCES})
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/test/support)
    target_include_directories(test_${name} SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
    target_link_libraries(test_${name} PRIVATE ${ARG_LIBRARIES} ${CMOCKA_LIBRARY})
    foreach(part IN ITEMS "" ${ARG_PARTS})
        if(ARG_PER_BACKEND)
            foreach(backend IN LISTS HQC_BACKENDS)
                hqc_add_unit_run(${name} "${part}" ${backend})
            endforeach()
        else()
            hqc_add_unit_run(${name} "${part}")
        endif()
    endforeach()
endfunction()

function(hqc_add_unit_run name part)
    string(JOIN . title unit ${name} ${part} ${ARGN})
    add_test(NAME ${title} COMMAND test_${name} ${ARGN})
    # cmocka exits with 0 when it skips a case or has none, which ctest would show as passed.
    set_tests_properties(${title} PROPERTIES
                         SKIP_RETURN_CODE 77 LABELS unit ENVIRONMENT TEST_PART=${part}
                         FAIL_REGULAR_EXPRESSION "\\[  SKIPPED \\];\\[  PASSED  \\] 0 test")
endfunction()

function(hqc_skipped_test title needed)
    add_test(NAME ${title} COMMAND ${CMAKE_COMMAND} -E echo "skipped: this needs ${needed}")
    set_tests_properties(${title} PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
endfunction()

# hqc_linux_test(TITLE LABEL COMMAND...) is a script on GNU's tools, or on ELF files.
function(hqc_linux_test title label)
    if(HQC_ON_LINUX)
        add_test(NAME ${title} COMMAND ${ARGN})
        set_tests_properties(${title} PROPERTIES SKIP_RETURN_CODE 77 LABELS ${label})
    else()
        hqc_skipped_test(${title} Linux)
    endif()
endfunction()

# A test against NTL, which shows as skipped where that is missing. `peer` is a library of bench/.
function(hqc_ntl_test name support peer)
    if(TARGET ${peer})
        hqc_unit_test(${name} SOURCES against_ntl.c LIBRARIES ${support} ${peer})
    else()
        hqc_skipped_test(unit.${name} NTL)
    endif()
endfunction()

# A program of docs/examples on libgf2n, and a pattern for all that it must print.
function(gf2n_example name output)
    add_executable(${name}_example ${PROJECT_SOURCE_DIR}/docs/examples/${name}.c)
    target_link_libraries(${name}_example PRIVATE gf2n)
    add_test(NAME unit.gf2n_${name}_example COMMAND ${name}_example)
    set_tests_properties(unit.gf2n_${name}_example PROPERTIES LABELS unit
                         PASS_REGULAR_EXPRESSION "^${output}$")
endfunction()

if(WIN32)
    set(folders support ct cross/systems)
else()
    set(folders support model unit/core unit/gf2n unit/poly unit/structure cross ct prove soak)
    if(NOT HQC_CORE_ONLY)
        list(APPEND folders evp fuzz system)
    endif()
endif()
foreach(folder IN LISTS folders)
    add_subdirectory(${folder})
endforeach()
