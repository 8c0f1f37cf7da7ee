#include "run/memcheck_kit.h"

#include "base/asset.h"
#include "base/file.h"

#include <gelf.h>
#include <gnu/lib-names.h>

/* On arm64, libc calls its string functions by names that only its debug data has. Memcheck must
 * replace those, or it finds faults in every printf. */
#if defined(__x86_64__)
enum { NEEDS_LIBC_SYMBOLS = false };
#else
enum { NEEDS_LIBC_SYMBOLS = true };
#endif

static void erase_build_id(char *bytes, size_t size) {
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory(bytes, size);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) != NULL;) {
        GElf_Shdr header;
        GElf_Nhdr note;
        size_t name_at = 0;
        size_t id_at = 0;
        if (gelf_getshdr(section, &header) != NULL && header.sh_type == SHT_NOTE &&
            gelf_getnote(elf_getdata(section, NULL), 0, &note, &name_at, &id_at) > 0 &&
            note.n_type == NT_GNU_BUILD_ID) {
            memset(bytes + header.sh_offset + id_at, 0, note.n_descsz);
        }
    }
    elf_end(elf);
}

static bool copy_library(const char *path, const char *name, const char *folder, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, G_MAXINT, LINKS_FOLLOWED, error);
    if (bytes == NULL) {
        return false;
    }

    erase_build_id((char *)g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return file_put(folder, name, bytes, 0755, error);
}

bool memcheck_kit_unpack(const char *folder, const char *libc, const char *libm, GError **error) {
    g_autoptr(GBytes) rehearsal = asset_get(REHEARSAL_LIBRARY);
    return file_put(folder, REHEARSAL_LIBRARY, rehearsal, 0755, error) &&
           (NEEDS_LIBC_SYMBOLS || (copy_library(libc, LIBC_SO, folder, error) &&
                                   copy_library(libm, LIBM_SO, folder, error)));
}
