kouten_add_tests(graphics3d LABEL graphics
    SOURCES
        coordinates_test.cpp
        drawing_test.cpp
        framework_test.cpp
        graphics_test.cpp
        gui_test.cpp
        intersection_test.cpp
        models_test.cpp
        motions_test.cpp
        objects_test.cpp
        original_test.cpp
        painting_test.cpp
        polygons_test.cpp
        shading_test.cpp
        view_test.cpp
        widgets_test.cpp
    LIBRARIES kouten::graphics3d kouten::collision kouten::renderer)
