// Turns a triangle into its first edge, which is culled and lit as the triangle would be.

layout(triangles) in;
layout(line_strip, max_vertices = 2) out;

in Corner {
    vec3 position;
    vec3 normal;
    vec2 texture_coordinate;
    COLOR_QUALIFIER in vec4 color;
} corners[];

out Corner {
    vec3 position;
    vec3 normal;
    vec2 texture_coordinate;
    COLOR_QUALIFIER out vec4 color;
} corner;

flat out vec3 edge_face_normal;

uniform mat4 projection;
uniform bool cull_anticlockwise;
uniform bool cull_clockwise;

void main() {
    vec3 face_normal = cross(normalize(corners[1].position - corners[0].position),
                             normalize(corners[2].position - corners[0].position));
    vec3 sight = projection[2].w == 0.0 ? vec3(0.0, 0.0, -1.0) : corners[0].position;
    bool is_anticlockwise = dot(face_normal, sight) < 0.0;
    if (is_anticlockwise ? cull_anticlockwise : cull_clockwise) {
        return;
    }

    for (int i = 0; i < 2; ++i) {
        corner.position = corners[i].position;
        corner.normal = corners[i].normal;
        corner.texture_coordinate = corners[i].texture_coordinate;
        corner.color = corners[i].color;
        edge_face_normal = face_normal;
        gl_Position = gl_in[i].gl_Position;
        gl_ClipDistance[0] = gl_in[i].gl_ClipDistance[0];
        EmitVertex();
    }
}
