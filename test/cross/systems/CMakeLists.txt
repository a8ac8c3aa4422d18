# The tests of a build for Windows. The others need fork, signals or a POSIX shell.

hqc_unit_test(windows_abi SOURCES windows_abi.c LIBRARIES ct_fields PER_BACKEND)
hqc_unit_test(evp_known_answers SOURCES ../../evp/known_answers.c LIBRARIES evp_harness PER_BACKEND)
hqc_unit_test(gf2n_wipe_depths SOURCES ../../unit/gf2n/wipe_depths.c ../../unit/gf2n/support.c
              LIBRARIES ct_fields PER_BACKEND)
target_include_directories(test_gf2n_wipe_depths PRIVATE ../../ct)

set_target_properties(ct_check PROPERTIES EXCLUDE_FROM_ALL OFF)
foreach(backend IN LISTS HQC_BACKENDS)
    foreach(subject hqc fields)
        add_test(NAME unit.${subject}_stack.${backend} COMMAND ct_check ${subject}-stack ${backend})
        set_tests_properties(unit.${subject}_stack.${backend} PROPERTIES
                             SKIP_REGULAR_EXPRESSION "cannot run back end")
    endforeach()
endforeach()
foreach(leak depth residue)
    add_test(NAME unit.leaky_stack.${leak} COMMAND ct_check leaky-${leak})
    set_tests_properties(unit.leaky_stack.${leak} PROPERTIES PASS_REGULAR_EXPRESSION "a leak leaves")
endforeach()

add_executable(owner_only owner_only.c)
add_executable(example_erasure ${PROJECT_SOURCE_DIR}/docs/examples/erasure.c)
target_link_libraries(example_erasure PRIVATE gf2n)
