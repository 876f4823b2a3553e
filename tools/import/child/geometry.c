/* Nodes and meshes. */
#include <cglm/cglm.h>
#include <string.h>

#include "tools/import/animation.h"
#include "tools/import/child/reading.h"

enum { MAX_TRIANGLES = 4000000, MAX_NODE_DEPTH = 1000 };

static void to_mat4(const struct aiMatrix4x4 *rows, mat4 result)
{
    memcpy(result, rows, sizeof(mat4));
    glm_mat4_transpose(result);
}

static gint32 metadata_integer(const struct aiMetadata *metadata, const char *key, gint32 otherwise)
{
    gbx_read_metadata(metadata, key, AI_INT32, &otherwise, sizeof otherwise);
    return otherwise;
}

/* An FBX file says which of its axes are right, up and front; assimp leaves them as they are. */
static void axes_of(const gbx_reading *reading, mat4 to_ours)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const struct aiMetadata *metadata =
        reading->format == GBX_FORMAT_FBX ? reading->scene->mMetaData : NULL;
    glm_mat4_zero(to_ours);
    to_ours[3][3] = 1;
    for (int ours = 0; ours < 3; ours++) {
        gint32 theirs = metadata_integer(metadata, keys[ours][0], ours);
        to_ours[CLAMP(theirs, 0, 2)][ours] =
            metadata_integer(metadata, keys[ours][1], 1) < 0 ? -1 : 1;
    }
    if (glm_mat4_det(to_ours) == 0) glm_mat4_identity(to_ours);
}

/* `sources` gets each node's aiNode. */
static bool read_node(gbx_reading *reading, GPtrArray *sources, const struct aiNode *source,
                      gint32 parent, mat4 parent_world, int depth)
{
    if (depth > MAX_NODE_DEPTH) return false;
    mat4 local, world;
    to_mat4(&source->mTransformation, local);
    glm_mat4_mul(parent_world, local, world);
    gbx_model_node node = {.name = gbx_model_add_string(reading->model, source->mName.data),
                           .parent = parent,
                           .upright = GLM_MAT4_IDENTITY_INIT,
                           .made_up = parent < 0 && source->mNumMeshes == 0};
    memcpy(node.local, parent < 0 ? world : local, sizeof local);
    memcpy(node.world, world, sizeof world);
    node.rest = gbx_key_of_matrix(node.local);
    gint32 index = (gint32)sources->len;
    g_array_append_val(reading->model->nodes, node);
    g_ptr_array_add(sources, (gpointer)source);
    for (unsigned i = 0; i < source->mNumChildren; i++)
        if (!read_node(reading, sources, source->mChildren[i], index, world, depth + 1))
            return false;
    return true;
}

static gbx_model_vertex read_vertex(const gbx_reading *reading, const struct aiMesh *mesh,
                                    const struct aiVector3D *uvs, const gbx_uv_mapping *mapping,
                                    unsigned index)
{
    gbx_model_vertex vertex = {.color = {1, 1, 1}};
    memcpy(vertex.position, &mesh->mVertices[index], sizeof vertex.position);
    if (mesh->mNormals) memcpy(vertex.normal, &mesh->mNormals[index], sizeof vertex.normal);
    if (!glm_vec3_isvalid(vertex.normal)) glm_vec3_zero(vertex.normal);
    if (mesh->mColors[0]) memcpy(vertex.color, &mesh->mColors[0][index], sizeof vertex.color);
    for (int i = 0; i < 3; i++) {
        /* Only glTF's vertex colours are linear. */
        float part = isfinite(vertex.color[i]) ? vertex.color[i] : 1;
        vertex.color[i] =
            reading->format == GBX_FORMAT_GLTF ? gbx_linear_to_displayed(part) : CLAMP(part, 0, 1);
    }
    for (int i = 0; uvs && i < 2; i++)
        vertex.uv[i] = mapping->matrix[i][0] * uvs[index].x +
                       mapping->matrix[i][1] * (1 - uvs[index].y) + mapping->matrix[i][2];
    return vertex;
}

/* A mesh with no UVs cannot show its material's texture, so it gets a copy without. */
static guint32 material_for(gbx_reading *reading, const struct aiMesh *mesh, bool has_uvs)
{
    GArray *materials = reading->model->materials;
    gbx_model_material material =
        g_array_index(materials, gbx_model_material, mesh->mMaterialIndex);
    if (has_uvs || material.image < 0) return mesh->mMaterialIndex;
    gbx_report_add(reading->report, GBX_WARNING,
                   "mesh \"%s\" has a texture but no UVs, so a plain colour is used; unwrap it",
                   mesh->mName.data);
    material.image = -1;
    g_array_append_val(materials, material);
    return materials->len - 1;
}

/* Returns the first of its vertices. */
static guint32 read_part(gbx_reading *reading, const struct aiMesh *mesh, const GArray *uv_mappings)
{
    gbx_source_model *model = reading->model;
    const gbx_uv_mapping *mapping =
        &g_array_index(uv_mappings, gbx_uv_mapping, mesh->mMaterialIndex);
    bool has_channel =
        mapping->channel < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[mapping->channel];
    const struct aiVector3D *uvs = mesh->mTextureCoords[has_channel ? mapping->channel : 0];
    gbx_model_part part = {material_for(reading, mesh, uvs != NULL), model->indices->len, 0};
    guint32 first_vertex = model->vertices->len;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        gbx_model_vertex vertex = read_vertex(reading, mesh, uvs, mapping, i);
        g_array_append_val(model->vertices, vertex);
    }
    for (const struct aiFace *face = mesh->mFaces; face != mesh->mFaces + mesh->mNumFaces; face++) {
        const unsigned *corners = face->mIndices;
        if (face->mNumIndices != 3 ||
            MAX(corners[0], MAX(corners[1], corners[2])) >= mesh->mNumVertices)
            continue;
        g_array_append_vals(model->indices,
                            (guint32[]){first_vertex + corners[0], first_vertex + corners[1],
                                        first_vertex + corners[2]},
                            3);
        part.index_count += 3;
    }
    g_array_append_val(model->parts, part);
    return first_vertex;
}

static void warn_of_morph_targets(const gbx_reading *reading, const struct aiMesh *mesh,
                                  const struct aiNode *node)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; i++) {
        const char *name = mesh->mAnimMeshes[i]->mName.data;
        g_string_append(names, i ? ", " : "");
        if (*name)
            g_string_append_printf(names, "\"%s\"", name);
        else
            g_string_append_printf(names, "number %u", i + 1);
    }
    gbx_report_add(
        reading->report, GBX_WARNING,
        "node \"%s\" has morph targets, or shape keys (%s), which cannot be imported, so "
        "it keeps its basic shape; move it with bones instead",
        node->mName.data, names->str);
}

bool gbx_read_geometry(gbx_reading *reading, const GArray *uv_mappings, GError **error)
{
    gbx_source_model *model = reading->model;
    const struct aiScene *scene = reading->scene;
    GPtrArray *sources = reading->nodes;
    mat4 axes;
    axes_of(reading, axes);
    if (!read_node(reading, sources, scene->mRootNode, -1, axes, 0))
        return gbx_set_error(error, "its nodes are nested more than %d deep", MAX_NODE_DEPTH);

    g_autofree guint32 *part_numbers =
        g_new0(guint32, scene->mNumMeshes); /* one more than the index */
    guint64 triangles = 0;
    for (guint32 node = 0; node < sources->len; node++) {
        const struct aiNode *source = sources->pdata[node];
        for (unsigned i = 0; i < source->mNumMeshes; i++) {
            const struct aiMesh *mesh = scene->mMeshes[source->mMeshes[i]];
            guint32 *number = &part_numbers[source->mMeshes[i]];
            triangles += mesh->mNumFaces;
            if (triangles > MAX_TRIANGLES)
                return gbx_set_error(error, "it has more than %d triangles; simplify it first",
                                     MAX_TRIANGLES);
            if (*number == 0) {
                guint32 first_vertex = read_part(reading, mesh, uv_mappings);
                if (mesh->mNumBones) gbx_read_skin(reading, mesh, first_vertex, node);
                if (mesh->mNumAnimMeshes) warn_of_morph_targets(reading, mesh, source);
                *number = model->parts->len;
            }
            g_array_append_vals(model->instances,
                                &(gbx_model_instance){node, *number - 1, mesh->mNumBones > 0}, 1);
        }
    }
    return true;
}
