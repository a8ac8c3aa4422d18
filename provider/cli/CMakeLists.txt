# Where an installation under a prefix has the module, as seen from hqctool.
file(RELATIVE_PATH modules_from_bin
     ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/ossl-modules)

add_executable(hqctool
    main.c options.c report.c module.c
    exchange.c ciphertext.c keyfile.c pem_text.c passphrase.c input.c output.c
    speed.c speed_kem.c speed_tls.c race.c
    groups.c handshake.c hello.c attempt.c probe.c
    field.c field_calculator.c field_compare.c
    doctor.c doctor_config.c doctor_groups.c findings.c spelling.c self_test.c)
target_include_directories(hqctool PRIVATE ${PROJECT_SOURCE_DIR}/core)
target_compile_definitions(hqctool PRIVATE
    _XOPEN_SOURCE=700
    HQCTOOL_VERSION="${PROJECT_VERSION}"
    HQCTOOL_MODULES_FROM_BIN="${modules_from_bin}")
target_link_libraries(hqctool PRIVATE gf2n_core OpenSSL::SSL OpenSSL::Crypto)
set_target_properties(hqctool PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(hqctool hqc)
