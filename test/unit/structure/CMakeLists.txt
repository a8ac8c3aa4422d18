foreach(suite extensions subfields matrices)
    hqc_unit_test(structure_${suite} SOURCES ${suite}.c LIBRARIES gf2n_test_support PER_BACKEND)
endforeach()
foreach(suite group moduli)
    hqc_unit_test(structure_${suite} SOURCES ${suite}.c LIBRARIES gf2n_test_support)
endforeach()

add_executable(erasure_example ${PROJECT_SOURCE_DIR}/docs/examples/erasure.c)
target_link_libraries(erasure_example PRIVATE gf2n)
add_test(NAME unit.structure_erasure_example COMMAND erasure_example)
set_tests_properties(unit.structure_erasure_example PROPERTIES LABELS unit PASS_REGULAR_EXPRESSION
                     "^From shards 1 3 4 5: Any four of these six shards give back the text\\.\n$")

if(HQC_CORE_ONLY)
    return()
endif()

hqc_unit_test(structure_factors SOURCES factors.c LIBRARIES gf2n_test_support OpenSSL::Crypto)

hqc_ntl_test(structure_against_ntl gf2n_test_support ntl_tower_peer)
