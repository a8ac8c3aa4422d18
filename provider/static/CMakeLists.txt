# hqc::static, the provider for OSSL_PROVIDER_add_builtin. Its archive holds a single object, in
# which every symbol but hqc_provider_init is local, so that none can clash with a program's.

# The one "executable" of this folder is a partial link, for which CMake finds and orders the
# core's archives. It must be machine code even under LTO, and leave a sanitizer's runtime out.
set(partial_link "-r -nostdlib -fno-sanitize=all")
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    string(APPEND partial_link " -flinker-output=nolto-rel")
endif()
if(APPLE) # whose linker makes the other symbols local by itself
    string(APPEND partial_link " -Wl,-exported_symbol,_hqc_provider_init")
    set(CMAKE_C_VISIBILITY_PRESET default)
    set(localise ${CMAKE_COMMAND} -E copy)
else()
    # A section group would be dropped in favour of the program's copy, which our local symbols
    # cannot reach. 32-bit x86 has such groups.
    set(localise ${CMAKE_OBJCOPY} --keep-global-symbol=hqc_provider_init --remove-section=.group)
endif()
set(CMAKE_C_LINK_EXECUTABLE
    "<CMAKE_C_COMPILER> <FLAGS> ${partial_link} <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
set(CMAKE_C_STANDARD_LIBRARIES "")
set_property(DIRECTORY PROPERTY LINK_LIBRARIES "")

add_executable(hqc_partial_link builtin.c
    $<TARGET_OBJECTS:hqc_provider> $<TARGET_OBJECTS:hqc_host>)
target_include_directories(hqc_partial_link PRIVATE include)
target_include_directories(hqc_partial_link SYSTEM PRIVATE ${OPENSSL_INCLUDE_DIR})
target_link_libraries(hqc_partial_link PRIVATE gf2n_core hqc_core)
# Position independence would mean -fPIE here, and a shared library could not hold the result.
target_compile_options(hqc_partial_link PRIVATE -fPIC)
set_target_properties(hqc_partial_link PROPERTIES
    POSITION_INDEPENDENT_CODE OFF ENABLE_EXPORTS OFF SUFFIX .o
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(object ${CMAKE_CURRENT_BINARY_DIR}/hqc_provider$<CONFIG>.o)
add_custom_command(OUTPUT ${object} DEPENDS hqc_partial_link VERBATIM
    COMMAND ${localise} $<TARGET_FILE:hqc_partial_link> ${object})

add_library(hqc_static STATIC ${object})
add_library(hqc::static ALIAS hqc_static)
target_include_directories(hqc_static INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(hqc_static INTERFACE OpenSSL::Crypto Threads::Threads)
set_target_properties(hqc_static PROPERTIES
    LINKER_LANGUAGE C OUTPUT_NAME hqc_provider EXPORT_NAME static
    PUBLIC_HEADER ${CMAKE_CURRENT_SOURCE_DIR}/include/hqc_provider.h
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
