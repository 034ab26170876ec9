kouten_add_tests(gpu LABEL graphics
    SOURCES ../collision/broadphase/box_kinds.cpp context_test.cpp pairs_test.cpp
    LIBRARIES kouten::gpu kouten::renderer ${CMAKE_DL_LIBS})
target_include_directories(gpu_tests SYSTEM PRIVATE ${EGL_INCLUDE_DIR}
    $<TARGET_PROPERTY:kouten_glad,INTERFACE_INCLUDE_DIRECTORIES>)
