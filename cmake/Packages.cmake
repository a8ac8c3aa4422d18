# The Debian packages, one for each install component. PackageMaintainer.cmake and
# PackageContents.cmake run later, inside cpack.

set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL "")

# hqc_package(COMPONENT NAME name SECTION section [FIELD value...] DESCRIPTION line...)
function(hqc_package component)
    set(fields NAME SECTION DEPENDS RECOMMENDS SUGGESTS BREAKS REPLACES)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "${fields}" "DESCRIPTION;CONTROL_EXTRA")
    string(TOUPPER CPACK_DEBIAN_${component} prefix)
    foreach(field IN LISTS fields ITEMS CONTROL_EXTRA)
        set(${prefix}_PACKAGE_${field} "${ARG_${field}}" PARENT_SCOPE)
    endforeach()
    list(JOIN ARG_DESCRIPTION "\n" description)
    set(${prefix}_DESCRIPTION "${description}" PARENT_SCOPE)
    set(CPACK_COMPONENTS_ALL ${CPACK_COMPONENTS_ALL} ${component} PARENT_SCOPE)
endfunction()

set(control ${PROJECT_BINARY_DIR}/CMakeFiles/libgf2n0)
file(WRITE ${control}/shlibs "libgf2n 0 libgf2n0 (>= ${PROJECT_VERSION})\n")
file(WRITE ${control}/triggers "activate-noawait ldconfig\n")

# dpkg runs the provider's postinst when another package changes one of these files.
set(openssl_triggers ${PROJECT_BINARY_DIR}/CMakeFiles/hqc-provider/triggers)
cmake_path(GET HQC_OPENSSL_MODULES PARENT_PATH openssl_libraries)
string(REGEX MATCH "^[0-9]+" openssl_major "${OPENSSL_VERSION}")
file(WRITE ${openssl_triggers} "interest-noawait ${openssl_libraries}/libssl.so.${openssl_major}\n"
                               "interest-noawait /etc/ssl/openssl.cnf\n")

# Before 0.2.0 there was one package, which held libgf2n too.
set(single_package "hqc-provider (<< 0.2.0)")

hqc_package(provider NAME hqc-provider SECTION libs RECOMMENDS "openssl, libgf2n0" SUGGESTS age
    CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/debian/postinst ${CMAKE_CURRENT_LIST_DIR}/debian/prerm
                  ${openssl_triggers}
    DESCRIPTION "post-quantum KEM HQC for OpenSSL"
    "An OpenSSL provider for HQC and its hybrid TLS 1.3 groups, with hqctool"
    "and a plugin with which age encrypts files to an HQC key."
    "Installing it changes no program until a config loads it.")
hqc_package(static NAME libhqc-provider-dev SECTION libdevel
    DEPENDS "libssl-dev (>= 3)"
    DESCRIPTION "post-quantum KEM HQC for OpenSSL - static provider"
    "The static library and the header for programs that have the HQC provider"
    "built in, through OSSL_PROVIDER_add_builtin.")
hqc_package(gf2n_runtime NAME libgf2n0 SECTION libs
    BREAKS ${single_package} REPLACES ${single_package}
    CONTROL_EXTRA ${control}/shlibs ${control}/triggers
    DESCRIPTION "constant-time arithmetic in binary fields"
    "A library for GF(2^n) in polynomial bases, normal bases and towers,"
    "and for the maps between them.")
hqc_package(gf2n NAME libgf2n-dev SECTION libdevel DEPENDS "libgf2n0 (= ${PROJECT_VERSION})"
    BREAKS ${single_package} REPLACES ${single_package}
    DESCRIPTION "constant-time arithmetic in binary fields - development files"
    "The header of libgf2n, a library for GF(2^n), with its files for CMake"
    "and pkg-config.")

set(CPACK_PACKAGE_CONTACT "" CACHE STRING "The packages' maintainer, as 'Name <address>'")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageMaintainer.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/PackageContents.cmake)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "") # so that each description's first line is its summary
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SOURCE ${PROJECT_NAME})
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
# The configs hold absolute paths, so they must see the real prefix and not the staging folder.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
include(CPack)
