add_subdirectory(unit)
if(NOT HQC_CORE_ONLY)
    hqc_add_present(system)
endif()
