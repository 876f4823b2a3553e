#include "tools/editor/scene_view/shaders.h"

#include <greybox/light.h>

_Static_assert(GBX_MAX_LIGHTS == 32, "the vertex shader has two vectors for each");

static const char vertex_shader[] =
    "uniform mat4 view, model;\n"
    "uniform vec3 tint, ambient;\n"
    "uniform int lamp_count;\n"
    "uniform vec4 lamps[64];\n"
    "uniform float brightest, lift;\n"
    "uniform vec2 spread;\n"
    "in vec3 position, normal;\n"
    "in vec2 uv;\n"
    "in vec4 color;\n"
    "out vec4 shade;\n"
    "out vec2 texel;\n"
    "void main() {\n"
    "    vec4 at = model * vec4(position, 1.0);\n"
    "    vec3 x = model[0].xyz, y = model[1].xyz, z = model[2].xyz, light = ambient;\n"
    "    vec3 facing = mat3(cross(y, z), cross(z, x), cross(x, y)) * normal;\n"
    "    facing *= (dot(x, cross(y, z)) < 0.0 ? -1.0 : 1.0) / max(length(facing), 1e-20);\n"
    "    for (int i = 0; i < lamp_count; i++) {\n"
    "        vec4 place = lamps[2 * i];\n"
    "        vec3 way = place.w > 0.0 ? place.xyz - at.xyz : place.xyz;\n"
    "        float far = max(length(way), 1e-6);\n"
    "        float reach = place.w > 0.0 ? max(1.0 - far / place.w, 0.0) : 1.0;\n"
    "        light += lamps[2 * i + 1].rgb * max(dot(facing, way) / far, 0.0) * reach * reach;\n"
    "    }\n"
    "    shade = vec4(min(color.rgb * tint * light, brightest), color.a);\n"
    "    texel = uv;\n"
    "    gl_Position = view * at;\n"
    "    vec2 corner = vec2(gl_InstanceID % 2, gl_InstanceID / 2) * 2.0 - 1.0;\n"
    "    gl_Position.xy += corner * spread * gl_Position.w;\n"
    "    gl_Position.z -= lift * (gl_Position.w - gl_Position.z);\n"
    "}\n";

static const char fragment_shader[] =
    "uniform sampler2D image;\n"
    "uniform float cutoff;\n"
    "uniform vec4 paint;\n"
    "in vec4 shade;\n"
    "in vec2 texel;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    vec4 found = texture(image, texel);\n"
    "    if (found.a < cutoff) discard;\n"
    "    pixel = vec4(mix(found.rgb * shade.rgb, paint.rgb, paint.a), shade.a);\n"
    "}\n";

static void attach(GLuint program, GLenum stage, const char *source)
{
    const char *parts[] = {epoxy_is_desktop_gl() ? "#version 150\n"
                                                 : "#version 300 es\nprecision highp float;\n",
                           source};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, G_N_ELEMENTS(parts), parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

bool gbx_shader_program_make(gbx_shader_program *program, GError **error)
{
    static const char *const attributes[] = {"position", "normal", "uv", "color"};
    const GLuint id = program->id = glCreateProgram();
    attach(id, GL_VERTEX_SHADER, vertex_shader);
    attach(id, GL_FRAGMENT_SHADER, fragment_shader);
    for (GLuint i = 0; i < G_N_ELEMENTS(attributes); i++)
        glBindAttribLocation(id, i, attributes[i]);
    glLinkProgram(id);
    GLint linked;
    char complaint[512] = "";
    glGetProgramiv(id, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(id, sizeof complaint, NULL, complaint);
    if (!linked) return gbx_set_error(error, "The Scene view needs OpenGL 3.2: %s", complaint);
#define FIND(name) program->name = glGetUniformLocation(id, #name);
    GBX_UNIFORMS(FIND)
    return true;
}
