# Installing on Windows, and a zip of the same. Neither holds an absolute path, so both can be moved.

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME provider)
install(TARGETS hqc hqctool LIBRARY DESTINATION ${CMAKE_INSTALL_BINDIR})
install(PROGRAMS ${PROJECT_BINARY_DIR}/age-plugin-hqc.exe TYPE BIN)

# Windows resolves ".." in a path's text, so a config can name its neighbours from its own path.
set(config_folder "\${ENV::OPENSSL_CONF}/..")
set(module_path "${config_folder}/../../${CMAKE_INSTALL_BINDIR}/hqc.dll")
foreach(name IN ITEMS openssl.cnf tls.cnf)
    file(READ ${PROJECT_SOURCE_DIR}/docs/examples/${name}.in text)
    string(REGEX REPLACE "\"(@[a-z_]+@[^\"]*)\"" "\\1" text "${text}") # quotes would hide the variable
    file(CONFIGURE OUTPUT installed/${name} CONTENT "${text}" @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/installed/${name} DESTINATION share/${PROJECT_NAME})
endforeach()

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME ${PROJECT_NAME}-${PROJECT_VERSION}-windows-x64)
include(CPack)
