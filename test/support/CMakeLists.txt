add_library(test_support STATIC exchange.c)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/test/unit)
target_link_libraries(test_support PUBLIC hqc_core)
