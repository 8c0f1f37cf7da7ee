#include "run/object.h"

#include "base/file.h"
#include "base/text.h"
#include <gelf.h>
#include <string.h>

/* The rotations that open a valgrind client request, as valgrind.h spells them. */
static const char REQUEST_ON_X86_64[] = "\x48\xc1\xc7\x03\x48\xc1\xc7\x0d\x48\xc1\xc7\x3d";
static const char REQUEST_ON_ARM64[] = "\x8c\x0d\xcc\x93\x8c\x35\xcc\x93\x8c\xcd\xcc\x93";

/* By their numbers. When the linker drops code, the names that it called stay in the table. */
static GHashTable *used_symbols(Elf *elf) {
    GHashTable *used = g_hash_table_new(NULL, NULL);

    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) != NULL;) {
        GElf_Shdr header;
        bool relocates = gelf_getshdr(section, &header) != NULL && header.sh_type == SHT_RELA;
        Elf_Data *data = relocates ? elf_getdata(section, NULL) : NULL;

        GElf_Rela entry;
        for (int i = 0; data != NULL && gelf_getrela(data, i, &entry) != NULL; i++) {
            g_hash_table_add(used, GINT_TO_POINTER(GELF_R_SYM(entry.r_info)));
        }
    }
    return used;
}

static void read_symbols(ObjectFile *object, Elf *elf, Elf_Scn *section, const GElf_Shdr *header) {
    g_autoptr(GHashTable) used = used_symbols(elf);
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Sym symbol;
    for (int i = 0; data != NULL && gelf_getsym(data, i, &symbol) != NULL; i++) {
        const char *name = elf_strptr(elf, header->sh_link, symbol.st_name);
        bool is_unused =
            symbol.st_shndx == SHN_UNDEF && !g_hash_table_contains(used, GINT_TO_POINTER(i));
        if (name == NULL || GELF_ST_BIND(symbol.st_info) == STB_LOCAL || is_unused) {
            continue;
        }
        g_ptr_array_add(symbol.st_shndx == SHN_UNDEF ? object->needed : object->defined,
                        g_strdup(name));
        object->static_bytes += symbol.st_shndx == SHN_COMMON ? symbol.st_size : 0;
    }
}

GBytes *object_bytes(const char *path, GError **error) {
    GBytes *bytes = file_read(path, G_MAXINT, LINKS_REFUSED, NULL);
    return bytes != NULL ? bytes : fail_system(error, "the compiler left no readable object file");
}

ObjectFile *object_read(GBytes *file, GError **error) {
    size_t size = 0;
    char *bytes = (char *)g_bytes_get_data(file, &size);
    elf_version(EV_CURRENT);
    Elf *elf = size > 0 ? elf_memory(bytes, size) : NULL;
    if (elf == NULL || elf_kind(elf) != ELF_K_ELF) {
        elf_end(elf);
        return fail_system(error, "the compiler left no readable object file");
    }

    ObjectFile *object = g_new0(ObjectFile, 1);
    object->defined = texts_new();
    object->needed = texts_new();
    object->talks_to_valgrind =
        memmem(bytes, size, REQUEST_ON_X86_64, strlen(REQUEST_ON_X86_64)) != NULL ||
        memmem(bytes, size, REQUEST_ON_ARM64, strlen(REQUEST_ON_ARM64)) != NULL;

    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) != NULL;) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) == NULL) {
            continue;
        }
        object->static_bytes += (header.sh_flags & SHF_ALLOC) != 0 ? header.sh_size : 0;
        if (header.sh_type == SHT_SYMTAB) {
            read_symbols(object, elf, section, &header);
        }
    }

    elf_end(elf);
    return object;
}

void object_free(ObjectFile *object) {
    g_ptr_array_unref(object->defined);
    g_ptr_array_unref(object->needed);
    g_free(object);
}

bool object_hide_helpers(const Workspace *workspace, const char *path, const Exercise *exercise,
                         const char *prefix, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, workspace->tools->objcopy, path, NULL);
    for (char **name = exercise->functions; *name != NULL; name++) {
        g_autofree char *kept = g_strconcat(prefix != NULL ? prefix : "", *name, NULL);
        g_autofree char *renaming = g_strconcat("--redefine-sym=", *name, "=", kept, NULL);
        g_strv_builder_add_many(builder, "-G", kept, prefix != NULL ? renaming : NULL, NULL);
    }

    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_auto(ChildResult) result = {0};
    return workspace_run_tool(workspace, workspace->made, (const char *const *)command, &result,
                              error) &&
           (result.succeeded || fail_system(error, "objcopy failed: %s", result.output->str));
}

bool object_drop_unreached(const Workspace *workspace, char **path, const char *const *roots,
                           GError **error) {
    g_autofree char *whole = *path;
    *path = g_strconcat(whole, ".o", NULL);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, workspace->tools->linker, "-r", "--gc-sections", "-o", *path,
                            whole, NULL);
    for (; *roots != NULL; roots++) {
        g_strv_builder_add_many(builder, "-u", *roots, NULL);
    }

    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_auto(ChildResult) result = {0};
    return workspace_run_tool(workspace, workspace->made, (const char *const *)command, &result,
                              error) &&
           (result.succeeded ||
            fail_system(error, "the linker does not work: %s", result.output->str));
}

bool objects_join(const Workspace *workspace, const GPtrArray *objects, const char *joined,
                  GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, workspace->tools->linker, "-r", "-zmuldefs", "-o", joined,
                            NULL);
    FOR_EACH (char, path, objects) {
        g_strv_builder_add(builder, path);
    }

    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_auto(ChildResult) result = {0};
    return workspace_run_tool(workspace, workspace->made, (const char *const *)command, &result,
                              error) &&
           (result.succeeded ||
            fail_system(error, "the linker does not work: %s", result.output->str));
}
