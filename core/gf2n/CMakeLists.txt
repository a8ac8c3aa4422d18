# Each folder is a library, and may use only those before it.
set(objects "")
set(below hqc_gf2x)

# gf2n_layer(FOLDER SOURCES name... [KERNELS name...]) takes the names without folder or suffix.
macro(gf2n_layer folder)
    cmake_parse_arguments(LAYER "" "" "SOURCES;KERNELS" ${ARGN})
    list(TRANSFORM LAYER_SOURCES REPLACE ".+" "${folder}/\\0.c")
    list(TRANSFORM LAYER_KERNELS REPLACE ".+" "${folder}/arch/\\0.c")
    hqc_library(gf2n_${folder} USES ${below} SOURCES ${LAYER_SOURCES} KERNELS ${LAYER_KERNELS})
    target_include_directories(gf2n_${folder} PUBLIC include)
    target_include_directories(gf2n_${folder}_checked PUBLIC include)
    if(HQC_ON_LINUX) # whatever links the archive does not export it
        target_link_options(gf2n_${folder} INTERFACE LINKER:--exclude-libs,libgf2n_${folder}.a)
    endif()
    list(APPEND objects $<TARGET_OBJECTS:gf2n_${folder}>)
    if(LAYER_KERNELS)
        # At -O1, gcc keeps the kernels' arrays on the stack, deeper than support/wipe.h allows.
        target_compile_options(gf2n_${folder}_kernels PRIVATE -O3)
        list(APPEND objects $<TARGET_OBJECTS:gf2n_${folder}_kernels>)
    endif()
    set(below gf2n_${folder})
endmacro()

# Limbs pass only between static functions, so their ABI without vectors is of no concern.
# A short product calls memset to wipe, and a jump through the PLT would show in its time.
add_compile_options(-Wno-psabi $<$<PLATFORM_ID:Linux,FreeBSD>:-fno-plt>)

gf2n_layer(support SOURCES bits integer task wipe)
gf2n_layer(binary SOURCES divsteps product
           KERNELS kernels_portable kernels_avx2 kernels_neon wide_avx2 wide_vpclmul wide_neon)
gf2n_layer(linear SOURCES bit_matrix echelon lanes small
           KERNELS kernels_portable kernels_avx2 kernels_gfni kernels_neon)
gf2n_layer(field SOURCES arithmetic bytes change_of_basis coefficients elements extension field flat
                         items kronecker normal precompute quadratic table tower tower_inverse
           KERNELS kernels_portable kernels_avx2 kernels_neon)
gf2n_layer(array SOURCES arithmetic elimination inverse matrix matrix_product novel_basis shards
                         systems transform)
gf2n_layer(poly SOURCES arithmetic convert division factors frobenius gcd irreducible points product
                        recurrence ring split)
gf2n_layer(algebra SOURCES conjugates cyclotomic embedding generators group logarithm map mersenne
                           minpoly primitive search subfield)
gf2n_layer(text SOURCES expression hex letters names operations plain poly_operations poly_text
                        polynomial reader reducible spec writer)

# All of them, for the provider, the tool and the tests.
hqc_library(gf2n_core USES ${below})

add_library(gf2n SHARED ${objects})
add_dependencies(gf2n ${below})
target_link_libraries(gf2n PRIVATE hqc_gf2x)
target_include_directories(gf2n INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(gf2n PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION 0 LINKER_LANGUAGE C
    PUBLIC_HEADER "include/gf2n.h;include/gf2n_poly.h"
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32) # which has no visibility, so the headers are read for their functions
    set(headers include/gf2n.h include/gf2n_poly.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    foreach(header IN LISTS headers)
        file(READ ${header} text)
        string(REGEX MATCHALL "\n[a-z][a-z0-9_ ]* \\*?gf2n_[a-z0-9_]+\\(" declarations "${text}")
        list(TRANSFORM declarations REPLACE ".*(gf2n_[a-z0-9_]+).$" "\\1")
        list(APPEND functions ${declarations})
    endforeach()
    hqc_export_only(gf2n ${functions})
endif()

install(TARGETS gf2n EXPORT gf2n
    LIBRARY COMPONENT gf2n RUNTIME COMPONENT gf2n ARCHIVE COMPONENT gf2n PUBLIC_HEADER COMPONENT gf2n
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gf2n)
write_basic_package_version_file(gf2nConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT gf2n FILE gf2nConfig.cmake NAMESPACE gf2n:: DESTINATION ${package_folder}
        COMPONENT gf2n)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gf2nConfigVersion.cmake DESTINATION ${package_folder}
        COMPONENT gf2n)

# The pkg-config file finds its prefix from its own place, so `cmake --install --prefix` works.
file(RELATIVE_PATH GF2N_PREFIX_FROM_PC ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" GF2N_PREFIX_FROM_PC ${GF2N_PREFIX_FROM_PC})
file(RELATIVE_PATH GF2N_LIBDIR ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH GF2N_INCLUDEDIR ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(gf2n.pc.in gf2n.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gf2n.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
        COMPONENT gf2n)

set(docs ${PROJECT_SOURCE_DIR}/docs)
set(doc_folder ${CMAKE_INSTALL_DATADIR}/doc/libgf2n-dev)
install(FILES ${docs}/fields.md ${docs}/field-reference.md ${docs}/fields-speed.md
        DESTINATION ${doc_folder} COMPONENT gf2n)
foreach(example erasure goppa long_erasure shamir zen)
    install(FILES ${docs}/examples/${example}.c DESTINATION ${doc_folder}/examples COMPONENT gf2n)
endforeach()
