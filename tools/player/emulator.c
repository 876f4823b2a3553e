#include "tools/player/emulator.h"

#include <fcntl.h>
#include <gmodule.h>
#include <libretro.h>
#include <stdio.h>
#include <unistd.h>

#include "formats/settings.h"
#include "tools/player/core_memory.h"

// clang-format off
#define CORE_FUNCTIONS(FUNCTION)                                                          \
    FUNCTION(init) FUNCTION(deinit) FUNCTION(set_environment) FUNCTION(set_video_refresh) \
    FUNCTION(set_audio_sample) FUNCTION(set_audio_sample_batch) FUNCTION(set_input_poll)  \
    FUNCTION(set_input_state) FUNCTION(set_controller_port_device) FUNCTION(load_game)    \
    FUNCTION(unload_game) FUNCTION(run) FUNCTION(serialize_size) FUNCTION(serialize)      \
    FUNCTION(unserialize) FUNCTION(get_memory_data) FUNCTION(get_memory_size)
// clang-format on

static struct {
    gbx_emulator shared;
    GModule *module;
#define DECLARE(name) __typeof__(retro_##name) *name;
    CORE_FUNCTIONS(DECLARE)
    char *system_folder;
    GString *complaints;
    GArray *pixels;
    gbx_pad_model plugged[GBX_PORT_COUNT];
    size_t state_size;
    guint8 *found_ram;
    int own_output; /* the real standard output, while the core has a false one */
    bool loaded;
} core;

static void on_log(enum retro_log_level level, const char *format, ...)
{
    if (level < RETRO_LOG_ERROR || core.loaded) return;
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(core.complaints, format, arguments);
    va_end(arguments);
}

static bool on_rumble(unsigned port, enum retro_rumble_effect motor, uint16_t strength)
{
    if (port < GBX_PORT_COUNT) core.shared.rumble[port][motor != RETRO_RUMBLE_STRONG] = strength;
    return true;
}

static bool get_option(struct retro_variable *option)
{
    /* With the toggle, a DualShock starts in digital mode, as a real one does. */
    option->value = g_str_equal(option->key, "beetle_psx_analog_toggle") ? "enabled" : NULL;
    return option->value != NULL;
}

static bool on_environment(unsigned command, void *data)
{
    switch (command) {
    case RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY:
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
        *(const char **)data = core.system_folder;
        return true;
    /* The core's own crop loses columns. */
    case RETRO_ENVIRONMENT_GET_OVERSCAN:
    case RETRO_ENVIRONMENT_GET_CAN_DUPE: *(bool *)data = true; return true;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = on_log;
        return true;
    case RETRO_ENVIRONMENT_GET_RUMBLE_INTERFACE:
        ((struct retro_rumble_interface *)data)->set_rumble_state = on_rumble;
        return true;
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
        return *(const enum retro_pixel_format *)data == RETRO_PIXEL_FORMAT_XRGB8888;
    case RETRO_ENVIRONMENT_GET_VARIABLE: return get_option(data);
    default: return false;
    }
}

static void on_video(const void *data, unsigned width, unsigned height, size_t pitch)
{
    if (!data || width > pitch / sizeof(guint32)) return;
    g_array_set_size(core.pixels, 0);
    for (unsigned y = 0; y < height; y++)
        g_array_append_vals(core.pixels, (const guint8 *)data + y * pitch, width);
    core.shared.picture =
        (gbx_picture){(const guint32 *)(void *)core.pixels->data, width, height, width};
}

static size_t on_samples(const int16_t *samples, size_t frames)
{
    g_array_append_vals(core.shared.sound, samples, 2 * (guint)frames);
    return frames;
}

static void on_sample(int16_t left, int16_t right)
{
    on_samples((int16_t[]){left, right}, 1);
}

static void on_poll(void)
{
}

static int16_t on_input(unsigned port, unsigned device, unsigned stick, unsigned id)
{
    if (port >= GBX_PORT_COUNT) return 0;
    const gbx_held_pad *held = &core.shared.pads[port];
    if ((device & RETRO_DEVICE_MASK) == RETRO_DEVICE_JOYPAD)
        return (int16_t)(id < 16 && held->buttons >> id & 1);
    if ((device & RETRO_DEVICE_MASK) != RETRO_DEVICE_ANALOG || stick > 1 || id > 1) return 0;
    return (int16_t)MAX((held->sticks[2 * stick + id] * 257 - 32768), -32767);
}

/* The core chatters: on standard error while it loads, and on standard output, which belongs to
 * --json, at any time. Returns the real stream's descriptor. */
static int hide(FILE *stream)
{
    fflush(stream);
    int real = dup(fileno(stream)), nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, fileno(stream));
    close(nowhere);
    return real;
}

static void restore(FILE *stream, int real)
{
    fflush(stream);
    dup2(real, fileno(stream));
    close(real);
}

static bool open_core(const char *path, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    core.module = g_module_open(absolute, G_MODULE_BIND_LOCAL);
    bool complete = core.module != NULL;
#define FIND(name) \
    complete = complete && g_module_symbol(core.module, "retro_" #name, (gpointer *)&core.name);
    CORE_FUNCTIONS(FIND)
    return complete ||
           gbx_set_error(error, "%s: this is not a libretro core (%s)", path, g_module_error());
}

static void plug_in(unsigned port)
{
    static const unsigned devices[] = {
        [GBX_MODEL_DUALSHOCK] = RETRO_DEVICE_SUBCLASS(RETRO_DEVICE_ANALOG, 1),
        [GBX_MODEL_DIGITAL] = RETRO_DEVICE_JOYPAD,
        [GBX_MODEL_ANALOG] = RETRO_DEVICE_SUBCLASS(RETRO_DEVICE_ANALOG, 0),
    };
    core.plugged[port] = core.shared.pads[port].model;
    core.set_controller_port_device(port, devices[core.plugged[port]]);
    /* The state gains a section for each card once it is used, and what does not fit is cut off. */
    enum { CARD_SECTION_BYTES = GBX_CARD_BYTES + 256 };
    core.state_size = core.serialize_size() + (size_t)GBX_PORT_COUNT * CARD_SECTION_BYTES;
}

gbx_emulator *gbx_emulator_start(const char *core_path, const char *system_folder,
                                 const char *content_path, GError **error)
{
    if (!open_core(core_path, error)) return NULL;
    core.shared = (gbx_emulator){.pads = {GBX_NOTHING_HELD, GBX_NOTHING_HELD},
                                 .sound = g_array_new(FALSE, FALSE, sizeof(gint16))};
    core.system_folder = g_strdup(system_folder);
    core.complaints = g_string_new(NULL);
    core.pixels = g_array_new(FALSE, FALSE, sizeof(guint32));
    core.own_output = hide(stdout);
    int own_errors = hide(stderr);
    core.set_environment(on_environment);
    core.set_video_refresh(on_video);
    core.set_audio_sample(on_sample);
    core.set_audio_sample_batch(on_samples);
    core.set_input_poll(on_poll);
    core.set_input_state(on_input);
    core.init();
    core.loaded = core.load_game(&(struct retro_game_info){.path = content_path});
    restore(stderr, own_errors);
    if (!core.loaded) {
        gbx_set_error(error, "the emulator cannot load it%s%s", core.complaints->len ? ": " : "",
                      g_strchomp(core.complaints->str));
        gbx_emulator_stop(&core.shared);
        return NULL;
    }
    for (unsigned port = 0; port < GBX_PORT_COUNT; port++) plug_in(port);
    return &core.shared;
}

void gbx_emulator_stop(gbx_emulator *emulator)
{
    if (core.loaded) core.unload_game();
    core.deinit();
    restore(stdout, core.own_output);
    g_module_close(core.module);
    g_array_unref(emulator->sound);
    g_array_unref(core.pixels);
    g_string_free(core.complaints, TRUE);
    g_free(core.system_folder);
    core.loaded = false;
    core.found_ram = NULL;
}

void gbx_emulator_run_frame(gbx_emulator *emulator)
{
    g_array_set_size(emulator->sound, 0);
    for (unsigned port = 0; port < GBX_PORT_COUNT; port++)
        if (core.plugged[port] != emulator->pads[port].model) plug_in(port);
    core.run();
}

guint8 *gbx_emulator_card(gbx_emulator *emulator)
{
    (void)emulator;
    return core.get_memory_size(RETRO_MEMORY_SAVE_RAM) == GBX_CARD_BYTES
               ? core.get_memory_data(RETRO_MEMORY_SAVE_RAM)
               : NULL;
}

guint8 *gbx_emulator_ram(gbx_emulator *emulator)
{
    (void)emulator;
    return core.get_memory_size(RETRO_MEMORY_SYSTEM_RAM) >= GBX_RAM_BYTES
               ? core.get_memory_data(RETRO_MEMORY_SYSTEM_RAM)
               : core.found_ram;
}

void gbx_emulator_find_ram(gbx_emulator *emulator, const guint8 *copy)
{
    (void)emulator;
    core.found_ram = gbx_core_memory_find(core.run, copy, GBX_RAM_BYTES);
}

bool gbx_emulator_save_state(gbx_emulator *emulator, GByteArray *state)
{
    (void)emulator;
    g_byte_array_set_size(state, (guint)core.state_size);
    return core.serialize(state->data, state->len);
}

bool gbx_emulator_load_state(gbx_emulator *emulator, const GByteArray *state)
{
    (void)emulator;
    return core.unserialize(state->data, state->len);
}
