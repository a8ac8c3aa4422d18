hqc_unit_test(detection SOURCES test_detection.c LIBRARIES hqc_core)
