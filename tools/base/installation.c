#include "tools/base/installation.h"

#include <glib/gstdio.h>
#include <stdlib.h>

static char *program_path, *data_folder;

void gbx_installation_start(const char *program)
{
    g_autofree char *found = g_find_program_in_path(program);
    program_path = found ? realpath(found, NULL) : NULL;
    g_autofree char *folder = g_path_get_dirname(program_path ? program_path : program);
    /* Beside the program in a build folder, and above it once installed. */
    data_folder = g_canonicalize_filename("share/greybox", program_path ? folder : NULL);
    if (program_path && !g_file_test(data_folder, G_FILE_TEST_IS_DIR)) {
        g_free(data_folder);
        data_folder = g_canonicalize_filename("../share/greybox", folder);
    }
}

char *gbx_data_path(const char *relative)
{
    return g_build_filename(data_folder, relative, NULL);
}

char *gbx_importer_path(void)
{
    return g_canonicalize_filename("../../libexec/greybox/greybox-import", data_folder);
}

char *gbx_program_path(const char *name)
{
    g_autofree char *folder = g_path_get_dirname(program_path ? program_path : ".");
    return g_build_filename(folder, name, NULL);
}

const char *gbx_installation_identity(void)
{
    static char *identity;
    if (g_once_init_enter(&identity)) {
        g_autofree char *importer = gbx_importer_path();
        GStatBuf program = {0}, helper = {0};
        if (program_path) g_stat(program_path, &program);
        g_stat(importer, &helper);
        g_once_init_leave(&identity,
                          g_strdup_printf("%lld %lld %lld", (long long)program.st_mtime,
                                          (long long)program.st_size, (long long)helper.st_mtime));
    }
    return identity;
}

char *gbx_cross_tool(const char *name)
{
    static const char *const prefixes[] = {"mipsel-none-elf-", "mipsel-linux-gnu-"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        g_autofree char *program = g_strconcat(prefixes[i], name, NULL);
        char *path = g_find_program_in_path(program);
        if (path) return path;
    }
    return NULL;
}

static char *find_compiler(void)
{
    return gbx_cross_tool("gcc");
}

static char *first_existing(const char *const *folders, const char *relative)
{
    for (; *folders; folders++) {
        g_autofree char *path = g_build_filename(*folders, relative, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) return g_steal_pointer(&path);
    }
    return NULL;
}

static char *find_core(void)
{
    static const char *const folders[] = {("/usr/lib/" GBX_LIBRARY_ARCHITECTURE), "/usr/lib",
                                          "/usr/lib64", "/usr/local/lib", NULL};
    return first_existing(folders, "libretro/mednafen_psx_libretro.so");
}

static char *find_shared(const char *relative)
{
    const char *const usual[] = {"/usr/share", NULL};
    char *path = first_existing(g_get_system_data_dirs(), relative);
    return path ? path : first_existing(usual, relative);
}

static char *find_font(void)
{
    return find_shared("fonts/X11/misc/spleen-8x16.pcf.gz");
}

static char *find_soundfont(void)
{
    return find_shared("sounds/sf2/sf_GMbank.sf2");
}

const gbx_requirement gbx_cross_compiler = {"the MIPS cross compiler", "gcc-mipsel-linux-gnu",
                                            find_compiler};
const gbx_requirement gbx_emulator_core = {"the Beetle PSX emulator core", "libretro-beetle-psx",
                                           find_core};
const gbx_requirement gbx_default_font = {"the Spleen font", "fonts-spleen", find_font};
const gbx_requirement gbx_default_soundfont = {"the General MIDI SoundFont", "csound-soundfont",
                                               find_soundfont};

char *gbx_require(const gbx_requirement *requirement, GError **error)
{
    char *path = requirement->find();
    if (!path)
        gbx_set_error(error, "%s is missing; install it with: sudo apt install %s",
                      requirement->name, requirement->package);
    return path;
}
