# What differs between Linux, FreeBSD, macOS and Windows in compiling and linking.

string(COMPARE EQUAL ${CMAKE_SYSTEM_NAME} Linux HQC_ON_LINUX)

# HQC_MODULE_SUFFIX is the one that OpenSSL looks for. Each hardening flag is used if it is known.
if(WIN32)
    if(NOT MINGW OR NOT CMAKE_C_COMPILER_ID STREQUAL GNU OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
        message(FATAL_ERROR "On Windows this needs MinGW-w64's gcc for x86-64")
    endif()
    enable_language(RC)
    set(HQC_MODULE_SUFFIX .dll)
    set(HQC_HARDENING_FLAGS "") # the ABI has its own probes of the stack
    add_compile_definitions(WIN32_LEAN_AND_MEAN NOGDI __USE_MINGW_ANSI_STDIO=1 _FILE_OFFSET_BITS=64)
    # gcc spills vectors as if the stack were aligned to them, which here it is not (its bug 54412).
    add_compile_options($<$<COMPILE_LANGUAGE:C>:-Wa,-muse-unaligned-vector-move>)
    add_link_options(-static -fstack-protector-strong LINKER:--dynamicbase,--nxcompat,--high-entropy-va)
elseif(APPLE)
    set(HQC_MODULE_SUFFIX .dylib)
    set(HQC_HARDENING_FLAGS "") # the stack is probed by default, and the others are not enforced
else()
    set(HQC_MODULE_SUFFIX .so)
    set(HQC_HARDENING_FLAGS -fstack-clash-protection -fcf-protection=full -mbranch-protection=standard)
    add_link_options(LINKER:-z,relro,-z,now,-z,noexecstack)
endif()

# hqc_export_only(TARGET SYMBOL...)
function(hqc_export_only target)
    set(list ${CMAKE_CURRENT_BINARY_DIR}/${target}_exports.def)
    if(WIN32)
        string(JOIN "\n" text EXPORTS ${ARGN})
        target_sources(${target} PRIVATE ${list})
    elseif(APPLE)
        list(TRANSFORM ARGN PREPEND _)
        string(JOIN "\n" text ${ARGN})
        target_link_options(${target} PRIVATE LINKER:-exported_symbols_list,${list})
    else()
        set(text "{ global: ${ARGN}; local: *; };")
        target_link_options(${target} PRIVATE LINKER:--version-script,${list})
    endif()
    file(CONFIGURE OUTPUT ${list} CONTENT "${text}\n")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${list})
endfunction()
