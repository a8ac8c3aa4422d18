# model.NAME has a Python model rebuild or open the data that the C code is tested against.
find_package(Python3 3.10 QUIET)

function(model_test name script data)
    if(Python3_FOUND)
        add_test(NAME model.${name}
                 COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script}
                         ${ARGN} ${PROJECT_SOURCE_DIR}/test/data/${data})
    else()
        add_test(NAME model.${name} COMMAND ${CMAKE_COMMAND} -E echo "needs Python 3.10 or later")
    endif()
    set_tests_properties(model.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^needs Python" LABELS model)
endfunction()

foreach(name HQC-128 HQC-192 HQC-256 HQC-128-2025 HQC-192-2025 HQC-256-2025)
    model_test(${name} edge_vectors.py vectors/edge-${name}.txt ${name})
endforeach()
model_test(composites composite_model.py vectors/composite.txt)
model_test(groups group_model.py vectors/groups.txt)
model_test(age age_model.py age)
