hqc_unit_test(detection SOURCES test_detection.c LIBRARIES hqc_core)
if(NOT HQC_CORE_ONLY)
    hqc_unit_test(choice SOURCES test_choice.c LIBRARIES provider_harness)
endif()
