// Lights a surface in the view's space, with Lambert's law and a Blinn-Phong highlight.
// MAX_LIGHTS, TEXTURED, WIREFRAME and OPAQUE_PARTS_ONLY are defined before this file.

in Corner {
    vec3 position;
    vec3 normal;
    vec2 texture_coordinate;
    centroid vec4 color;
} corner;

#if WIREFRAME
flat in vec3 edge_face_normal;
#endif

out vec4 fragment;

uniform float gamma;
uniform vec3 ambient;
uniform int light_count;

// A direction if w is 0, and a position if it is 1.
uniform vec4 light_places[MAX_LIGHTS];

// w is 1 for the light that casts shadows.
uniform vec4 light_colors[MAX_LIGHTS];

uniform sampler2D picture;
uniform vec4 base_color;
uniform vec3 specular;
uniform vec3 emission;
uniform float shininess;
uniform bool is_flat;

// The unit normal of the side that the eye sees. Taking the triangle's own from the picture makes
// it right whatever the winding and the placement.
vec3 visibleNormal(vec3 to_eye) {
#if WIREFRAME
    vec3 face = edge_face_normal;
#else
    vec3 face = cross(normalize(dFdx(corner.position)), normalize(dFdy(corner.position)));
#endif
    face = dot(face, face) > 0.0 ? normalize(faceforward(face, -to_eye, face)) : to_eye;
    if (is_flat || corner.normal == vec3(0.0)) {
        return face;
    }
    return normalize(faceforward(corner.normal, -face, corner.normal));
}

void main() {
    vec4 color = base_color * corner.color;
#if TEXTURED
    // A picture's first row is its top, where v is 1.
    color *= texture(picture, vec2(corner.texture_coordinate.x, 1.0 - corner.texture_coordinate.y));
#endif
    vec3 to_eye = normalize(-corner.position);
    vec3 normal = visibleNormal(to_eye);
#if OPAQUE_PARTS_ONLY
    if (color.a < 254.5 / 255.0) {
        discard;
    }
    color.a = 1.0;
#endif

    float unshadowed = lightReaching(corner.position, normal, 1.25);
    vec3 scattered = ambient;
    vec3 mirrored = vec3(0.0);
    for (int i = 0; i < light_count; ++i) {
        vec3 to_light = normalize(light_places[i].xyz - light_places[i].w * corner.position);
        vec3 light = light_colors[i].rgb * mix(1.0, unshadowed, light_colors[i].w);
        float facing = max(dot(normal, to_light), 0.0);
        scattered += light * facing;

        // The highlight dies away as the light comes to graze the surface.
        float aim = max(dot(normal, normalize(to_light + to_eye)), 1e-6);
        mirrored += light * (pow(aim, shininess) * min(4.0 * facing, 1.0));
    }

    // A broad highlight is a faint one, or a rough material would wash out to white.
    vec3 lit = pow(max(color.rgb, 0.0), vec3(gamma)) * scattered +
               specular * mirrored * (shininess / (shininess + 16.0)) + emission;
    float opacity = clamp(color.a, 0.0, 1.0);
    fragment = vec4(pow(clamp(lit, 0.0, 1.0), vec3(1.0 / gamma)) * opacity, opacity);
}
