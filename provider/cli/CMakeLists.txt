# Where an installation under a prefix has the module, as seen from hqctool.
file(RELATIVE_PATH modules_from_bin
     ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/ossl-modules)

add_executable(hqctool main.c options.c report.c json.c files.c files_linux.c module.c tls.c
               hello.c bench.c)
foreach(folder IN ITEMS age config enable doctor exchange field probe speed)
    add_subdirectory(${folder})
endforeach()
target_include_directories(hqctool PRIVATE . ${PROJECT_SOURCE_DIR}/core)
target_compile_definitions(hqctool PRIVATE
    _GNU_SOURCE
    HQCTOOL_VERSION="${PROJECT_VERSION}"
    HQCTOOL_MODULES_FROM_BIN="${modules_from_bin}")
target_link_libraries(hqctool PRIVATE gf2n_core OpenSSL::SSL OpenSSL::Crypto)
set_target_properties(hqctool PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(hqctool hqc)

# Under this name, which age looks for in PATH, hqctool is its command "age".
file(CREATE_LINK hqctool ${PROJECT_BINARY_DIR}/age-plugin-hqc SYMBOLIC)
