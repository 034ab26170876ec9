// Covers a line, an arrowhead or a dot with a rectangle. The inputs are those of Mark.

layout(location = 0) in vec3 start;
layout(location = 1) in vec3 end;
layout(location = 2) in vec2 radii;
layout(location = 3) in vec4 color;
layout(location = 4) in float show_through;

uniform vec2 half_size;

// Whether this pass draws what is behind surfaces.
uniform bool is_hidden;

// In pixels from the start: along the segment, and across it.
out vec2 place;

flat out float mark_length;
flat out vec2 mark_radii;
flat out vec4 mark_color;

void main() {
    mark_length = distance(start.xy, end.xy);
    mark_radii = radii;
    mark_color = vec4(color.rgb, is_hidden ? color.a * show_through : color.a);

    vec2 along = mark_length > 1e-3 ? (end.xy - start.xy) / mark_length : vec2(1.0, 0.0);
    vec2 across = vec2(-along.y, along.x);
    float side = mark_color.a > 0.0 ? max(radii.x, -radii.y) + 1.0 : 0.0;
    float reach = radii.y < 0.0 ? 1.0 : side;
    bool is_end = gl_VertexID >= 2;
    place = vec2(is_end ? mark_length + reach : -reach, (gl_VertexID & 1) == 0 ? side : -side);

    // Depth is linear in the picture. It runs on into the round ends, unless the segment is seen
    // nearly end on, when they would reach far beyond it.
    float overhang = mark_length > 4.0 * reach ? reach / mark_length : 0.0;
    float depth = mix(start.z, end.z, is_end ? 1.0 + overhang : -overhang);

    vec2 pixel = start.xy + along * place.x + across * place.y;
    gl_Position = vec4(pixel / half_size, max(depth, -1.0), 1.0);
}
