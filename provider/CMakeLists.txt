find_package(Threads REQUIRED)

add_subdirectory(host)

# With hqc_host, what the loadable module and the static provider share.
add_library(hqc_provider OBJECT
    module.c algorithms.c operations.c config.c config_groups.c config_setting.c
    kem/key.c kem/hybrid_component.c kem/combiner.c kem/keymgmt.c kem/kem.c kem/scratch.c
    codec/key_file.c codec/encoder.c codec/decoder.c
    gf2n/kdf.c)
target_link_libraries(hqc_provider PUBLIC hqc_host gf2n_core hqc_core)
target_compile_definitions(hqc_provider PRIVATE HQC_VERSION="${PROJECT_VERSION}")

if(NOT WIN32)
    add_subdirectory(static)
endif()

if(NOT HQC_BUILD_MODULE)
    return()
endif()

add_library(hqc MODULE)
target_link_libraries(hqc PRIVATE hqc_provider hqc_host)
hqc_export_only(hqc OSSL_provider_init)
set_target_properties(hqc PROPERTIES
    PREFIX "" SUFFIX ${HQC_MODULE_SUFFIX} LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)

# The build folder has configs of its own, for the module beside them.
set(module_path ${PROJECT_BINARY_DIR}/hqc${HQC_MODULE_SUFFIX})
set(config_folder ${PROJECT_BINARY_DIR})
foreach(name IN ITEMS openssl.cnf tls.cnf)
    configure_file(${PROJECT_SOURCE_DIR}/docs/examples/${name}.in ${config_folder}/${name} @ONLY)
endforeach()
