// Places a mesh in the view's space. The inputs are those of PackedVertex and PackedInstance.
// COLOR_QUALIFIER is defined before this file: `centroid` to blend colours, and otherwise `flat`.

layout(location = 0) in vec3 position_high;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_coordinate;
layout(location = 3) in vec4 color;
layout(location = 4) in vec3 position_low;

layout(location = 5) in mat3 linear;
layout(location = 8) in mat3 normal_matrix;
layout(location = 11) in vec3 anchor_high;
layout(location = 12) in vec3 anchor_low;
layout(location = 13) in vec3 offset;
layout(location = 14) in vec4 tint;

uniform mat4 projection;
uniform vec4 clip_equation;

out Corner {
    vec3 position;
    vec3 normal;
    vec2 texture_coordinate;
    COLOR_QUALIFIER out vec4 color;
} corner;

// Surfaces that are opaque in parts are drawn by two programs, whose depths must agree. This also
// keeps a compiler from regrouping the high and the low parts.
invariant gl_Position;

void main() {
    // Near the anchor the high parts cancel exactly, and the low parts supply the digits.
    vec3 from_anchor = (position_high - anchor_high) + (position_low - anchor_low);
    corner.position = linear * from_anchor + offset;

    vec3 turned = normal_matrix * normal;
    corner.normal = turned == vec3(0.0) ? turned : normalize(turned);
    corner.texture_coordinate = texture_coordinate;
    corner.color = color * tint;
    gl_ClipDistance[0] = dot(clip_equation, vec4(corner.position, 1.0));
    gl_Position = projection * vec4(corner.position, 1.0);
}
