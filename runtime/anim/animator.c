#include "runtime/anim/animator.h"

#include <greybox/mesh.h>
#include <greybox/time.h>

#include "formats/mesh.h"
#include "runtime/anim/bones.h"
#include "runtime/anim/playback.h"
#include "runtime/anim/sampling.h"
#include "runtime/core/bank.h"
#include "runtime/core/system.h"
#include "runtime/world/components.h"
#include "runtime/world/interpolation.h"

gbx_animation_stats gbx_animation_counters;

static const gbx_skeleton *find_skeleton(const gbx_animator *animator)
{
    if (animator->motion.id) return gbx_entry(animator->motion.id, GBX_ENTRY_SKELETON);
    gbx_component_slot *slot = gbx_component_on(gbx_component_owner(animator), &gbx_mesh_type);
    const gbx_mesh *instance = slot ? gbx_component_fields(slot) : NULL;
    const gbx_mesh_header *mesh = instance ? gbx_entry(instance->model.id, GBX_ENTRY_MESH) : NULL;
    return mesh && mesh->skeleton_at ? gbx_at(mesh, mesh->skeleton_at) : NULL;
}

static void show_start(gbx_animator *animator, int32_t clip)
{
    animator->playback.now.loop = animator->loop;
    gbx_playback_start(&animator->playback, animator->skeleton, clip, animator->speed);
}

static void name_clip(gbx_animator *animator, int32_t clip)
{
    gbx_format(animator->clip, sizeof animator->clip, "%s",
               gbx_name_of_clip(animator->skeleton, clip));
}

/* A script may get here before `begin` does, and may change the mesh at any time. */
const gbx_skeleton *gbx_animator_skeleton(gbx_animator *animator)
{
    const gbx_skeleton *skeleton = find_skeleton(animator);
    if (!animator->started) animator->playback.playing = animator->autoplay;
    animator->started = true;
    if (skeleton == animator->skeleton) return skeleton;
    animator->skeleton = skeleton;
    if (!skeleton) return NULL;
    int32_t clip = gbx_find_clip(skeleton, animator->clip);
    show_start(animator, clip);
    if (!*animator->clip) name_clip(animator, clip);
    return skeleton;
}

static bool has_clip(const gbx_animator *animator)
{
    return animator->skeleton && animator->playback.now.clip != GBX_NO_CLIP;
}

/* A node that is told what to do leaves its leader. */
static gbx_playback *take_control(gbx_animator *animator)
{
    GBX_ASSERT_SIMULATING();
    gbx_animator_skeleton(animator);
    animator->leader = GBX_NO_ACTOR;
    return &animator->playback;
}

static int32_t choose_clip(gbx_animator *animator, const char *name)
{
    const gbx_skeleton *skeleton = gbx_animator_skeleton(animator);
    int32_t clip = skeleton ? gbx_find_clip(skeleton, name) : GBX_NO_CLIP;
    if (clip == GBX_NO_CLIP) {
        gbx_animation_counters.clips_missing++;
        return clip;
    }
    if (take_control(animator)->now.clip != clip) name_clip(animator, clip);
    return clip;
}

bool gbx_animator_select(gbx_animator *animator, const char *clip)
{
    int32_t number = choose_clip(animator, clip);
    if (number == GBX_NO_CLIP) return false;
    show_start(animator, number);
    animator->playback.playing = false;
    return true;
}

bool gbx_animator_play(gbx_animator *animator, const char *clip)
{
    if (!gbx_animator_select(animator, clip)) return false;
    animator->playback.playing = true;
    return true;
}

bool gbx_animator_crossfade(gbx_animator *animator, const char *clip, gbx_fixed seconds)
{
    gbx_playback *playback = &animator->playback;
    int32_t number = choose_clip(animator, clip);
    if (number == GBX_NO_CLIP) return false;
    if (number == playback->now.clip && gbx_animator_playing(animator)) return true;
    if (!gbx_animator_playing(animator)) playback->now.speed = 0;
    gbx_playback_fade_to(playback, animator->skeleton, number, seconds, animator->speed);
    playback->playing = true;
    return true;
}

void gbx_animator_pause(gbx_animator *animator)
{
    take_control(animator)->playing = false;
}

void gbx_animator_resume(gbx_animator *animator)
{
    take_control(animator)->playing = true;
}

void gbx_animator_stop(gbx_animator *animator)
{
    gbx_animator_pause(animator);
    if (has_clip(animator)) show_start(animator, animator->playback.now.clip);
}

void gbx_animator_seek(gbx_animator *animator, gbx_fixed seconds)
{
    gbx_playback *playback = take_control(animator);
    playback->now.time = gbx_clamp(seconds, 0, gbx_animator_length(animator));
    playback->now.last_step = 0;
    playback->finished = false;
}

bool gbx_animator_playing(const gbx_animator *animator)
{
    return has_clip(animator) && animator->playback.playing && !animator->playback.finished;
}

bool gbx_animator_finished(const gbx_animator *animator)
{
    return animator->playback.finished;
}

gbx_fixed gbx_animator_time(const gbx_animator *animator)
{
    return animator->playback.now.time;
}

gbx_fixed gbx_animator_length(const gbx_animator *animator)
{
    if (!has_clip(animator)) return 0;
    return gbx_clip_of(animator->skeleton, animator->playback.now.clip)->seconds;
}

bool gbx_animator_passed(const gbx_animator *animator, const char *marker)
{
    const gbx_animation_events *events = &animator->events;
    for (uint32_t i = 0; i < events->count; i++)
        if (events->items[i].kind == GBX_ANIMATION_MARKER &&
            __builtin_strcmp(events->items[i].name, marker) == 0)
            return true;
    return false;
}

gbx_pose gbx_animator_drawn_pose(const gbx_animator *animator, const gbx_skeleton *skeleton)
{
    if (!animator || animator->skeleton != skeleton) return (gbx_pose){.clip = GBX_NO_CLIP};
    const gbx_playback *playback = &animator->playback;
    bool just_moved = gbx_drawn_lag && playback->advanced_in_tick + 1 == gbx_ticks();
    return gbx_playback_pose(playback, skeleton, just_moved ? gbx_drawn_lag : 0);
}

static bool are_equal(gbx_vec3 a, gbx_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* A node that stands still must not count as moved. */
static void move_node(gbx_animator *animator, gbx_actor self)
{
    const gbx_skeleton *skeleton = animator->skeleton;
    if (!animator->motion.id || !has_clip(animator) || !skeleton->bone_count) return;
    gbx_pose pose = gbx_playback_pose(&animator->playback, skeleton, 0);
    if (__builtin_memcmp(&pose, &animator->placed, sizeof pose) == 0) return;
    animator->placed = pose;
    gbx_bone_place place = gbx_place_bone(skeleton, &pose, 0);
    gbx_vec3 degrees = gbx_basis_to_degrees(&place.rotation);
    if (!are_equal(gbx_position(self), place.position)) gbx_set_position(self, place.position);
    if (!are_equal(gbx_rotation(self), degrees)) gbx_set_rotation(self, degrees);
    if (!are_equal(gbx_scale(self), place.scale)) gbx_set_scale(self, place.scale);
}

static bool follow_leader(gbx_animator *animator)
{
    gbx_animator *leader =
        animator->leader.generation ? gbx_get(animator->leader, gbx_animator) : NULL;
    const gbx_skeleton *own = animator->skeleton,
                       *led = leader ? gbx_animator_skeleton(leader) : NULL;
    if (!own || !led || led->clip_count != own->clip_count) return false;
    if (animator->playback.now.clip != leader->playback.now.clip)
        name_clip(animator, leader->playback.now.clip);
    animator->playback = leader->playback;
    animator->events = leader->events;
    return true;
}

static void advance(gbx_animator *animator)
{
    gbx_playback *playback = &animator->playback;
    animator->events.count = 0;
    if (!has_clip(animator) || !playback->playing) return;
    playback->now.speed = animator->speed;
    playback->now.loop = animator->loop;
    playback->advanced_in_tick = gbx_ticks();
    gbx_animation_counters.playing += !playback->finished;
    gbx_animation_counters.events_dropped +=
        gbx_playback_advance(playback, animator->skeleton, gbx_dt(), &animator->events);
}

/* A leader is older than its nodes, and so comes before them. */
static void advance_all(void)
{
    gbx_animation_counters.playing = 0;
    GBX_EACH (gbx_animator, animator) {
        if (!gbx_component_is_active(animator)) continue;
        gbx_animator_skeleton(animator);
        if (!follow_leader(animator)) advance(animator);
        if (animator->motion.id) move_node(animator, gbx_owner(animator));
    }
}

static void begin(gbx_animator *animator, gbx_actor self)
{
    gbx_animator_skeleton(animator);
    follow_leader(animator);
    animator->placed.clip = GBX_NO_CLIP;
    move_node(animator, self);
}

GBX_DEFINE(gbx_animator, .roots = GBX_ON_3D, .begin = begin);

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena, (void)settings;
    gbx_skins_start();
}

const gbx_system gbx_animation_system = {
    .name = "animation",
    .start = start,
    .tick = {[GBX_PHASE_MOTION] = advance_all},
    .counters = &gbx_animation_counters,
    .counter_names = GBX_ANIMATION_COUNTERS(GBX_COUNTER_NAME),
};
