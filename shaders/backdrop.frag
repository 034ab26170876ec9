// The background, and the ground where each pixel's ray meets it. Lengths are in the view's units.
// GROUND is defined before this file.

in vec2 place;
out vec4 fragment;

uniform vec4 background_top;
uniform vec4 background_bottom;

// The place of the view's axis, and how a ray's slopes grow with its place.
uniform vec2 shift;
uniform vec2 slopes;

// If so, it is a ray's start that moves with its place, by the same amounts.
uniform bool is_orthographic;

// Turns the view's directions into the ground's, whose z is up.
uniform mat3 to_ground;

// Above the ground.
uniform float eye_height;

// From the eye, along the ground.
uniform vec2 ground_center;
uniform float ground_radius;

uniform vec2 eye_cell;
uniform float cell_size;
uniform float cells_per_repeat;
uniform float line_width;
uniform vec4 ground_color;
uniform vec4 line_color;
uniform vec4 shadow_color;

vec4 premultiplied(vec4 color) {
    return vec4(color.rgb * color.a, color.a);
}

vec4 painted(vec4 below, vec4 color, float amount) {
    return premultiplied(color) * amount + below * (1.0 - color.a * amount);
}

// How much of the pixel the lines at whole coordinates cover. They fade before they crowd.
float gridCoverage(vec2 cell) {
    vec2 cells_per_pixel = vec2(length(vec2(dFdx(cell.x), dFdy(cell.x))),
                                length(vec2(dFdx(cell.y), dFdy(cell.y)))) + 1e-30;
    vec2 pixels_off = abs(fract(cell + 0.5) - 0.5) / cells_per_pixel;
    vec2 coverage = clamp(0.5 * line_width + 0.5 - pixels_off, 0.0, 1.0);
    coverage *= 1.0 - smoothstep(0.08, 0.35, cells_per_pixel * line_width);
    return max(coverage.x, coverage.y);
}

void main() {
    vec4 color = mix(premultiplied(background_bottom), premultiplied(background_top),
                     place.y * 0.5 + 0.5);

#if GROUND
    vec3 aside = vec3((place - shift) * slopes, 0.0);
    vec3 start = is_orthographic ? aside : vec3(0.0);
    vec3 ray = aside - start - vec3(0.0, 0.0, 1.0);
    vec3 ground_start = to_ground * start;
    vec3 ground_ray = to_ground * ray;
    float descent = -ground_ray.z;
    float depth = (eye_height + ground_start.z) / max(descent, 1e-4);
    vec2 spot = ground_start.xy + ground_ray.xy * depth;

    float strength = 1.0 - smoothstep(0.15, 1.0, distance(spot, ground_center) / ground_radius);
    strength *= smoothstep(0.0, 0.06, descent);

    vec2 cell = eye_cell + spot / cell_size;
    float lines = max(0.45 * gridCoverage(cell), gridCoverage(cell / cells_per_repeat));
    vec3 up = transpose(to_ground)[2];
    float shade = 1.0 - lightReaching(start + ray * depth, up, 1.75);

    color = painted(color, ground_color, strength);
    color = painted(color, line_color, strength * lines);
    color = painted(color, shadow_color, strength * shade);
#endif

    // A dither of under half a level hides the steps in a gentle blend, and leaves plain colours be.
    ivec2 parity = ivec2(gl_FragCoord.xy) & 1;
    float dither = (float((parity.x ^ parity.y) * 2 + parity.y) - 1.5) / (4.0 * 255.0);
    fragment = vec4(color.rgb + dither, color.a);
}
