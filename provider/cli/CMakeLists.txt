# Where an installation under a prefix has the module, as seen from hqctool.
file(RELATIVE_PATH modules_from_bin
     ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/ossl-modules)

add_executable(hqctool main.c options.c report.c json.c files.c module.c tls.c
               hello.c bench.c)
set(folders system age exchange field probe speed)
if(NOT WIN32)
    list(APPEND folders config enable doctor)
endif()
foreach(folder IN LISTS folders)
    add_subdirectory(${folder})
endforeach()
target_include_directories(hqctool PRIVATE . ${PROJECT_SOURCE_DIR}/core)
target_compile_definitions(hqctool PRIVATE
    _GNU_SOURCE
    HQC_MODULE_SUFFIX="${HQC_MODULE_SUFFIX}"
    HQCTOOL_VERSION="${PROJECT_VERSION}"
    HQCTOOL_MODULES_FROM_BIN="${modules_from_bin}")
target_link_libraries(hqctool PRIVATE gf2n_core OpenSSL::SSL OpenSSL::Crypto)
set_target_properties(hqctool PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(hqctool hqc)

# Under this name, which age looks for in PATH, hqctool is its command "age".
if(WIN32)
    add_custom_command(TARGET hqctool POST_BUILD VERBATIM COMMAND ${CMAKE_COMMAND} -E copy
                       $<TARGET_FILE:hqctool> ${PROJECT_BINARY_DIR}/age-plugin-hqc.exe)
else()
    file(CREATE_LINK hqctool ${PROJECT_BINARY_DIR}/age-plugin-hqc SYMBOLIC)
endif()
