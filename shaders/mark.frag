// Antialiases a line, an arrowhead or a dot by each pixel's distance from its outline.

in vec2 place;
flat in float mark_length;
flat in vec2 mark_radii;
flat in vec4 mark_color;

out vec4 fragment;

uniform float least_opacity;

// In pixels, and negative inside.
float distanceOutside() {
    if (mark_radii.y > 0.0) {
        return distance(place, vec2(clamp(place.x, 0.0, mark_length), 0.0)) - mark_radii.x;
    }
    vec2 side_normal = normalize(vec2(mark_radii.x + mark_radii.y, max(mark_length, 1e-3)));
    float beside = dot(vec2(place.x - mark_length, abs(place.y) + mark_radii.y), side_normal);
    return max(max(-place.x, place.x - mark_length), beside);
}

void main() {
    float opacity = mark_color.a * clamp(0.5 - distanceOutside(), 0.0, min(2.0 * mark_radii.x, 1.0));
    if (opacity <= least_opacity) {
        discard;
    }
    fragment = vec4(mark_color.rgb * opacity, opacity);
}
