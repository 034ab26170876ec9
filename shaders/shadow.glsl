// Soft shadows, for the fragment shaders that come after this file.

uniform sampler2DShadow shadow_map;
uniform mat4 shadow_projection;

// In the view's units; 0 when there are no shadows.
uniform float shadow_texel_size;

// 9, or 1 for hard shadows.
uniform int shadow_samples;

// How much of the light reaches a point of a surface, from 0 to 1. The answer is blurred over
// 3 by 3 samples that are `spread` texels apart.
float lightReaching(vec3 position, vec3 normal, float spread) {
    // Stepping off the surface by more than the blur's radius keeps it out of its own shadow.
    vec3 lifted = position + normal * (shadow_texel_size * (1.5 * spread + 2.0));
    vec3 place = (shadow_projection * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
    place.z = min(place.z, 1.0);

    bool is_mapped = shadow_texel_size > 0.0 && all(lessThan(abs(place.xy - 0.5), vec2(0.5)));
    vec2 stride = shadow_samples == 1 ? vec2(0.0) : spread / vec2(textureSize(shadow_map, 0));

    // The corners come first, then the sides and the middle. If the corners are all in light or all
    // in shadow, so is the point. The test is at the loop's end, or llvmpipe would go round again.
    vec2 offset = vec2(1.0);
    float lit = 0.0;
    float total = 0.0;
    int taken = 0;
    bool is_done;
    do {
        vec2 weights = 0.4 - 0.1 * abs(offset);
        vec3 sample_place = vec3(place.xy + offset * stride, place.z);
        lit += weights.x * weights.y * textureLod(shadow_map, sample_place, 0.0);
        total += weights.x * weights.y;

        ++taken;
        offset = taken == 4 ? vec2(1.0, 0.0) : taken == 8 ? vec2(0.0) : vec2(-offset.y, offset.x);
        bool do_corners_agree = taken == 4 && (lit == 0.0 || lit == total);
        is_done = !is_mapped || taken >= shadow_samples || do_corners_agree;
    } while (!is_done);
    return is_mapped ? lit / total : 1.0;
}
