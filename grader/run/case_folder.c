#include "run/case_folder.h"

#include "base/each.h"
#include "base/file.h"
#include "base/tree.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

/* Folders that are nested deeper than this count as too many. */
enum { MOST_DEPTH = 64 };

static bool needs_no_folder_of_its_own(const Case *run, bool may_write, bool reads_files_back) {
    bool has_wanted = run->wanted_files != NULL && run->wanted_files[0] != NULL;
    return g_tree_nnodes(run->files) == (may_write && run->input_is_a_file ? 1 : 0) &&
           !(has_wanted && reads_files_back);
}

int case_folder_cases(const Job *job, bool may_write, bool reads_files_back) {
    int count = 0;
    while (count < job->case_count &&
           needs_no_folder_of_its_own(job->cases[count], may_write, reads_files_back)) {
        count++;
    }
    return MAX(count, 1);
}

typedef struct {
    gint64 bytes;
    long entries;
} Room;

static bool is_used_up(const Room *room) {
    return room->bytes < 0 || room->entries < 0;
}

static Room room_of(const Case *run) {
    Room room = {(gint64)MOST_WRITTEN_MB << 20U, MOST_WRITTEN_FILES};

    FOR_EACH_FILE (file, run->files) {
        room.bytes += (gint64)g_bytes_get_size(file.bytes);
        room.entries++;
        for (const char *at = file.path; *at != '\0'; at++) {
            room.entries += *at == '/';
        }
    }
    return room;
}

/* A folder that the program has closed to us could hide anything. */
static void take_off(Room *room, const char *folder, int depth) {
    DIR *list = depth <= MOST_DEPTH ? opendir(folder) : NULL;
    if (list == NULL) {
        bool is_closed = depth > MOST_DEPTH || errno == EACCES || errno == ENAMETOOLONG;
        room->entries = is_closed ? -1 : room->entries;
        return;
    }

    g_autoptr(GPtrArray) inner = g_ptr_array_new_with_free_func(g_free);
    for (const struct dirent *entry = NULL; !is_used_up(room) && (entry = readdir(list)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, entry->d_name, NULL);
        struct stat status = {0};
        if (g_str_equal(entry->d_name, ".") || g_str_equal(entry->d_name, "..")) {
            continue;
        }

        room->entries--;
        if (lstat(path, &status) != 0) {
            room->entries = errno != ENOENT ? -1 : room->entries;
        } else if (S_ISDIR(status.st_mode)) {
            g_ptr_array_add(inner, g_steal_pointer(&path));
        } else {
            room->bytes -= status.st_size;
        }
    }
    closedir(list);

    FOR_EACH (char, path, inner) {
        take_off(room, path, depth + 1);
    }
}

bool case_folder_is_overfull(const Job *job) {
    Room room = room_of(job->cases[0]);
    take_off(&room, job->scratch, 0);
    return is_used_up(&room);
}

void case_folder_collect(const char *folder, const Case *run, Trace *trace) {
    for (char *const *name = run->wanted_files; name != NULL && *name != NULL; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        GBytes *bytes = file_read(path, (size_t)MOST_WRITTEN_MB << 20U, LINKS_REFUSED, NULL);
        if (bytes != NULL) {
            trace->files = trace->files != NULL ? trace->files : tree_new();
            tree_add(trace->files, *name, bytes);
        }
    }
}
