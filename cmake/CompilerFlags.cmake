# The language, warnings and hardening that every target shares.

option(HQC_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wvla -Wformat=2
                    $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>
                    $<$<BOOL:${HQC_WERROR}>:-Werror>)

add_compile_options(-fstack-protector-strong -include${CMAKE_CURRENT_LIST_DIR}/fortify.h)

# These depend on the compiler and the CPU. Clang only warns of an option that it cannot honour.
include(CheckCCompilerFlag)
if(CMAKE_C_COMPILER_ID MATCHES Clang)
    set(CMAKE_REQUIRED_FLAGS -Werror=unused-command-line-argument)
endif()
foreach(flag IN LISTS HQC_HARDENING_FLAGS)
    string(MAKE_C_IDENTIFIER HQC_HAS${flag} supported)
    check_c_compiler_flag(${flag} ${supported})
    if(${supported})
        add_compile_options(${flag})
    endif()
endforeach()
unset(CMAKE_REQUIRED_FLAGS)
