#include <greybox/draw.h>

#include "runtime/effects/particle_loops.h"
#include "runtime/psx/gte.h"
#include "runtime/render/fog.h"
#include "runtime/render/images.h"
#include "runtime/render/light/lit_color.h"
#include "runtime/render/polygon.h"
#include "runtime/world/actors.h"

/* As for a mesh, the GTE's units are depth units times 2^zoom. */
enum { UNZOOMED_SLOT_SHIFT = 4, MAX_ZOOM = 8, SCALE_BITS = 16, MAX_SCALE = 63 << (SCALE_BITS - 3) };
enum { ASPECT_BITS = 8, ROUNDING_UNITS = 32 };

#define JOB GBX_PARTICLE_JOB

/* A frame that crosses from one tile to the next is cut there. */
GBX_INLINE void describe_frame(uint32_t words[4], const gbx_texture_binding *tile,
                               gbx_region region, uint32_t blend)
{
    const uint32_t left = (uint8_t)region.x, top = (uint8_t)region.y;
    const uint32_t first = (tile->uv_offset & 0xFFFF) + left + (top << 8);
    const uint32_t across = (uint32_t)gbx_min(region.width, GBX_PAGE_TEXELS - (int32_t)left) - 1,
                   down = ((uint32_t)gbx_min(region.height, GBX_PAGE_TEXELS - (int32_t)top) - 1)
                          << 8;
    words[0] = first | tile->palette;
    words[1] = (first + across) | tile->page | gp0_blend(blend) << 16;
    words[2] = first + down;
    words[3] = first + across + down;
}

static __attribute__((noinline)) void load_scattered_frames(const gbx_particle_look *look,
                                                            const gbx_image_header *image,
                                                            gbx_region region)
{
    for (int32_t i = look->frames - 1; i >= 0; i--) {
        describe_frame(JOB->frames[i], gbx_tile_at(image, (uint32_t)region.x, (uint32_t)region.y),
                       region, look->blend);
        /* The image's last frame stands for any beyond it. */
        gbx_select_frame(image, &region, 1);
    }
}

static bool load_frames(const gbx_particle_look *look)
{
    const gbx_image_header *image = gbx_image_of(look->image);
    gbx_region region = look->region;
    if (!image || !gbx_select_frame(image, &region, 0)) return false;
    const int32_t count = JOB->frame_count = look->frames;
    /* Mostly they lie in one row of the first tile. */
    if (region.y >= GBX_PAGE_TEXELS ||
        region.x + count * region.width > gbx_min(image->width, GBX_PAGE_TEXELS)) {
        load_scattered_frames(look, image, region);
        return true;
    }
    uint32_t words[4];
    describe_frame(words, gbx_texture_binding_of(image->tiles[0]), region, look->blend);
    for (uint32_t frame = (uint32_t)count, shift = 0; frame-- > 0;
         shift += (uint32_t)region.width) {
        uint32_t *to = JOB->frames[frame];
        to[0] = words[0] + shift, to[1] = words[1] + shift;
        to[2] = words[2] + shift, to[3] = words[3] + shift;
    }
    return true;
}

/* All of a group has the light and the fog of one point. */
static __attribute__((noinline)) void weather(const gbx_view *view, const gbx_particle_group *group,
                                              uint32_t colors[2])
{
    const gbx_actor_slot *actor = group->local ? gbx_actor_slot_of(group->emitter) : NULL;
    const gbx_vec3 point = actor ? actor->world.position : group->latest;
    const gbx_fixed fog = gbx_fog_amount(gbx_to_view(view, point).z);
    for (uint32_t *color = colors; color != colors + 2; color++) {
        if (group->look.lit)
            *color = gbx_lit_color(
                GBX_RGB((uint8_t)*color, (uint8_t)(*color >> 8), (uint8_t)(*color >> 16)), point);
        if (fog) *color = gbx_fogged_color(*color, fog, group->look.blend);
    }
}

/* The GTE's fog takes a colour part of the way to another, which here is the one at birth. */
static void load_colors(uint32_t color, uint32_t end_color, const gbx_particle_look *look)
{
    uint32_t command = (look->image.id ? GP0_POLYGON | GP0_QUAD | GP0_TEXTURED : GP0_RECTANGLE) |
                       (look->blend ? GP0_BLENDED : 0);
    if (look->image.id) color = gbx_texel_tint(color), end_color = gbx_texel_tint(end_color);
    GTE_SET(GTE_COLOR, GP0(command) | end_color);
    GTE_CONTROL(GTE_FAR_COLOR, (color & 0xFF) << 4);
    GTE_CONTROL(GTE_FAR_COLOR + 1, (color >> 8 & 0xFF) << 4);
    GTE_CONTROL(GTE_FAR_COLOR + 2, (color >> 16) << 4);
    JOB->mode = gbx_frame.draw_mode | gp0_blend(look->blend);
}

/* Where a group is, as the camera sees it. */
typedef struct {
    const gbx_basis *basis;
    gbx_basis turned; /* for a local group */
    gbx_vec3 origin;
    gbx_fixed scale; /* of lengths in the group */
    gbx_fixed nearest, farthest;
} placement;

GBX_INLINE int32_t to_units(gbx_fixed length, int32_t depth_scale, int zoom)
{
    return gbx_multiply_shift(length, depth_scale, GBX_DEPTH_SCALE_BITS - zoom);
}

static void load_matrix(const gbx_view *view, const placement *place, int32_t scale, int zoom)
{
    const int32_t stretches[] = {view->x.stretch, view->y.stretch, 1 << GBX_STRETCH_BITS};
    int16_t(*const rows)[3] = JOB->matrix.m;
    for (int row = 0; row < 3; row++) {
        const int16_t *entries = place->basis->m[row];
        const int32_t factor = gbx_multiply_shift(scale, stretches[row], GBX_STRETCH_BITS + 3);
        for (int column = 0; column < 3; column++)
            rows[row][column] = (int16_t)(entries[column] * factor >>
                                          (GBX_BASIS_BITS + SCALE_BITS - 3 - GBX_FIXED_BITS));
    }
    GTE_SET_MATRIX(GTE_ROTATION, JOB->matrix.words);
    gte_set_translation(to_units(place->origin.x, view->x.depth_scale, zoom),
                        to_units(place->origin.y, view->y.depth_scale, zoom),
                        to_units(place->origin.z, view->depth_scale, zoom));
}

static bool load_space(const gbx_view *view, const gbx_particle_group *group,
                       const placement *place)
{
    const gbx_particle_look *look = &group->look;
    const gbx_fixed size = gbx_mul(look->size, place->scale),
                    end_size = gbx_mul(look->end_size, place->scale);
    const gbx_fixed extent = gbx_max(
        place->farthest, gbx_max(size, end_size) * ((view->max_stretch >> GBX_STRETCH_BITS) + 1));
    int zoom = 0;
    for (gbx_fixed reach = view->far / 2; extent < reach && zoom < MAX_ZOOM; reach /= 2) zoom++;
    uint64_t scale = (uint64_t)(uint32_t)place->scale * (uint32_t)view->depth_scale >>
                     (GBX_FIXED_BITS + GBX_DEPTH_SCALE_BITS - SCALE_BITS - zoom)
                         << group->unit_bits;
    for (; scale * (uint32_t)view->max_stretch >> GBX_STRETCH_BITS >= MAX_SCALE; scale >>= 1)
        zoom--;
    if (zoom < -UNZOOMED_SLOT_SHIFT) return false;
    load_matrix(view, place, (int32_t)scale, zoom);

    JOB->size = gbx_clamp(to_units(end_size, view->y.depth_scale, zoom), 0, INT16_MAX);
    JOB->growth = gbx_clamp(to_units(size, view->y.depth_scale, zoom), 0, INT16_MAX) - JOB->size;
    JOB->slot_shift = UNZOOMED_SLOT_SHIFT + zoom;
    /* The GTE's division gives out at half the screen distance. */
    int32_t nearest =
        gbx_max(to_units(view->near, view->depth_scale, zoom), view->screen_distance / 2 + 1);
    /* Nor can the GPU draw one that is too tall. */
    nearest = gbx_max(nearest, (JOB->size + gbx_max(JOB->growth, 0)) * view->screen_distance /
                                   (GP0_MAX_SPAN_Y + 1));
    /* The bias may take no particle out of the world's slots, at either end. */
    int32_t bias = to_units(look->sort_bias, view->depth_scale, zoom) >> JOB->slot_shift;
    nearest = gbx_max(nearest, to_units(place->nearest, view->depth_scale, zoom) - ROUNDING_UNITS);
    bias = gbx_min(bias, nearest >> JOB->slot_shift);
    JOB->slots = gbx_frame.slots - bias;
    int32_t farthest =
        gbx_min(UINT16_MAX, (GBX_DEPTH_SLOTS + gbx_min(bias, 0)) * (1 << JOB->slot_shift)) - 1;
    JOB->nearest = (uint32_t)nearest;
    JOB->depth_range = (uint32_t)(farthest - nearest);
    return farthest >= nearest;
}

static bool place_group(placement *place, const gbx_view *view, const gbx_particle_group *group)
{
    const gbx_actor_slot *actor = group->local ? gbx_actor_slot_of(group->emitter) : NULL;
    if (group->local && !(actor && actor->flags & GBX_ACTOR_ACTIVE)) return false;
    place->origin = gbx_to_view(view, actor ? actor->world.position : group->origin);
    place->scale = actor ? actor->world.size : GBX_ONE;
    gbx_fixed radius =
        gbx_mul(group->radius + gbx_max(group->look.size, group->look.end_size), place->scale);
    place->nearest = place->origin.z - radius;
    place->farthest = place->origin.z + radius;
    if (!gbx_sphere_in_view(view, place->origin, radius)) return false;
    place->basis = actor ? &place->turned : &view->from_world;
    if (actor) gbx_basis_multiply(&place->turned, &view->from_world, &actor->world.basis);
    return true;
}

static void run_loop(const gbx_particle_group *group)
{
    const bool textured = group->look.image.id;
    const uint32_t words = (textured ? PARTICLE_QUAD_BYTES : PARTICLE_SQUARE_BYTES) / 4;
    uint32_t *first = gbx_frame.next_packet;
    JOB->dropped = 0;
    gbx_frame.next_packet = (textured ? gbx_draw_particle_quads : gbx_draw_particle_squares)(
        gbx_particles.particles, group->first, first,
        first + (uint32_t)gbx_frame.triangles_left / 2 * words);
    uint32_t drawn = (uint32_t)(gbx_frame.next_packet - first) / words;
    gbx_frame.triangles_left -= 2 * (int32_t)drawn;
    gbx_particle_counters.drawn += drawn;
    gbx_particle_counters.dropped += JOB->dropped;
}

static void draw_group(const gbx_view *view, const gbx_particle_group *group, uint32_t now)
{
    const gbx_particle_look *look = &group->look;
    placement place;
    if (!place_group(&place, view, group)) return;
    /* Light is found first, as that may use the GTE and the scratchpad. */
    uint32_t colors[] = {look->color, look->end_color};
    if (look->lit || gbx_frame_fog.steps) weather(view, group, colors);
    if (!load_space(view, group, &place) || (look->image.id && !load_frames(look))) return;
    load_colors(colors[0], colors[1], look);
    GTE_CONTROL(GTE_FOG_OFFSET, 0);
    JOB->now = now;
    JOB->aspect = (((uint32_t)view->x.stretch << ASPECT_BITS) + (uint32_t)view->y.stretch / 2) /
                  (uint32_t)view->y.stretch;
    JOB->last_pixel = view->last_pixel ^ 0x8000;
    run_loop(group);
}

GBX_HOT("8_particles") void gbx_draw_particles(gbx_fixed lag)
{
    const gbx_view *view = gbx_current_view();
    /* A particle is first seen one tick old, so that interpolation never takes it before birth. */
    const uint32_t now = gbx_particles.now + (uint32_t)(GBX_ONE - lag) * 16;
    for (uint32_t i = 0; view && i < gbx_particles.group_count; i++)
        draw_group(view, &gbx_particles.groups[i], now);
}
