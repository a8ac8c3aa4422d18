add_library(poly_test_support STATIC model.c)
target_include_directories(poly_test_support PRIVATE ../../support)
target_include_directories(poly_test_support SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
target_link_libraries(poly_test_support PUBLIC gf2n_test_support)

foreach(suite arithmetic factors key_equation)
    hqc_unit_test(poly_${suite} SOURCES ${suite}.c LIBRARIES poly_test_support PER_BACKEND)
endforeach()

if(APPLE)
    hqc_skipped_test(unit.poly_failures "a linker that wraps functions")
else()
    hqc_unit_test(poly_failures SOURCES failures.c LIBRARIES poly_test_support)
    target_link_options(test_poly_failures PRIVATE LINKER:--wrap=calloc,--wrap=free)
endif()

gf2n_example(goppa "Found all 64 errors in 3488 bits.\n")
string(REPEAT "share [1-5]: [0-9a-f]+\n" 5 shares)
gf2n_example(shamir "${shares}from shares 2, 4 and 5: attack at dawn\n")
string(REPEAT "  over [^\n]*: GF\\(2\\^1024\\), [0-9]+ ns a product\n" 2 fields)
string(REPEAT "x\\^[0-9]+\\+[^\n]*\n${fields}  the two agree\n" 3 rings)
gf2n_example(zen "${rings}")

if(HQC_CORE_ONLY)
    return()
endif()

hqc_ntl_test(poly_against_ntl poly_test_support ntl_poly_peer)
