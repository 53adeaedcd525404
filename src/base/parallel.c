#include "base/parallel.h"

typedef struct {
    guint count;
    int next;
    RsParallelFunc func;
    gpointer data;
    GCancellable *cancellable;
} Queue;

typedef struct {
    Queue *queue;
    guint number;
    GThread *thread;
} Worker;

guint rs_parallel_workers(guint count, int jobs)
{
    guint wanted = jobs > 0 ? (guint)jobs : g_get_num_processors();
    return CLAMP(MIN(wanted, count), 1, RS_PARALLEL_MAX_JOBS);
}

static gpointer work(gpointer data)
{
    const Worker *worker = data;
    Queue *queue = worker->queue;
    while (!g_cancellable_is_cancelled(queue->cancellable)) {
        guint index = g_atomic_int_add(&queue->next, 1);
        if (index >= queue->count)
            break;
        queue->func(index, worker->number, queue->data);
    }
    return NULL;
}

gboolean rs_parallel_run(guint count, int jobs, RsParallelFunc func, gpointer data,
                         GCancellable *cancellable)
{
    Queue queue = {count, 0, func, data, cancellable};
    guint worker_count = rs_parallel_workers(count, jobs);
    g_autofree Worker *workers = g_new0(Worker, worker_count);
    for (guint i = 0; i < worker_count; i++) {
        workers[i] = (Worker){&queue, i, NULL};
        /* Where a thread cannot be had, the others take its share. */
        if (i > 0)
            workers[i].thread = g_thread_try_new("worker", work, &workers[i], NULL);
    }
    work(&workers[0]);
    for (guint i = 1; i < worker_count; i++)
        if (workers[i].thread)
            g_thread_join(workers[i].thread);
    return !g_cancellable_is_cancelled(cancellable);
}
