add_library(hqc_core STATIC)
target_include_directories(hqc_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
hqc_target_sources(hqc_core
    base/backend.c base/cpu.c base/wipe.c
    gf2x/product.c
    hqc/params.c)

hqc_add_present(gf2n)
