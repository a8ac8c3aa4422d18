hqc_unit_test(base SOURCES constant_time_masks.c LIBRARIES hqc_base_checked)
hqc_unit_test(backend_choice SOURCES backend_choice.c LIBRARIES hqc_base_checked)
hqc_unit_test(register_wiping PER_BACKEND SOURCES register_wiping.c LIBRARIES hqc_core_checked)
hqc_unit_test(gf2x PER_BACKEND SOURCES gf2x_products.c LIBRARIES hqc_core_checked)
hqc_unit_test(gf256 PER_BACKEND SOURCES gf256_arithmetic.c LIBRARIES hqc_core_checked)
hqc_target_sources(test_gf256 arch/gf256_lanes_portable.c arch/gf256_lanes_avx2.c
                   arch/gf256_lanes_gfni.c arch/gf256_lanes_neon.c)
hqc_unit_test(codes PER_BACKEND SOURCES error_correcting_codes.c LIBRARIES hqc_core_checked)
hqc_unit_test(decoder_corners PER_BACKEND SOURCES decoder_corners.c LIBRARIES hqc_core)
hqc_unit_test(sampling PER_BACKEND SOURCES samplers.c LIBRARIES hqc_core_checked)
hqc_unit_test(kem PER_BACKEND SOURCES keys_and_memory.c LIBRARIES hqc_core_checked)
if(neon IN_LIST HQC_BACKENDS)
    hqc_unit_test(dit PER_BACKEND SOURCES data_independent_timing.c LIBRARIES test_support)
endif()
hqc_unit_test(worked_examples PER_BACKEND SOURCES worked_examples.c LIBRARIES hqc_core_checked)
if(NOT HQC_CORE_ONLY)
    hqc_unit_test(keccak PER_BACKEND SOURCES keccak_against_openssl.c
                  LIBRARIES hqc_core_checked OpenSSL::Crypto)
endif()

# Emulation is slow, so another architecture takes only the plans that x86 cannot run.
function(hqc_test_shipped_plans)
    if(CMAKE_CROSSCOMPILING)
        list(FILTER HQC_BACKENDS INCLUDE REGEX neon)
    endif()
    hqc_unit_test(shipped_plans PER_BACKEND SOURCES shipped_plans.c LIBRARIES hqc_core)
endfunction()
hqc_test_shipped_plans()

hqc_unit_test(caught_faults SOURCES caught_faults.c LIBRARIES hqc_core_checked)
add_test(NAME unit.caught_faults.gaps COMMAND test_caught_faults gaps)
set_tests_properties(unit.caught_faults.gaps PROPERTIES SKIP_RETURN_CODE 77 LABELS unit)

hqc_unit_test(shipped_build SOURCES shipped_build.c LIBRARIES hqc_core)
target_compile_definitions(test_shipped_build PRIVATE ASSERTIONS_ASKED_FOR=$<BOOL:${HQC_ASSERTIONS}>)

foreach(rule bodies rows)
    hqc_linux_test(unit.source_rules.${rule} unit ${CMAKE_CURRENT_SOURCE_DIR}/source_rules.sh ${rule}
                   ${PROJECT_SOURCE_DIR}/core ${CMAKE_C_COMPILER})
endforeach()

if(NOT HQC_ON_LINUX)
    return()
endif()

# Linking the whole of a library with only those that it may use fails if it calls any other.
file(CONFIGURE OUTPUT empty_main.c CONTENT "int main(void)\n{\n    return 0;\n}\n")
foreach(library hqc_base hqc_keccak hqc_gf2x hqc_gf256 hqc_core)
    add_executable(link_${library} ${CMAKE_CURRENT_BINARY_DIR}/empty_main.c)
    target_link_libraries(link_${library} PRIVATE -Wl,--whole-archive $<TARGET_FILE:${library}>
                          -Wl,--no-whole-archive ${library})
endforeach()
