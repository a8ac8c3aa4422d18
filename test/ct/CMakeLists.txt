# test/ct/run builds this once for each compiler and level of optimisation.
add_executable(ct_check EXCLUDE_FROM_ALL check.c fields.c hqc.c leaks.c secret.c stack.c)
target_link_libraries(ct_check PRIVATE test_support gf2n_core)

if(NOT HQC_CORE_ONLY)
    add_executable(ct_module EXCLUDE_FROM_ALL module.c secret.c)
    target_compile_definitions(ct_module PRIVATE MODULE_PATH="$<TARGET_FILE:hqc>")
    target_link_libraries(ct_module PRIVATE test_support OpenSSL::Crypto)
    add_dependencies(ct_module hqc)
endif()

add_executable(ct_timing EXCLUDE_FROM_ALL timing.c welch.c)
target_link_libraries(ct_timing PRIVATE test_support gf2n_core m)
set_target_properties(ct_timing PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
