#include "class/merge.h"

#include "base/text.h"

static const char *difference(const Share *first, const Share *other) {
    if (!g_str_equal(first->course_digest, other->course_digest)) {
        return "were graded against different courses";
    }
    if (first->shard.count != other->shard.count) {
        return "cut the class into different numbers of shares";
    }
    if (!g_str_equal(first->class_digest, other->class_digest)) {
        return "come from downloads with different students";
    }
    if (!g_str_equal(first->download_digest, other->download_digest)) {
        return "come from different versions of the download. Run every share again";
    }
    if (first->max_score != other->max_score) {
        return "have different maximum scores, as when only one had --no-memcheck";
    }
    if (first->deadline.due != other->deadline.due ||
        first->deadline.penalty != other->deadline.penalty) {
        return "had a different --due or --late-penalty, or another time zone";
    }

    return g_strcmp0(first->overrides, other->overrides) != 0 ? "had different overrides files"
                                                              : NULL;
}

static bool check_complete(const GPtrArray *shares, GError **error) {
    const Share *first = g_ptr_array_index(shares, 0);
    g_autofree const Share **given = g_new0(const Share *, (gsize)first->shard.count + 1);
    FOR_EACH (Share, share, shares) {
        const char *differs = difference(first, share);
        if (differs != NULL) {
            return fail_input(error, "%s and %s %s", first->folder, share->folder, differs);
        }
        if (given[share->shard.index] != NULL) {
            return fail_input(error, "%s and %s are both share %d",
                              given[share->shard.index]->folder, share->folder, share->shard.index);
        }
        given[share->shard.index] = share;
    }

    g_autoptr(GPtrArray) missing = texts_new();
    for (int index = 1; index <= first->shard.count; index++) {
        if (given[index] == NULL) {
            texts_add(missing, "%d", index);
        }
    }

    g_autofree char *numbers = text_joined(missing, ", ");
    return missing->len == 0 ||
           fail_input(error, "share%s %s of %d %s missing", text_plural(missing->len), numbers,
                      first->shard.count, missing->len == 1 ? "is" : "are");
}

GPtrArray *merge_load_shares(char *const *folders, GError **error) {
    g_autoptr(GPtrArray) shares = g_ptr_array_new_with_free_func((GDestroyNotify)share_free);
    for (; *folders != NULL; folders++) {
        Share *share = share_load(*folders, error);
        if (share == NULL) {
            return NULL;
        }
        g_ptr_array_add(shares, share);
    }
    return check_complete(shares, error) ? g_steal_pointer(&shares) : NULL;
}

bool merge_run(const GPtrArray *shares, ClassSettings settings, ClassTotals *totals,
               GError **error) {
    const Share *first = g_ptr_array_index(shares, 0);
    g_autofree char *digest = course_digest(settings.course);
    if (!g_str_equal(digest, first->course_digest)) {
        return fail_input(error,
                          "the course in %s is not the one that the shares were graded against. "
                          "Name that one with --course, or grade them again",
                          settings.course->folder);
    }

    g_autoptr(Class) class = shares_class(shares, error);
    settings.class = class;
    settings.max_score = first->max_score;
    settings.is_merged = true;
    settings.deadline.due = first->deadline.due;
    settings.deadline.due_has_zone = first->deadline.due_has_zone;
    settings.deadline.penalty = first->deadline.penalty;
    settings.overrides_of_shares = first->overrides;

    g_autoptr(ClassList) list = class != NULL ? class_list_open(&settings, error) : NULL;
    if (list == NULL || !shares_fill_list(shares, list, error)) {
        return false;
    }

    FOR_EACH (Share, share, shares) {
        if (!g_str_equal(share->tools, first->tools)) {
            texts_add(list->remarks, "share %d was graded with %s, and share %d with %s",
                      share->shard.index, share->tools, first->shard.index, first->tools);
        }
    }
    return class_list_finish(list, totals, error);
}
