/* greybox.json. */
#pragma once

#include "formats/collision.h"
#include "formats/image.h"
#include "formats/settings.h"
#include "tools/base/json.h"
#include "tools/base/report.h"
#include "tools/project/audio.h"
#include "tools/project/storage.h"

#define GBX_PROJECT_FILE "greybox.json"

enum { GBX_PROJECT_FORMAT = 1 };

typedef enum { GBX_SIDES_AUTOMATIC, GBX_SIDES_ONE, GBX_SIDES_BOTH } gbx_sides;

/** How an asset is cooked. */
typedef struct {
    gint32 bits;          /* 4, 8 or 15; zero for the fewest that hold its colours */
    gint32 max_size;      /* of an image's longer side; a model's stay within a page */
    gint32 max_triangles; /* zero to keep them all */
    double max_edge;      /* metres; zero to follow the model's size */
    gbx_sides sides;
    bool keeps_textures;             /* on faces that show only one colour of theirs */
    double detail_tolerance;         /* pixels; zero for no levels of detail */
    gint32 font_size;                /* pixels to the em */
    bool outline;                    /* round a font's glyphs */
    const char *characters;          /* that a font holds besides ASCII; NULL for the Latin ones */
    gint32 subdivisions;             /* a Mesh's own, and no setting of the project's */
    const gbx_json *clips, *markers; /* checked; or NULL */
    const struct gbx_clip_choice *chosen_clips; /* by the cooker; NULL to leave a model at rest */
    gbx_sound_settings sound;
} gbx_asset_settings;

#define GBX_DEFAULT_ASSET_SETTINGS \
    ((gbx_asset_settings){.max_size = GBX_MAX_IMAGE_SIZE, .font_size = 16})

typedef struct {
    char *folder; /* absolute */
    char *name;
    char *boot_file;        /* such as SLUS_123.45 */
    GPtrArray *scene_paths; /* relative to the folder */
    gbx_settings settings;
    gbx_physics_settings physics;
    gbx_song_settings songs;
    gbx_storage_settings storage;
    gint32 spawn_allowance; /* unless a scene has its own */
    bool cycles_palettes;   /* known once its scenes and scripts are read */
    gbx_json *json;
} gbx_project;

/** Reports every problem. It is NULL only if nothing could be read, so that the scenes can be
 *  checked in the same run. */
gbx_project *gbx_project_load(const char *folder, gbx_report *report);
void gbx_project_free(gbx_project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_project, gbx_project_free)

/** Every rule that matches the path applies, later ones over earlier ones. */
gbx_asset_settings gbx_project_asset_settings(const gbx_project *project, const char *path);

/** A file that the user named, spelled as on disk and relative to the project if it lies in it. If
 *  there is none, `advice` gets a remedy. */
char *gbx_project_find_file(const gbx_project *project, const char *typed, char **advice);

/** Replaces what cannot stand in an output's file name or a cue sheet. */
char *gbx_safe_project_name(const char *name);

/** A product code that follows from the name, such as SLUS-91234. */
char *gbx_default_product_code(const char *name);

char *gbx_project_cache_folder(const gbx_project *project);
