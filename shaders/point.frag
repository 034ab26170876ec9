// Rounds off a point of a cloud, if it is large enough for that to show.

flat in vec3 point_color;

out vec4 fragment;

uniform float point_size;

void main() {
    if (point_size > 3.0 && distance(gl_PointCoord, vec2(0.5)) > 0.5) {
        discard;
    }
    fragment = vec4(point_color, 1.0);
}
