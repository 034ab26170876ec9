// Lights a surface in the view's space. The macros of MeshPrograms::Variant come before this file.

in Corner {
    vec3 position;
    vec3 normal;
    vec2 texture_coordinate;
    COLOR_QUALIFIER in vec4 color;
} corner;

#if WIREFRAME
flat in vec3 edge_face_normal;
#endif

out vec4 fragment;

uniform mat4 projection;
uniform float gamma;
uniform vec3 ambient;

// A unit direction if w is 0, and a position if it is 1. An array may not be empty.
uniform vec4 light_places[LIGHTS + 1];

// w is 1 for the light that casts shadows.
uniform vec4 light_colors[LIGHTS + 1];

uniform sampler2D picture;
uniform vec4 texture_transform;
uniform vec4 base_color;
uniform bool is_flat;
uniform float depth_offset;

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

vec3 towardLight(int i) {
#if POINT_LIGHTS
    return normalize(light_places[i].xyz - light_places[i].w * corner.position);
#else
    return light_places[i].xyz;
#endif
}

vec3 colorOfLight(int i, float unshadowed) {
    return light_colors[i].rgb * mix(1.0, unshadowed, light_colors[i].w);
}

#if REFLECTANCE

const float kPi = 3.14159265;

uniform struct {
    float ambient;
    float diffuse;
    float wrap;
    float specular;
    float specular_spread;
    float emission;
} reflectance;

// The built-in acos may be out by enough to change a level. This is within 1e-7 (Abramowitz and
// Stegun, 4.4.46).
float angleOf(float cosine) {
    float x = min(abs(cosine), 1.0);
    float tail = 0.0308918810 + x * (-0.0170881256 + x * (0.0066700901 - x * 0.0012624911));
    float angle = sqrt(1.0 - x) *
        (1.5707963050 + x * (-0.2145988016 + x * (0.0889789874 + x * (-0.0501743046 + x * tail))));
    return cosine < 0.0 ? kPi - angle : angle;
}

// As Reflectance says.
vec3 shade(vec3 albedo, vec3 normal, vec3 to_eye, float unshadowed) {
    vec3 scattered = vec3(0.0);
    vec3 mirrored = vec3(0.0);
    for (int i = 0; i < LIGHTS; ++i) {
        vec3 to_light = towardLight(i);
        vec3 light = colorOfLight(i, unshadowed);
        float facing = dot(normal, to_light);
        scattered += light * (reflectance.diffuse * max(facing, 0.0) +
                              reflectance.wrap * (1.0 - angleOf(facing) / (2.0 * kPi)));

        float miss = angleOf(reflect(-to_light, normal).z) / reflectance.specular_spread;
        mirrored += light * (facing > 0.0 && miss < 1.0 ? min(cos(1.554 * miss), 0.969) : 0.0);
    }
    vec3 lit = min(albedo * scattered, 1.0);
    return mix(lit, vec3(1.0), min(reflectance.specular * mirrored, 1.0)) +
           albedo * (ambient * reflectance.ambient + reflectance.emission);
}

#else

uniform vec3 specular;
uniform vec3 emission;
uniform float shininess;

// Lambert's law, and a Blinn-Phong highlight.
vec3 shade(vec3 albedo, vec3 normal, vec3 to_eye, float unshadowed) {
    vec3 scattered = ambient;
    vec3 mirrored = vec3(0.0);
    for (int i = 0; i < LIGHTS; ++i) {
        vec3 to_light = towardLight(i);
        vec3 light = colorOfLight(i, unshadowed);
        float facing = max(dot(normal, to_light), 0.0);
        scattered += light * facing;
#if HIGHLIGHT
        // The highlight dies away as the light comes to graze the surface.
        float aim = max(dot(normal, normalize(to_light + to_eye)), 1e-6);
        mirrored += light * (pow(aim, shininess) * min(4.0 * facing, 1.0));
#endif
    }

    // A broad highlight is a faint one, or a rough material would wash out to white.
    return albedo * scattered + specular * mirrored * (shininess / (shininess + 16.0)) + emission;
}

#endif

void main() {
    vec4 color = base_color * corner.color;
#if TEXTURED
    // A picture's first row is its top, where v is 1.
    vec2 place = corner.texture_coordinate * texture_transform.xy + texture_transform.zw;
    color *= texture(picture, vec2(place.x, 1.0 - place.y));
#endif
    bool is_orthographic = projection[2].w == 0.0;
    vec3 to_eye = is_orthographic ? vec3(0.0, 0.0, 1.0) : normalize(-corner.position);
    vec3 normal = visibleNormal(to_eye);
#if OPAQUE_PARTS_ONLY
    if (color.a < 254.5 / 255.0) {
        discard;
    }
    color.a = 1.0;
#endif
#if DEPTH_OFFSET
    float depth = max(depth_offset - corner.position.z, 1.0);
    float device_depth = is_orthographic ? projection[3].z - projection[2].z * depth
                                         : projection[3].z / depth - projection[2].z;
    gl_FragDepth = min(0.5 * device_depth + 0.5, 1.0 - 2e-7);
#endif

#if SHADOWS
    float unshadowed = lightReaching(corner.position, normal, 1.25);
#else
    float unshadowed = 1.0;
#endif
    vec3 lit = shade(pow(max(color.rgb, 0.0), vec3(gamma)), normal, to_eye, unshadowed);
    vec3 shown = pow(clamp(lit, 0.0, 1.0), vec3(1.0 / gamma));
#if REFLECTANCE
    // The hundredth of a level keeps a whole one from falling to the next by rounding.
    shown = floor(shown * 255.0 + 0.01) / 255.0;
#endif
    float opacity = clamp(color.a, 0.0, 1.0);
    fragment = vec4(shown * opacity, opacity);
}
