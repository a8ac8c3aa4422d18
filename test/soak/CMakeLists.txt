add_executable(hqc_soak soak.c)
target_link_libraries(hqc_soak PRIVATE test_support)
set_target_properties(hqc_soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_test(NAME soak.short COMMAND hqc_soak 64)

if(NOT HQC_CORE_ONLY)
    hqc_unit_test(rejection SOURCES rejection.c LIBRARIES test_support OpenSSL::Crypto)
endif()
