# test/ct/run builds this once for each compiler and level of optimisation.
add_library(ct_fields OBJECT EXCLUDE_FROM_ALL
            arrays.c codes.c fields.c heap.c polynomials.c secret.c structure.c)
target_link_libraries(ct_fields PUBLIC test_support gf2n_core)
if(APPLE) # whose linker cannot wrap, and where no test compares addresses
    target_compile_definitions(ct_fields PRIVATE __real_malloc=malloc __real_calloc=calloc __real_free=free)
else()
    target_link_options(ct_fields INTERFACE LINKER:--wrap=malloc,--wrap=calloc,--wrap=free)
endif()
set_property(SOURCE heap.c trace/trace.c APPEND PROPERTY COMPILE_OPTIONS -fno-lto)

add_executable(ct_check EXCLUDE_FROM_ALL check.c hqc.c leaks.c stack.c variants.c)
target_link_libraries(ct_check PRIVATE ct_fields)

if(NOT HQC_ON_LINUX)
    hqc_skipped_test(hardening Linux)
    return()
endif()

if(avx2 IN_LIST HQC_BACKENDS)
    add_executable(ct_trace EXCLUDE_FROM_ALL trace/block.c trace/main.c trace/trace.c variants.c)
    set_property(SOURCE trace/trace.c APPEND PROPERTY COMPILE_OPTIONS -mgeneral-regs-only)
    target_link_libraries(ct_trace PRIVATE ct_fields Zydis ${CMAKE_DL_LIBS})
endif()

if(NOT HQC_CORE_ONLY)
    add_executable(ct_module EXCLUDE_FROM_ALL module.c secret.c
                   ${PROJECT_SOURCE_DIR}/provider/cli/age/encoding.c)
    target_include_directories(ct_module PRIVATE ${PROJECT_SOURCE_DIR}/provider/cli)
    target_compile_definitions(ct_module PRIVATE MODULE_PATH="$<TARGET_FILE:hqc>")
    target_link_libraries(ct_module PRIVATE test_support OpenSSL::Crypto)
    add_dependencies(ct_module hqc)
endif()

add_executable(ct_timing EXCLUDE_FROM_ALL timing.c)
target_link_libraries(ct_timing PRIVATE test_support gf2n_core m)
set_target_properties(ct_timing PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(HQC_CORE_ONLY)
    return()
endif()

add_executable(unhardened unhardened.c)
target_compile_options(unhardened PRIVATE -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=0
    -fno-stack-protector -fno-sanitize=all
    $<$<BOOL:${HQC_HAS_fstack_clash_protection}>:-fno-stack-clash-protection>
    $<$<BOOL:${HQC_HAS_fcf_protection_full}>:-fcf-protection=none>
    $<$<BOOL:${HQC_HAS_mbranch_protection_standard}>:-mbranch-protection=none>)
target_link_options(unhardened PRIVATE LINKER:-z,norelro,-z,lazy,-z,execstack -fno-sanitize=all)

string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
set(environment "CFLAGS=${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}}")
if(CMAKE_CROSSCOMPILING)
    list(APPEND environment "OBJDUMP=${CMAKE_OBJDUMP}")
endif()
foreach(protection full_relro no_writable_code stack_protector fortify_source
                   stack_clash_protection control_flow_protection)
    add_test(NAME hardening.${protection}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/hardening.sh ${protection} $<TARGET_FILE:unhardened>
                     $<TARGET_FILE:hqc> $<TARGET_FILE:gf2n> $<TARGET_FILE:hqctool>)
    set_tests_properties(hardening.${protection} PROPERTIES
                         SKIP_RETURN_CODE 77 LABELS hardening ENVIRONMENT "${environment}")
endforeach()
