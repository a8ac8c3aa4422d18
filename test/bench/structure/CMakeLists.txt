# Shared, so that C++ is needed in this folder alone. The tests use it too.
enable_language(CXX)
add_library(ntl_tower_peer SHARED EXCLUDE_FROM_ALL ntl_tower.cpp)
target_include_directories(ntl_tower_peer INTERFACE .)
target_include_directories(ntl_tower_peer SYSTEM PRIVATE ${NTL_INCLUDE_DIR})
target_link_libraries(ntl_tower_peer PRIVATE ${NTL_LIBRARY})

# It links the shared libgf2n, since NTL may load gf2x, which has a function named as one of ours.
add_executable(structure_bench EXCLUDE_FROM_ALL structure.c)
target_link_libraries(structure_bench PRIVATE bench_support gf2n ntl_peer ntl_tower_peer
                      OpenSSL::Crypto)
