#include "support/class.h"

#include "base/each.h"
#include "base/file.h"
#include "base/sheet.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

static struct archive *open_archive(const char *path) {
    struct archive *archive = archive_write_new();
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    g_mkdir_with_parents(keep(g_path_get_dirname(path), g_free), 0755);
    assert_int_equal(archive_write_set_format_filter_by_ext(archive, path), ARCHIVE_OK);
    assert_int_equal(archive_write_open_filename(archive, path), ARCHIVE_OK);
    return archive;
}

static void add_header(struct archive *archive, const char *path, const char *link, size_t size) {
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, path);
    archive_entry_set_mode(entry, (link != NULL ? AE_IFLNK : AE_IFREG) | 0644);
    archive_entry_set_symlink(entry, link);
    archive_entry_set_size(entry, (la_int64_t)size);
    assert_int_equal(archive_write_header(archive, entry), ARCHIVE_OK);
    archive_entry_free(entry);
}

static void add_folder(struct archive *archive, const char *folder, const char *prefix) {
    g_autoptr(GPtrArray) names = folder_list(folder, NULL);
    FOR_EACH (char, name, names) {
        const char *path = text("%s/%s", folder, name);
        g_autoptr(GBytes) bytes = file_read(path, G_MAXINT, LINKS_FOLLOWED, NULL);
        if (bytes == NULL) {
            add_folder(archive, path, text("%s%s/", prefix, name));
        } else {
            add_header(archive, text("%s%s", prefix, name), NULL, g_bytes_get_size(bytes));
            archive_write_data(archive, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
        }
    }
}

const char *pack(const char *folder, const char *path) {
    struct archive *archive = open_archive(path);
    add_folder(archive, folder, "");
    archive_write_free(archive);
    return path;
}

void pack_entry(const char *path, const char *entry, const char *link, size_t zeros) {
    static const char block[1 << 16];
    struct archive *archive = open_archive(path);
    add_header(archive, entry, link, zeros);
    for (size_t done = 0; done < zeros; done += sizeof block) {
        archive_write_data(archive, block, MIN(sizeof block, zeros - done));
    }
    archive_write_free(archive);
}

const char *grades_cell(const char *out, const char *student, const char *column) {
    const char *path = text("%s/grades.csv", out);
    const Sheet *sheet = keep(sheet_load(path, NULL), (GDestroyNotify)sheet_free);
    require(sheet != NULL, "%s cannot be read", path);
    const SheetRow *header = g_ptr_array_index(sheet->rows, 0);
    FOR_EACH (SheetRow, row, sheet->rows) {
        for (int i = 0; i < (int)header->cells->len; i++) {
            if (g_str_equal(sheet_cell(row, 0), student) &&
                g_str_equal(sheet_cell(header, i), column)) {
                return sheet_cell(row, i);
            }
        }
    }
    require(false, "no %s for %s in:\n%s", column, student, read_file(path));
    return NULL;
}

char *flattened(const char *whole) {
    g_autoptr(GRegex) blanks = g_regex_new("\\s+", 0, 0, NULL);
    return keep(g_regex_replace_literal(blanks, whole, -1, 0, " ", 0, NULL), g_free);
}

char *new_out(void) {
    return text("%s/results", new_folder());
}

/* An answers file that scores `points`. It needs no compiler, so it keeps these tests quick. */
char *answers_worth(int points) {
    GString *lines = g_string_new(NULL);
    for (int i = 0; i < points; i++) {
        g_string_append_printf(lines, "%d: %c\n", i + 1, "BCADCBDACB"[i]);
    }
    return keep(g_string_free(lines, FALSE), g_free);
}

char *work_worth(int points) {
    char *folder = new_folder();
    write_file(folder, "answers.yaml", answers_worth(points));
    return folder;
}

char *course_with(const char *entries) {
    char *course = copy_of_course();
    edit_file(course, "exercises/course.yaml", "\nlimits:", text("%s\nlimits:", entries));
    return course;
}
