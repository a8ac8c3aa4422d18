# A file named for CPU features (leaves_avx2.c, leaves_vpclmul_avx512.c) is compiled with their
# flags, and only on their architecture. No other file gets them, so one binary runs on every CPU.

set(HQC_BACKENDS portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    list(APPEND HQC_BACKENDS avx2 avx512 vpclmul vpclmul512)
    foreach(feature avx2 avx512 vpclmul gfni zmm)
        set(HQC_FLAGS_${feature} -mavx2 -mpclmul -mbmi -mbmi2)
    endforeach()
    # This tuning keeps even memset at 256 bits. Wider instructions lower some CPUs' clocks.
    list(APPEND HQC_FLAGS_avx512 -mavx512f -mavx512vl -mavx512bw -mtune=skylake-avx512
                                 -mprefer-vector-width=256)
    list(APPEND HQC_FLAGS_vpclmul -mvpclmulqdq)
    list(APPEND HQC_FLAGS_gfni -mgfni)
    list(APPEND HQC_FLAGS_zmm -mavx512f -mavx512vl -mavx512bw -mavx512vbmi
                              -mtune=icelake-server -mprefer-vector-width=512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    list(APPEND HQC_BACKENDS neon)
    set(HQC_FLAGS_neon -march=armv8-a+crypto)
    set(HQC_FLAGS_sha3 -march=armv8.2-a+crypto+sha3)
endif()

function(hqc_target_sources target)
    foreach(source IN LISTS ARGN)
        string(REGEX MATCH "(_(avx2|avx512|vpclmul|gfni|zmm|neon|sha3))+\\.c$" suffix ${source})
        string(REGEX MATCHALL "_[a-z0-9]+" features "${suffix}")
        set(flags "")
        foreach(feature IN LISTS features)
            list(APPEND flags ${HQC_FLAGS${feature}})
        endforeach()
        if(features AND NOT flags)
            continue()
        endif()
        set_property(SOURCE ${source} TARGET_DIRECTORY ${target}
                     APPEND PROPERTY COMPILE_OPTIONS ${flags})
        target_sources(${target} PRIVATE ${source})
    endforeach()
endfunction()
