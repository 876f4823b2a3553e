/* A struck thing rings at a few frequencies that die away, after the noise of the blow itself. */
#include <math.h>

#include "tools/import/sound.h"

enum { RATE = 22050, MODES = 6 };

const char *const gbx_builtin_sounds[] = {"builtin:soft", "builtin:wood", "builtin:metal", NULL};

typedef struct {
    double hertz, level, decay_seconds;
} partial;

/* The blow's `hertz` is where its noise is cut off. Metal's modes are those of a free bar. */
static const struct {
    double seconds;
    partial blow, modes[MODES];
} materials[] = {
    {0.18, {500, 1.6, 0.025}, {{82, 1, 0.035}, {131, 0.6, 0.025}, {207, 0.25, 0.015}}},
    {0.2,
     {3500, 0.9, 0.005},
     {{196, 0.7, 0.035},
      {437, 1, 0.028},
      {781, 0.6, 0.018},
      {1290, 0.4, 0.011},
      {2140, 0.2, 0.007}}},
    {0.7,
     {8000, 0.8, 0.004},
     {{523, 0.8, 0.16},
      {531, 0.4, 0.14},
      {1441, 1, 0.11},
      {2826, 0.7, 0.07},
      {4672, 0.45, 0.045},
      {6979, 0.25, 0.025}}},
};

guint gbx_builtin_sound_material(const char *path)
{
    for (guint i = 0; gbx_builtin_sounds[i]; i++)
        if (g_str_equal(path, gbx_builtin_sounds[i])) return i + 1;
    return 0;
}

gbx_source_sound *gbx_synthesize_impact(guint material)
{
    const partial *blow = &materials[material - 1].blow, *modes = materials[material - 1].modes;
    const guint frames = (guint)(materials[material - 1].seconds * RATE);
    gbx_source_sound *sound = g_malloc(sizeof *sound + frames * sizeof(float));
    sound->facts = (gbx_sound_facts){RATE, frames, 1, 1};
    g_autoptr(GRand) random = g_rand_new_with_seed(material);
    double noise = 0;
    float peak = 0;
    for (guint i = 0; i < frames; i++) {
        const double time = (double)i / RATE;
        noise += (g_rand_double_range(random, -1, 1) - noise) *
                 (1 - exp(-2 * G_PI * blow->hertz / RATE));
        double value = noise * blow->level * exp(-time / blow->decay_seconds);
        for (const partial *mode = modes; mode != modes + MODES && mode->level > 0; mode++)
            value +=
                mode->level * sin(2 * G_PI * mode->hertz * time) * exp(-time / mode->decay_seconds);
        sound->samples[i] = (float)(value * (frames - i) / frames);
        peak = fmaxf(peak, fabsf(sound->samples[i]));
    }
    for (guint i = 0; i < frames; i++) sound->samples[i] *= 0.8F / peak;
    return sound;
}
