/* The Scene view's own camera. It circles a pivot, and like an actor it faces +Z. */
#pragma once

#include <cglm/cglm.h>

typedef struct {
    vec3 pivot;
    float yaw, pitch, distance, fov; /* degrees and metres */
    float width, height;             /* of the view, in pixels */
} gbx_eye;

typedef struct {
    vec3 from, way;
} gbx_ray;

enum { GBX_RIGHT, GBX_UP, GBX_AHEAD };

/** Indexed by the enum above. */
void gbx_eye_axes(const gbx_eye *eye, mat3 axes);
void gbx_eye_position(const gbx_eye *eye, vec3 position);

/** From the world to OpenGL's clip space. */
void gbx_eye_matrix(const gbx_eye *eye, mat4 matrix);

/** Through a pixel, counted from the top left. */
gbx_ray gbx_eye_ray(const gbx_eye *eye, const vec2 pixel);

/** False if the point is behind it. */
bool gbx_eye_project(const gbx_eye *eye, const vec3 point, vec2 pixel);

/** How long a pixel is at a point. */
float gbx_eye_pixel_size(const gbx_eye *eye, const vec3 point);

/* These take the pointer's movement in pixels. */
void gbx_eye_orbit(gbx_eye *eye, float x, float y);
void gbx_eye_look(gbx_eye *eye, float x, float y);
void gbx_eye_pan(gbx_eye *eye, float x, float y);

/** In metres along its own axes. */
void gbx_eye_fly(gbx_eye *eye, vec3 step);
void gbx_eye_zoom(gbx_eye *eye, float notches);
void gbx_eye_frame(gbx_eye *eye, vec3 box[2]);

/** Puts it where an actor is, facing the same way. */
void gbx_eye_stand_at(gbx_eye *eye, mat4 matrix);

/** False if it runs along the plane, or away from it. */
bool gbx_ray_meets_plane(const gbx_ray *ray, const vec3 point, const vec3 normal, vec3 hit);
float gbx_distance_to_segment(const vec2 point, const vec2 a, const vec2 b);
