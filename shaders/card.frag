// Fills a card from a texture whose colours are multiplied by their opacity, or as a round plate.

in vec2 texture_coordinate;

flat in vec4 card_edges;
flat in vec4 card_color;
flat in float card_contrast;
flat in float card_corner_radius;

out vec4 fragment;

uniform sampler2D picture;
uniform float least_opacity;

float plateCoverage() {
    vec2 beyond = max(card_edges.xy - gl_FragCoord.xy, gl_FragCoord.xy - card_edges.zw);
    float outside = length(max(beyond + card_corner_radius, 0.0)) - card_corner_radius;
    return clamp(0.5 - outside, 0.0, 1.0);
}

void main() {
    vec4 texel = clamp((texture(picture, texture_coordinate) - 0.5) * card_contrast + 0.5, 0.0, 1.0);
    if (card_corner_radius > 0.0) {
        texel = vec4(plateCoverage());
    }
    fragment = texel * vec4(card_color.rgb, 1.0) * clamp(card_color.a, 0.0, 1.0);
    if (fragment.a <= least_opacity) {
        discard;
    }
}
