# test/ct/run builds this once for each compiler and level of optimisation.
add_executable(ct_check EXCLUDE_FROM_ALL check.c fields.c hqc.c leaks.c stack.c)
target_link_libraries(ct_check PRIVATE test_support gf2n_core)

add_executable(ct_timing EXCLUDE_FROM_ALL timing.c welch.c)
target_link_libraries(ct_timing PRIVATE test_support m)
set_target_properties(ct_timing PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
