# The module, as a program sees it through OpenSSL's EVP calls.

function(evp_test name)
    hqc_unit_test(evp_${name} SOURCES ${name}.c LIBRARIES evp_harness ${ARGN})
endfunction()

foreach(name composites damaged_key_files defined_groups gf2n_kdf hybrids kem
                      key_memory keys loading other_providers parameters reloading)
    evp_test(${name})
endforeach()
evp_test(certificates PARTS cms)
evp_test(key_files PARTS ml_kem)
evp_test(known_answers PER_BACKEND)
evp_test(threads PARTS small_stack)
evp_test(tls PARTS ml_kem)

# These replace getrandom for the module, and the first getpid for libcrypto.
foreach(name randomness failing_resources wire_formats)
    evp_test(${name} NEEDS_LINUX)
endforeach()
evp_test(wiping NEEDS_LINUX PER_BACKEND PARTS stack registers)
if(HQC_ON_LINUX)
    set_target_properties(test_evp_randomness test_evp_failing_resources test_evp_wire_formats
                          test_evp_wiping PROPERTIES ENABLE_EXPORTS ON)
endif()

hqc_linux_test(unit.evp_exports unit ${CMAKE_CURRENT_SOURCE_DIR}/exports.sh $<TARGET_FILE:hqc>)
