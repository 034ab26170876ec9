find_package(Python REQUIRED COMPONENTS Interpreter)

foreach(name examples input models motion pairs queries runtime)
    add_test(NAME Python.${name} COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider
        ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(Python.${name} PROPERTIES LABELS unit TIMEOUT 300
        ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endforeach()
