kouten_add_library(graphics3d
    src/affine.cpp
    src/call.cpp
    src/context.cpp
    src/coordinate_tree.cpp
    src/face.cpp
    src/model_geometry.cpp
    src/model_object.cpp
    src/object_table.cpp
)
target_sources(kouten_graphics3d PRIVATE
    src/framework/loop.cpp
    src/framework/settings.cpp
    src/framework/state.cpp
    src/gui/components.cpp
    src/gui/desktop.cpp
    src/gui/key_names.cpp
    src/gui/mouse_camera.cpp
    src/gui/program.cpp
    src/gui/run_limits.cpp
    src/gui/window_contents.cpp
    src/gui/window_events.cpp
    src/painting/frame_builder.cpp
    src/painting/graphics.cpp
    src/painting/image_file.cpp
    src/painting/merge_lights.cpp
    src/painting/nearest_depth.cpp
    src/painting/paint.cpp
    src/painting/painting.cpp
    src/painting/polygon_batches.cpp
)
target_link_libraries(kouten_graphics3d
    PUBLIC kouten::core
    PRIVATE kouten::collision kouten::models kouten::renderer fmt::fmt)
