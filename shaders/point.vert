// Places a point of a cloud in the view's space, as mesh.vert places a corner.

layout(location = 0) in vec3 position_high;
layout(location = 1) in vec3 position_low;
layout(location = 2) in vec4 color;

uniform mat3 linear;
uniform vec3 anchor_high;
uniform vec3 anchor_low;
uniform vec3 offset;

uniform mat4 projection;
uniform vec4 clip_equation;
uniform float point_size;

// Added to the depth: the first as it is, and the second times the perspective divisor.
uniform vec2 depth_offsets;

flat out vec3 point_color;

// Keeps a compiler from regrouping the high and the low parts, which would lose the low ones.
invariant gl_Position;

void main() {
    vec3 position = linear * ((position_high - anchor_high) + (position_low - anchor_low)) + offset;
    vec4 place = projection * vec4(position, 1.0);

    float depth = depth_offsets.x + depth_offsets.y * place.w - position.z;
    vec4 lifted = projection * vec4(0.0, 0.0, -max(depth, 1.001), 1.0);

    gl_Position = vec4(place.xy, -position.z < 1.0 ? place.z : lifted.z / lifted.w * place.w, place.w);
    gl_ClipDistance[0] = dot(clip_equation, vec4(position, 1.0));
    gl_PointSize = point_size;
    point_color = color.rgb;
}
