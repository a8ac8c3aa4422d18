# The module, as a program sees it through OpenSSL's EVP calls.

function(evp_test name)
    hqc_unit_test(evp_${name} SOURCES ${name}.c LIBRARIES evp_harness ${ARGN})
endfunction()

foreach(name composites damaged_key_files defined_groups failing_resources gf2n_kdf hybrids kem
                      key_memory keys loading other_providers parameters randomness reloading)
    evp_test(${name})
endforeach()
evp_test(certificates PARTS cms)
evp_test(key_files PARTS ml_kem)
evp_test(known_answers PER_BACKEND)
evp_test(threads PARTS small_stack)
evp_test(tls PARTS ml_kem)
evp_test(wire_formats)
evp_test(wiping PER_BACKEND PARTS stack registers)

# These replace getrandom for the module, and the first getpid for libcrypto.
foreach(name randomness failing_resources wire_formats wiping)
    set_target_properties(test_evp_${name} PROPERTIES ENABLE_EXPORTS ON)
endforeach()

add_test(NAME unit.evp_exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports.sh $<TARGET_FILE:hqc>)
set_tests_properties(unit.evp_exports PROPERTIES SKIP_RETURN_CODE 77 LABELS unit)
