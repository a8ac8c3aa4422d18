# Installing the module and hqctool. Nothing here touches the system's openssl.cnf.

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME provider)
cmake_path(GET OPENSSL_CRYPTO_LIBRARY PARENT_PATH openssl_libraries)
set(HQC_OPENSSL_MODULES ${openssl_libraries}/ossl-modules CACHE PATH
    "OpenSSL's own folder for modules, as 'openssl version -m' prints it")
set(examples ${PROJECT_SOURCE_DIR}/docs/examples)
set(config_folder ${CMAKE_INSTALL_DATADIR}/${PROJECT_NAME})

# An OpenSSL outside the system's folders must still be found once installed.
if(NOT openssl_libraries IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    set_property(TARGET hqc hqctool APPEND PROPERTY INSTALL_RPATH ${openssl_libraries})
endif()

install(CODE "
    set(hqc_openssl_modules [[${HQC_OPENSSL_MODULES}]])
    set(hqc_prefix_modules [[${CMAKE_INSTALL_LIBDIR}/ossl-modules]])
    set(hqc_config_folder [[${config_folder}]])
    set(hqc_module_file hqc${HQC_MODULE_SUFFIX})
    set(hqc_examples [[${examples}]])
    set(hqc_build [[${PROJECT_BINARY_DIR}]])")
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/InstallLayout.cmake)
install(TARGETS hqc LIBRARY DESTINATION "/\${hqc_module_folder_from_root}")
install(TARGETS hqctool)
install(PROGRAMS ${PROJECT_BINARY_DIR}/age-plugin-hqc TYPE BIN)
install(FILES ${examples}/nginx.conf DESTINATION ${config_folder})
foreach(section IN ITEMS 1 7)
    install(DIRECTORY docs/man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section}
            FILES_MATCHING PATTERN *.${section})
endforeach()
install(FILES ${examples}/kem.c ${examples}/kem.py
        DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${PROJECT_NAME}/examples)
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/InstallRecord.cmake ALL_COMPONENTS)
