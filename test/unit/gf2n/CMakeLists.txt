find_package(Threads REQUIRED)

add_library(gf2n_test_support STATIC support.c model.c check_laws.c boundary_moduli.c
            every_call.c check_text.c)
target_include_directories(gf2n_test_support PRIVATE ../../support)
target_include_directories(gf2n_test_support SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
target_compile_definitions(gf2n_test_support PUBLIC _GNU_SOURCE)
target_link_libraries(gf2n_test_support PUBLIC gf2n_core_checked own_stack Threads::Threads)

foreach(suite published_values field_laws arrays array_methods maps specs_and_hex overlaps)
    hqc_unit_test(gf2n_${suite} SOURCES ${suite}.c LIBRARIES gf2n_test_support PER_BACKEND)
endforeach()

# Text is read alike on every back end, so these run on one.
foreach(suite spellings polynomial_text expressions null_fields)
    hqc_unit_test(gf2n_${suite} SOURCES ${suite}.c LIBRARIES gf2n_test_support)
endforeach()

# Too long for an emulator. Each runs on every back end that the CPU has.
foreach(suite pairs_in_gf256 sweeps_of_laws irreducibility scratch_bounds threads precomputation)
    hqc_unit_test(gf2n_${suite} SOURCES ${suite}.c LIBRARIES gf2n_test_support)
endforeach()
foreach(suite guard_page registers)
    hqc_unit_test(gf2n_${suite} SOURCES ${suite}.c LIBRARIES gf2n_test_support NEEDS_LINUX)
endforeach()

# It takes the constant-time check's list of operations, and the library as it is shipped.
hqc_unit_test(gf2n_wipe_depths SOURCES wipe_depths.c support.c LIBRARIES ct_fields PER_BACKEND)
target_include_directories(test_gf2n_wipe_depths PRIVATE ../../ct)
target_compile_definitions(test_gf2n_wipe_depths PRIVATE _GNU_SOURCE)

set(layers support binary linear field array poly algebra text)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:gf2n_\\0>")
hqc_linux_test(unit.gf2n_layers unit ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh ${CMAKE_NM} ${layers})

# release-0.1/gf2n.h is a copy that never changes. Its functions are listed from its own text.
file(READ release-0.1/gf2n.h released)
string(REGEX MATCHALL "\n[a-z][a-z0-9_ ]* \\*?gf2n_[a-z_]+\\([^)]*\\)" prototypes "${released}")
list(TRANSFORM prototypes REPLACE ".*(gf2n_[a-z_]+)\\(.*" "\"\\1\"," OUTPUT_VARIABLE names)
list(JOIN names "\n" names)
file(CONFIGURE OUTPUT released_names.inc CONTENT "${names}\n")
file(CONFIGURE OUTPUT released_prototypes.inc
     CONTENT "/* NOLINTBEGIN */${prototypes};\n/* NOLINTEND */\n")
hqc_unit_test(gf2n_released_interface SOURCES released_interface.c released_prototypes.c
              LIBRARIES gf2n ${CMAKE_DL_LIBS} NEEDS_LINUX)
if(HQC_ON_LINUX)
    target_include_directories(test_gf2n_released_interface PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    target_compile_definitions(test_gf2n_released_interface PRIVATE _GNU_SOURCE)
endif()

if(HQC_CORE_ONLY)
    return()
endif()

hqc_unit_test(gf2n_against_openssl SOURCES against_openssl.c
              LIBRARIES gf2n_test_support OpenSSL::Crypto)

hqc_ntl_test(gf2n_against_ntl gf2n_test_support ntl_peer)
