# A file named for a CPU feature (ring_avx2.c) is compiled with that feature's flags, and only on
# its architecture. No other file gets them, so one binary runs on every CPU.

set(HQC_BACKENDS portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    list(APPEND HQC_BACKENDS avx2 avx512 vpclmul)
    set(HQC_FLAGS_avx2 -mavx2 -mpclmul -mbmi -mbmi2)
    set(HQC_FLAGS_avx512 ${HQC_FLAGS_avx2} -mavx512f -mavx512vl -mavx512bw)
    set(HQC_FLAGS_vpclmul ${HQC_FLAGS_avx2} -mvpclmulqdq)
    set(HQC_FLAGS_gfni ${HQC_FLAGS_avx2} -mgfni)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    list(APPEND HQC_BACKENDS neon)
    set(HQC_FLAGS_neon -march=armv8-a+crypto)
    set(HQC_FLAGS_sha3 -march=armv8.2-a+crypto+sha3)
endif()

function(hqc_target_sources target)
    foreach(source IN LISTS ARGN)
        if(source MATCHES "_(avx2|avx512|vpclmul|gfni|neon|sha3)\\.c$")
            set(flags ${HQC_FLAGS_${CMAKE_MATCH_1}})
            if(NOT flags)
                continue()
            endif()
            set_property(SOURCE ${source} TARGET_DIRECTORY ${target}
                         APPEND PROPERTY COMPILE_OPTIONS ${flags})
        endif()
        target_sources(${target} PRIVATE ${source})
    endforeach()
endfunction()
