#include "tools/bake/tracer.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#define TRACE(function, scene, query) function(scene, query, NULL)
#else
#include <embree3/rtcore.h>
#define TRACE(function, scene, query)       \
    do {                                    \
        struct RTCIntersectContext context; \
        rtcInitIntersectContext(&context);  \
        function(scene, &context, query);   \
    } while (0)
#endif

struct gbx_tracer {
    RTCDevice device;
    RTCScene scene;
    GArray *triangles;
};

static guint texel_at(float uv, guint size, gbx_wrap wrap)
{
    float tile = floorf(uv), within = wrap == GBX_WRAP_CLAMP ? CLAMP(uv, 0, 1) : uv - tile;
    if (wrap == GBX_WRAP_MIRROR && fmodf(tile, 2) != 0) within = 1 - within;
    return MIN((guint)(within * (float)size), size - 1);
}

static void pass_through_holes(const struct RTCFilterFunctionNArguments *arguments)
{
    const GArray *triangles = arguments->geometryUserPtr;
    const struct RTCHit *hit = (const struct RTCHit *)arguments->hit;
    const gbx_caster_triangle *triangle =
        &g_array_index(triangles, gbx_caster_triangle, hit->primID);
    const gbx_shadow_mask *mask = triangle->mask;
    if (!mask) return;
    gsize texel[2];
    for (int axis = 0; axis < 2; axis++)
        texel[axis] =
            texel_at((1 - hit->u - hit->v) * triangle->uvs[0][axis] +
                         hit->u * triangle->uvs[1][axis] + hit->v * triangle->uvs[2][axis],
                     mask->size[axis], mask->wrap[axis]);
    if (mask->rgba[4 * (texel[1] * mask->size[0] + texel[0]) + 3] < mask->alpha_cutoff)
        arguments->valid[0] = 0;
}

static void add_triangles(gbx_tracer *tracer)
{
    const guint count = tracer->triangles->len;
    RTCGeometry geometry = rtcNewGeometry(tracer->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    vec3 *corners = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                            sizeof(vec3), (gsize)3 * count);
    guint32 *indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                               3 * sizeof(guint32), count);
    bool has_masks = false;
    for (guint i = 0; i < 3 * count && corners && indices; i++) {
        gbx_caster_triangle *triangle =
            &g_array_index(tracer->triangles, gbx_caster_triangle, i / 3);
        glm_vec3_copy(triangle->corners[i % 3], corners[i]);
        indices[i] = i;
        has_masks = has_masks || triangle->mask;
    }
    if (has_masks) {
        rtcSetGeometryUserData(geometry, tracer->triangles);
        rtcSetGeometryIntersectFilterFunction(geometry, pass_through_holes);
        rtcSetGeometryOccludedFilterFunction(geometry, pass_through_holes);
    }
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(tracer->scene, geometry);
    rtcReleaseGeometry(geometry);
}

gbx_tracer *gbx_tracer_new(GArray *triangles, GError **error)
{
    g_autoptr(gbx_tracer) tracer = g_new0(gbx_tracer, 1);
    tracer->triangles = g_array_ref(triangles);
    tracer->device = rtcNewDevice(NULL);
    if (tracer->device) {
        tracer->scene = rtcNewScene(tracer->device);
        /* So that no ray slips between two triangles that share an edge. */
        rtcSetSceneFlags(tracer->scene, RTC_SCENE_FLAG_ROBUST);
        if (triangles->len) add_triangles(tracer);
        rtcCommitScene(tracer->scene);
    }
    enum RTCError fault = rtcGetDeviceError(tracer->device);
    if (tracer->device && fault == RTC_ERROR_NONE) return g_steal_pointer(&tracer);
    gbx_set_error(error, "its light cannot be baked, because Embree %s",
                  fault == RTC_ERROR_OUT_OF_MEMORY     ? "ran out of memory; simplify the models"
                  : fault == RTC_ERROR_UNSUPPORTED_CPU ? "does not run on this processor"
                                                       : "failed; install it again");
    return NULL;
}

void gbx_tracer_free(gbx_tracer *tracer)
{
    if (tracer->scene) rtcReleaseScene(tracer->scene);
    if (tracer->device) rtcReleaseDevice(tracer->device);
    g_array_unref(tracer->triangles);
    g_free(tracer);
}

static struct RTCRay ray_of(const vec3 from, const vec3 direction, float length)
{
    return (struct RTCRay){.org_x = from[0],
                           .org_y = from[1],
                           .org_z = from[2],
                           .dir_x = direction[0],
                           .dir_y = direction[1],
                           .dir_z = direction[2],
                           .tfar = MAX(length, 0),
                           .mask = G_MAXUINT};
}

bool gbx_ray_is_blocked(const gbx_tracer *tracer, vec3 from, vec3 direction, float length)
{
    struct RTCRay ray = ray_of(from, direction, length);
    TRACE(rtcOccluded1, tracer->scene, &ray);
    return ray.tfar < 0;
}

bool gbx_ray_nearest(const gbx_tracer *tracer, vec3 from, vec3 direction, float length,
                     gbx_ray_hit *hit)
{
    struct RTCRayHit query = {ray_of(from, direction, length), {.geomID = RTC_INVALID_GEOMETRY_ID}};
    TRACE(rtcIntersect1, tracer->scene, &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return false;
    /* A tiny triangle's normal is too short to square. */
    vec3 normal = {query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z};
    glm_vec3_divs(normal, fabsf(normal[0]) + fabsf(normal[1]) + fabsf(normal[2]) + FLT_MIN, normal);
    hit->distance = query.ray.tfar;
    hit->is_front = glm_vec3_dot(normal, direction) < 0;
    glm_vec3_scale_as(normal, hit->is_front ? 1 : -1, hit->normal);
    return true;
}
