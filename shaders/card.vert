// Places a glyph, a plate or a picture. The inputs are those of Card.

layout(location = 0) in vec4 edges;
layout(location = 1) in vec4 texture_edges;
layout(location = 2) in vec4 color;
layout(location = 3) in float depth;
layout(location = 4) in float show_through;
layout(location = 5) in float contrast;
layout(location = 6) in float corner_radius;

uniform vec2 half_size;

// Whether this pass draws what is behind surfaces.
uniform bool is_hidden;

out vec2 texture_coordinate;

flat out vec4 card_edges;
flat out vec4 card_color;
flat out float card_contrast;
flat out float card_corner_radius;

void main() {
    card_edges = edges;
    card_color = vec4(color.rgb, is_hidden ? color.a * show_through : color.a);
    card_contrast = contrast;
    card_corner_radius = corner_radius;

    // A card close to the eye is cut down to the picture, and so keeps its precision.
    vec2 corner = mix(edges.xy, edges.zw, bvec2(gl_VertexID & 1, gl_VertexID & 2));
    vec2 pixel = clamp(corner, vec2(0.0), 2.0 * half_size);
    vec2 share = (pixel - edges.xy) / (edges.zw - edges.xy);
    texture_coordinate = mix(texture_edges.xy, texture_edges.zw, share);
    gl_Position = vec4(pixel / half_size - 1.0, depth, 1.0);
}
