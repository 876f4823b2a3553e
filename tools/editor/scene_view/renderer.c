/* Draws the stage with OpenGL: meshes, then lines, then the selection's outline. */
#include "tools/editor/preview/lamps.h"
#include "tools/editor/scene_view/scene_view.h"
#include "tools/editor/scene_view/shaders.h"
#include "tools/editor/scene_view/uploads.h"

struct gbx_renderer {
    gbx_shader_program program;
    GLuint white, line_array, line_buffer;
    GHashTable *textures;
    GPtrArray *forgotten; /* gbx_uploaded */

    /* Of the picture that is being drawn. */
    const gbx_scene_view *view;
    gbx_lamps lamps;
    vec4 frustum[6];
};

typedef enum { SOLID, BLENDED, MASK, OUTLINE } pass;

gbx_renderer *gbx_renderer_new(GError **error)
{
    gbx_renderer made = {0};
    if (!gbx_shader_program_make(&made.program, error)) return NULL;
    made.textures = gbx_texture_store_new();
    made.forgotten = g_ptr_array_new_with_free_func(gbx_uploaded_free);
    made.white = gbx_texture_new(1, 1, &(guint32){G_MAXUINT32});
    glGenVertexArrays(1, &made.line_array);
    glGenBuffers(1, &made.line_buffer);
    glBindVertexArray(made.line_array);
    glBindBuffer(GL_ARRAY_BUFFER, made.line_buffer);
    glEnableVertexAttribArray(GBX_AT_POSITION);
    glEnableVertexAttribArray(GBX_AT_COLOR);
    glVertexAttribPointer(GBX_AT_POSITION, 3, GL_FLOAT, GL_FALSE, sizeof(gbx_line_end), NULL);
    glVertexAttribPointer(GBX_AT_COLOR, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(gbx_line_end),
                          GSIZE_TO_POINTER(offsetof(gbx_line_end, color)));
    return g_memdup2(&made, sizeof made);
}

void gbx_renderer_forget(gbx_renderer *renderer, gpointer drawn)
{
    g_ptr_array_add(renderer->forgotten, drawn);
}

static void use_light(const gbx_renderer *renderer, gbx_shading shading, vec3 box[2])
{
    const gbx_shader_program *program = &renderer->program;
    const gbx_lamps *lamps = &renderer->lamps;
    gbx_lamp chosen[2];
    vec3 center;
    GLsizei count = shading == GBX_SHADE_DIRECT ? (GLsizei)lamps->baked->len : 0;
    if (shading == GBX_SHADE_REALTIME) {
        glm_aabb_center(box, center);
        gbx_lamps_choose(lamps, center, chosen);
        count = G_N_ELEMENTS(chosen);
    }
    const bool is_lit = shading == GBX_SHADE_DIRECT || shading == GBX_SHADE_REALTIME;
    glUniform3fv(program->ambient, 1, is_lit ? lamps->ambient : GLM_VEC3_ONE);
    glUniform1i(program->lamp_count, count);
    if (count)
        glUniform4fv(program->lamps, 2 * count,
                     shading == GBX_SHADE_DIRECT ? (float *)lamps->baked->data : chosen[0].place);
}

static void use_blend(guint blend)
{
    glBlendEquationSeparate(blend == GBX_BLEND_SUBTRACT ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD,
                            GL_FUNC_ADD);
    glBlendColor(0, 0, 0,
                 blend == GBX_BLEND_AVERAGE       ? 0.5F
                 : blend == GBX_BLEND_ADD_QUARTER ? 0.25F
                                                  : 1);
    glBlendFuncSeparate(GL_CONSTANT_ALPHA, blend == GBX_BLEND_AVERAGE ? GL_CONSTANT_ALPHA : GL_ONE,
                        GL_ZERO, GL_ONE);
}

static void use_material(const gbx_renderer *renderer, const gbx_prop *prop, const gbx_batch *batch)
{
    const gbx_shader_program *program = &renderer->program;
    vec3 tint = {prop->tint.r, prop->tint.g, prop->tint.b};
    glm_vec3_divs(tint, 255, tint);
    /* Baked corners hold their material's colour already. */
    if (prop->shading != GBX_SHADE_BAKED) glm_vec3_mul(tint, (float *)batch->material.color, tint);
    glUniform3fv(program->tint, 1, tint);
    glUniform1f(program->brightest, batch->texture ? 2 : 1);
    glUniform1f(program->cutoff, (float)batch->material.alpha_cutoff / 255);
    glBindTexture(GL_TEXTURE_2D, batch->texture ? batch->texture : renderer->white);
    (batch->material.double_sided ? glDisable : glEnable)(GL_CULL_FACE);
}

/* Returns whether it has faces that blend. */
static bool draw_prop(gbx_renderer *renderer, const gbx_prop *prop, pass now)
{
    mat4 matrix;
    vec3 box[2];
    gbx_prop_matrix(prop, &renderer->view->eye, matrix);
    glm_aabb_transform(prop->look->box, matrix, box);
    if (!glm_aabb_frustum(box, renderer->frustum)) return false;
    const gbx_uploaded *upload = gbx_upload_look(prop->look, renderer->textures);
    glBindVertexArray(upload->vertex_array);
    glUniformMatrix4fv(renderer->program.model, 1, GL_FALSE, matrix[0]);
    glFrontFace(glm_mat4_det(matrix) < 0 ? GL_CW : GL_CCW);
    use_light(renderer, now < MASK ? prop->shading : GBX_SHADE_UNLIT, box);
    bool blends = false;
    for (guint i = 0; i < upload->batches->len; i++) {
        const gbx_batch *batch = &g_array_index(upload->batches, gbx_batch, i);
        const guint blend = prop->blend != GBX_BLEND_OPAQUE ? prop->blend : batch->material.blend;
        blends |= blend != GBX_BLEND_OPAQUE;
        if (now < MASK && (blend != GBX_BLEND_OPAQUE) != (now == BLENDED)) continue;
        if (now == BLENDED) use_blend(blend);
        use_material(renderer, prop, batch);
        glDrawArraysInstanced(GL_TRIANGLES, batch->first, batch->count, now == OUTLINE ? 4 : 1);
    }
    return blends;
}

static void draw_props(gbx_renderer *renderer, const gbx_stage *stage)
{
    g_autoptr(GPtrArray) blended = g_ptr_array_new();
    for (gbx_prop *prop = stage->props; prop != stage->props + stage->count; prop++)
        if (prop->look && prop->is_active && draw_prop(renderer, prop, SOLID))
            g_ptr_array_add(blended, prop);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    for (guint i = 0; i < blended->len; i++) draw_prop(renderer, blended->pdata[i], BLENDED);
}

static void add_edges(GArray *lines, const gbx_editor *editor)
{
    const gbx_polymesh *mesh = editor->faces.mesh;
    for (guint i = 0; i < mesh->faces->len; i++) {
        const gbx_polymesh_face *face = gbx_polymesh_face_at(mesh, i);
        for (guint j = 0; j < face->corners->len; j++) {
            gbx_helper_line line = {{{.color = {16, 16, 20, 255}}, {.color = {16, 16, 20, 255}}}};
            for (guint end = 0; end < 2; end++)
                glm_mat4_mulv3(gbx_edited_matrix(editor),
                               gbx_polymesh_position(mesh, gbx_face_vertex(face, j + end)), 1,
                               line.ends[end].at);
            g_array_append_val(lines, line);
        }
    }
}

static void draw_lines(const gbx_renderer *renderer, const gbx_editor *editor)
{
    const gbx_shader_program *program = &renderer->program;
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(gbx_helper_line));
    gbx_add_grid_lines(lines, &renderer->view->eye);
    const GLsizei grid = 2 * (GLsizei)lines->len;
    GBX_EACH_ITEM (item, &editor->work->outline)
        gbx_add_helper_lines(lines, item, &editor->stage->props[item->index]);
    if (editor->faces.document) add_edges(lines, editor);

    const gbx_prop plain = {.tint = {255, 255, 255}, .shading = GBX_SHADE_BAKED};
    use_material(renderer, &plain, &(gbx_batch){0});
    use_light(renderer, GBX_SHADE_UNLIT, NULL);
    glUniformMatrix4fv(program->model, 1, GL_FALSE, GLM_MAT4_IDENTITY[0]);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glBindVertexArray(renderer->line_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->line_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(lines->len * sizeof(gbx_helper_line)), lines->data,
                 GL_STREAM_DRAW);
    /* A floor at y = 0 hides the grid, and no face hides a line that lies on it. */
    glUniform1f(program->lift, -0.02F);
    glDrawArrays(GL_LINES, 0, grid);
    glUniform1f(program->lift, 0.005F);
    glDrawArrays(GL_LINES, grid, 2 * (GLsizei)lines->len - grid);
    glUniform1f(program->lift, 0);
}

/* Shifted copies of the selection, drawn only where it does not lie itself. */
static void draw_outline(gbx_renderer *renderer, const gbx_editor *editor)
{
    const float pixels = 1.5F;
    const gbx_shader_program *program = &renderer->program;
    const gbx_eye *eye = &renderer->view->eye;
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    glUniform4f(program->paint, 1, 0.62F, 0.17F, 1);
    for (pass now = MASK; now <= OUTLINE; now++) {
        const GLboolean paints = now == OUTLINE;
        glColorMask(paints, paints, paints, paints);
        glStencilFunc(GL_NOTEQUAL, 1, 1);
        if (paints) glUniform2f(program->spread, 2 * pixels / eye->width, 2 * pixels / eye->height);
        GBX_EACH_ITEM (item, &editor->work->outline) {
            const gbx_prop *prop = &editor->stage->props[item->index];
            if (prop->look && gbx_item_is_in_selection(item)) draw_prop(renderer, prop, now);
        }
    }
    glDisable(GL_STENCIL_TEST);
    glUniform2f(program->spread, 0, 0);
    glUniform4f(program->paint, 0, 0, 0, 0);
}

void gbx_render(gbx_renderer *renderer, const gbx_scene_view *view)
{
    const gbx_editor *editor = view->editor;
    const gbx_scene *scene = editor->work->scene;
    const gbx_color back = scene && gbx_json_member(scene->json, "background")
                               ? scene->background
                               : (gbx_color){44, 46, 52};
    g_ptr_array_set_size(renderer->forgotten, 0);
    glDepthMask(GL_TRUE);
    glClearColor((float)back.r / 255, (float)back.g / 255, (float)back.b / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    if (!scene) return;

    mat4 matrix;
    gbx_eye_matrix(&view->eye, matrix);
    glm_frustum_planes(matrix, renderer->frustum);
    renderer->view = view;
    renderer->lamps = gbx_lamps_of(scene);
    glUseProgram(renderer->program.id);
    glUniformMatrix4fv(renderer->program.view, 1, GL_FALSE, matrix[0]);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDisable(GL_BLEND);
    draw_props(renderer, editor->stage);
    draw_lines(renderer, editor);
    if (!editor->faces.document) draw_outline(renderer, editor);
    gbx_lamps_clear(&renderer->lamps);
}
