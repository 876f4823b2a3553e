#include "tools/base/object_file.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

#include "tools/base/files.h"

/* Records are copied out, because an archive aligns its members to two bytes only. */
static bool copy_out(GBytes *bytes, gsize offset, void *record, gsize size)
{
    const void *source = g_bytes_get_region(bytes, size, offset, 1);
    if (source) memcpy(record, source, size);
    return source != NULL;
}

static Elf32_Ehdr header_of(const gbx_object_file *object)
{
    Elf32_Ehdr header = {0};
    copy_out(object->bytes, 0, &header, sizeof header);
    return header;
}

/* One that is missing, or whose contents are, reads as SHT_NULL. */
static Elf32_Shdr section_at(const gbx_object_file *object, guint index)
{
    Elf32_Shdr section = {0};
    copy_out(object->bytes, header_of(object).e_shoff + index * sizeof section, &section,
             sizeof section);
    bool whole = section.sh_type == SHT_NOBITS ||
                 g_bytes_get_region(object->bytes, 1, section.sh_offset, section.sh_size);
    return whole ? section : (Elf32_Shdr){0};
}

static char *string_at(const gbx_object_file *object, guint table_index, guint offset)
{
    Elf32_Shdr table = section_at(object, table_index);
    const char *data = g_bytes_get_data(object->bytes, NULL);
    if (table.sh_type != SHT_STRTAB || offset >= table.sh_size) return g_strdup("");
    const char *start = data + table.sh_offset + offset;
    return g_strndup(start, strnlen(start, table.sh_size - offset));
}

static void read_symbols(gbx_object_file *object, Elf32_Shdr table)
{
    Elf32_Sym symbol = {0};
    for (gsize at = 0; at + sizeof symbol <= table.sh_size; at += sizeof symbol) {
        copy_out(object->bytes, table.sh_offset + at, &symbol, sizeof symbol);
        bool defined = symbol.st_shndx != SHN_UNDEF;
        if (ELF32_ST_BIND(symbol.st_info) == STB_GLOBAL ||
            (defined && ELF32_ST_BIND(symbol.st_info) == STB_WEAK))
            g_ptr_array_add(defined ? object->defined : object->undefined,
                            string_at(object, table.sh_link, symbol.st_name));
    }
}

gbx_object_file *gbx_object_file_parse(const char *name, GBytes *bytes, GError **error)
{
    g_autoptr(gbx_object_file) object = g_new0(gbx_object_file, 1);
    *object = (gbx_object_file){g_strdup(name), g_bytes_ref(bytes),
                                g_ptr_array_new_with_free_func(g_free),
                                g_ptr_array_new_with_free_func(g_free)};
    Elf32_Ehdr header = header_of(object);
    if (memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS32 ||
        header.e_machine != EM_MIPS) {
        gbx_set_error(error, "%s is not a MIPS object file", name);
        return NULL;
    }
    for (guint i = 0; i < header.e_shnum; i++)
        if (section_at(object, i).sh_type == SHT_SYMTAB)
            read_symbols(object, section_at(object, i));
    return g_steal_pointer(&object);
}

void gbx_object_file_free(gbx_object_file *object)
{
    g_free(object->name);
    g_bytes_unref(object->bytes);
    g_ptr_array_unref(object->defined);
    g_ptr_array_unref(object->undefined);
    g_free(object);
}

bool gbx_archive_read(const char *path, GPtrArray *objects, GError **error)
{
    struct {
        char name[16], owner_and_date[32], size[10], end[2];
    } member;
    g_autoptr(GBytes) archive = gbx_file_read(path, error);
    if (!archive) return false;
    for (gsize at = strlen("!<arch>\n"); copy_out(archive, at, &member, sizeof member);) {
        member.end[0] = '\0';
        gsize size = strtoul(member.size, NULL, 10);
        at += sizeof member;
        if (!g_bytes_get_region(archive, 1, at, size))
            return gbx_set_error(error, "is cut short; build Greybox again");
        g_autoptr(GBytes) bytes = g_bytes_new_from_bytes(archive, at, size);
        /* The archive's own tables are members too. */
        gbx_object_file *object = gbx_object_file_parse("the engine", bytes, NULL);
        if (object) g_ptr_array_add(objects, object);
        at += size + size % 2;
    }
    return true;
}

bool gbx_any_object_needs(const GPtrArray *objects, const char *symbol)
{
    for (guint i = 0; i < objects->len; i++)
        if (g_ptr_array_find_with_equal_func(((gbx_object_file *)objects->pdata[i])->undefined,
                                             symbol, g_str_equal, NULL))
            return true;
    return false;
}

static Elf32_Shdr section_named(const gbx_object_file *object, const char *name)
{
    const Elf32_Ehdr header = header_of(object);
    for (guint i = 0; i < header.e_shnum; i++) {
        const Elf32_Shdr section = section_at(object, i);
        g_autofree char *own = string_at(object, header.e_shstrndx, section.sh_name);
        if (section.sh_type == SHT_PROGBITS && g_str_equal(own, name)) return section;
    }
    return (Elf32_Shdr){0};
}

GBytes *gbx_object_file_section(const gbx_object_file *object, const char *name)
{
    const Elf32_Shdr section = section_named(object, name);
    if (section.sh_type == SHT_NULL) return NULL;
    return g_bytes_new_from_bytes(object->bytes, section.sh_offset, section.sh_size);
}

guint32 gbx_object_file_address(const gbx_object_file *program, const char *section)
{
    return section_named(program, section).sh_addr;
}

bool gbx_object_file_has_string(const gbx_object_file *object, const char *text)
{
    const char *bytes = g_bytes_get_data(object->bytes, NULL);
    const gsize size = strlen(text) + 1;
    for (guint i = 0; i < header_of(object).e_shnum; i++) {
        Elf32_Shdr section = section_at(object, i);
        if (section.sh_type != SHT_PROGBITS || !(section.sh_flags & SHF_ALLOC) ||
            section.sh_flags & SHF_EXECINSTR)
            continue;
        const char *data = bytes + section.sh_offset;
        for (gsize at = 0; at + size <= section.sh_size; at++)
            if (memcmp(data + at, text, size) == 0 &&
                (at == 0 || !(g_ascii_isalnum(data[at - 1]) || data[at - 1] == '_')))
                return true;
    }
    return false;
}

gbx_program_image gbx_object_file_image(const gbx_object_file *program)
{
    Elf32_Ehdr header = header_of(program);
    gbx_program_image image = {.entry = header.e_entry, .bytes = g_byte_array_new()};
    /* The linker lists sections in the order of their addresses. */
    for (guint i = 0; i < header.e_shnum; i++) {
        Elf32_Shdr section = section_at(program, i);
        if (!(section.sh_flags & SHF_ALLOC) || section.sh_size == 0) continue;
        if (image.end == 0) image.start = section.sh_addr;
        image.end = section.sh_addr + section.sh_size;
        if (section.sh_type == SHT_NOBITS) continue;
        while (image.bytes->len < section.sh_addr - image.start)
            g_byte_array_append(image.bytes, (const guint8 *)"", 1);
        g_byte_array_append(
            image.bytes, g_bytes_get_region(program->bytes, 1, section.sh_offset, section.sh_size),
            section.sh_size);
    }
    return image;
}
