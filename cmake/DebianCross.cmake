# A toolchain file for Debian's cross compilers, with tests run by qemu-user. It takes:
#
#     HQC_TRIPLET     such as aarch64-linux-gnu
#     HQC_LIBRARIES   a folder into which the target's OpenSSL and cmocka packages were unpacked
#     HQC_CLANG       if set, the clang that compiles in place of gcc

set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES HQC_TRIPLET HQC_LIBRARIES HQC_CLANG)

set(CMAKE_SYSTEM_NAME Linux)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${HQC_TRIPLET})
if(HQC_CLANG)
    set(CMAKE_C_COMPILER ${HQC_CLANG})
    set(CMAKE_C_COMPILER_TARGET ${HQC_TRIPLET})
else()
    set(CMAKE_C_COMPILER ${HQC_TRIPLET}-gcc)
endif()
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${HQC_LIBRARIES}/usr/include/${HQC_TRIPLET})

set(CMAKE_FIND_ROOT_PATH ${HQC_LIBRARIES})
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)

set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${CMAKE_SYSTEM_PROCESSOR} -L /usr/${HQC_TRIPLET}
    -E LD_LIBRARY_PATH=${HQC_LIBRARIES}/usr/lib/${HQC_TRIPLET})
