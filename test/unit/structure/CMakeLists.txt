foreach(suite extensions subfields matrices echelon transforms)
    hqc_unit_test(structure_${suite} SOURCES ${suite}.c LIBRARIES gf2n_test_support PER_BACKEND)
endforeach()
foreach(suite group moduli)
    hqc_unit_test(structure_${suite} SOURCES ${suite}.c LIBRARIES gf2n_test_support)
endforeach()

gf2n_example(erasure "From shards 1 3 4 5: Any four of these six shards give back the text.\n")
gf2n_example(long_erasure "Recovered 65536 shards from 32768.\n")

if(HQC_CORE_ONLY)
    return()
endif()

hqc_unit_test(structure_factors SOURCES factors.c LIBRARIES gf2n_test_support OpenSSL::Crypto)

hqc_ntl_test(structure_against_ntl gf2n_test_support ntl_tower_peer)
