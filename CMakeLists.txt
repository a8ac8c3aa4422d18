cmake_minimum_required(VERSION 3.21)
project(hqc-provider VERSION 0.1.0 DESCRIPTION "HQC and GF(2^n) for OpenSSL" LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(BUILD_TESTING "Build the tests, which need cmocka" ON)
option(HQC_CORE_ONLY "Build only the parts that need no OpenSSL" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(GNUInstallDirs)
include(CompilerFlags)
include(CpuSources)

add_subdirectory(core)
if(NOT HQC_CORE_ONLY)
    find_package(OpenSSL 3.0 REQUIRED)
    add_subdirectory(provider)
    add_subdirectory(provider/cli)
    add_subdirectory(test/bench) # needs no cmocka, so it is there without BUILD_TESTING too
    include(Install)
endif()

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(test)
endif()
