// Soft shadows, for the fragment shaders that come after this file.

uniform sampler2DShadow shadow_map;
uniform mat4 shadow_projection;

// In the view's units; 0 when there are no shadows.
uniform float shadow_texel_size;

// How much of the light reaches a point of a surface, from 0 to 1. The answer is blurred over
// 3 by 3 samples that are `spread` texels apart.
float lightReaching(vec3 position, vec3 normal, float spread) {
    // Stepping off the surface by more than the blur's radius keeps it out of its own shadow.
    vec3 lifted = position + normal * (shadow_texel_size * (1.5 * spread + 2.0));
    vec3 place = (shadow_projection * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
    place.z = min(place.z, 1.0);

    bool is_mapped = shadow_texel_size > 0.0 && all(lessThan(abs(place.xy - 0.5), vec2(0.5)));
    vec2 stride = spread / vec2(textureSize(shadow_map, 0));
    float blocked = 0.0;
    for (int i = 0; i < (is_mapped ? 9 : 0); ++i) {
        vec2 offset = vec2(i % 3, i / 3) - 1.0;
        vec2 weight = 0.4 - 0.1 * abs(offset);  // They sum to 1 in a row.
        vec3 sample_place = vec3(place.xy + offset * stride, place.z);
        blocked += weight.x * weight.y * (1.0 - textureLod(shadow_map, sample_place, 0.0));
    }
    return 1.0 - blocked;
}
