#include "base/parallel.h"

typedef struct {
    void *item;
    GError *error;
} Task;

typedef struct {
    ParallelWork work;
    GAsyncQueue *finished;
    int stopped;
} Pool;

static void run_task(void *queued, void *data) {
    Task *task = queued;
    Pool *pool = data;

    if (!g_atomic_int_get(&pool->stopped) &&
        !pool->work.work(task->item, pool->work.data, &task->error)) {
        g_atomic_int_set(&pool->stopped, true);
    }
    g_async_queue_push(pool->finished, task);
}

/* A user who may not start that many threads gets fewer. */
static GThreadPool *start_workers(Pool *pool, int threads, GError **error) {
    g_autoptr(GError) cause = NULL;
    GThreadPool *workers = g_thread_pool_new(run_task, pool, threads, TRUE, &cause);
    if (cause == NULL) {
        return workers;
    }

    if (workers != NULL) {
        g_thread_pool_free(workers, TRUE, TRUE);
    }
    if (threads == 1) {
        return fail_system(error, "cannot start a thread: %s", cause->message);
    }
    return start_workers(pool, (threads + 3) / 4, error);
}

bool parallel_run(const GPtrArray *items, int threads, ParallelWork work, GError **error) {
    int count = (int)items->len;
    g_autofree Task *tasks = g_new0(Task, items->len);
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    Pool pool = {work, finished, false};

    GThreadPool *workers = start_workers(&pool, MAX(MIN(threads, count), 1), error);
    if (workers == NULL) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        tasks[i].item = g_ptr_array_index(items, i);
        g_thread_pool_push(workers, &tasks[i], NULL);
    }

    bool succeeded = true;
    for (int done = 1; done <= count; done++) {
        Task *task = g_async_queue_pop(finished);
        if (task->error != NULL) {
            g_propagate_error(succeeded ? error : NULL, task->error);
            succeeded = false;
        } else if (succeeded && work.finished != NULL) {
            work.finished(task->item, done, work.data);
        }
    }

    g_thread_pool_free(workers, FALSE, TRUE);
    return succeeded;
}
