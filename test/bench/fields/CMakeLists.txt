# Each peer is optional, and is looked for on CMAKE_PREFIX_PATH too. It links the shared libgf2n,
# since gf2x has a function of the same name as one of ours.
add_executable(arrays_bench EXCLUDE_FROM_ALL arrays.c)
target_link_libraries(arrays_bench PRIVATE bench_support gf2n OpenSSL::Crypto)
set_target_properties(arrays_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
function(arrays_bench_peer name header library)
    find_path(${name}_INCLUDE_DIR ${header})
    find_library(${name}_LIBRARY ${library})
    if(${name}_INCLUDE_DIR AND ${name}_LIBRARY)
        target_compile_definitions(arrays_bench PRIVATE HAVE_${name})
        target_include_directories(arrays_bench SYSTEM PRIVATE ${${name}_INCLUDE_DIR})
        target_link_libraries(arrays_bench PRIVATE ${${name}_LIBRARY} m)
    endif()
endfunction()
arrays_bench_peer(ISAL isa-l/erasure_code.h isal)
arrays_bench_peer(GF_COMPLETE gf_complete.h gf_complete)
arrays_bench_peer(GF2X gf2x.h gf2x)

find_path(NTL_INCLUDE_DIR NTL/GF2X.h)
find_library(NTL_LIBRARY ntl)
if(NTL_INCLUDE_DIR AND NTL_LIBRARY)
    include(CheckLanguage)
    check_language(CXX)
endif()
if(NOT (NTL_INCLUDE_DIR AND NTL_LIBRARY AND CMAKE_CXX_COMPILER))
    add_custom_target(fields_bench
        COMMAND ${CMAKE_COMMAND} -E echo "fields_bench needs NTL and a C++ compiler"
        COMMAND ${CMAKE_COMMAND} -E false)
    return()
endif()

# Shared, so that C++ is needed in this folder alone. The tests use it too.
enable_language(CXX)
add_library(ntl_peer SHARED EXCLUDE_FROM_ALL ntl.cpp)
target_include_directories(ntl_peer INTERFACE .)
target_include_directories(ntl_peer SYSTEM PRIVATE ${NTL_INCLUDE_DIR})
target_link_libraries(ntl_peer PRIVATE ${NTL_LIBRARY})

add_executable(fields_bench EXCLUDE_FROM_ALL fields.c ratios.c)
target_link_libraries(fields_bench PRIVATE bench_support gf2n_core ntl_peer OpenSSL::Crypto)
set_target_properties(fields_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
