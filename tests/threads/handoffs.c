/* Tells ThreadSanitizer of the order that GLib promises between threads. GLib's locks are futexes
 * in code that is not instrumented, so without this every hand-off would look like a race. The
 * linker sends our calls here; see meson.build. */
#include <gio/gio.h>

void __tsan_acquire(void *address);
void __tsan_release(void *address);

#define WRAP(result, name, ...)        \
    result __real_##name(__VA_ARGS__); \
    result __wrap_##name(__VA_ARGS__); \
    result __wrap_##name(__VA_ARGS__)

WRAP(void, g_mutex_lock, GMutex *mutex)
{
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_mutex_unlock, GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

static _Thread_local GDestroyNotify clear_box;

static void clear_after_all_owners(gpointer box)
{
    __tsan_acquire(box);
    clear_box(box);
}

WRAP(void, g_atomic_rc_box_release_full, gpointer box, GDestroyNotify clear)
{
    __tsan_release(box);
    clear_box = clear;
    __real_g_atomic_rc_box_release_full(box, clear_after_all_owners);
}

/* A function of ours, and what it is to be called with. */
typedef struct {
    GCallback function;
    gpointer data;
} Call;

static Call *hand_over(GCallback function, gpointer data)
{
    Call *call = g_new(Call, 1);
    *call = (Call){function, data};
    __tsan_release(call);
    return call;
}

static Call take_over(gpointer call)
{
    __tsan_acquire(call);
    return *(Call *)call;
}

static gboolean run_idle(gpointer data)
{
    Call call = take_over(data);
    return ((GSourceFunc)call.function)(call.data);
}

WRAP(guint, g_idle_add_full, int priority, GSourceFunc function, gpointer data,
     GDestroyNotify notify)
{
    g_assert_null(notify);
    return __real_g_idle_add_full(priority, run_idle, hand_over(G_CALLBACK(function), data),
                                  g_free);
}

/* A pool of one thread at a time may still change threads between jobs, which then follow one
 * another. */
typedef struct {
    Call call;
    gboolean in_turn;
} Pool;

static void run_job(gpointer job, gpointer data)
{
    Pool *pool = data;
    __tsan_acquire(job);
    if (pool->in_turn)
        __tsan_acquire(pool);
    ((GFunc)pool->call.function)(job, pool->call.data);
    __tsan_release(pool);
}

WRAP(GThreadPool *, g_thread_pool_new, GFunc function, gpointer data, int threads,
     gboolean exclusive, GError **error)
{
    Pool *pool = g_new(Pool, 1);
    *pool = (Pool){{G_CALLBACK(function), data}, threads == 1};
    return __real_g_thread_pool_new(run_job, pool, threads, exclusive, error);
}

WRAP(gboolean, g_thread_pool_push, GThreadPool *threads, gpointer job, GError **error)
{
    __tsan_release(job);
    return __real_g_thread_pool_push(threads, job, error);
}

WRAP(void, g_thread_pool_free, GThreadPool *threads, gboolean immediate, gboolean wait)
{
    g_autofree Pool *pool = threads->user_data;
    g_assert_true(wait);
    __real_g_thread_pool_free(threads, immediate, wait);
    __tsan_acquire(pool);
}

static void finish_task(GObject *source, GAsyncResult *task, gpointer data)
{
    g_autofree Call *call = data;
    __tsan_acquire(task);
    if (call->function)
        ((GAsyncReadyCallback)call->function)(source, task, call->data);
    __tsan_release(task);
}

WRAP(GTask *, g_task_new, gpointer source, GCancellable *cancellable, GAsyncReadyCallback done,
     gpointer data)
{
    return __real_g_task_new(source, cancellable, finish_task, hand_over(G_CALLBACK(done), data));
}

/* GLib calls back only once the task's function has returned. */
static void run_task(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Call call = take_over(g_object_get_data(G_OBJECT(task), "work"));
    ((GTaskThreadFunc)call.function)(task, source, data, cancellable);
    __tsan_release(task);
}

WRAP(void, g_task_run_in_thread, GTask *task, GTaskThreadFunc work)
{
    g_object_set_data_full(G_OBJECT(task), "work", hand_over(G_CALLBACK(work), NULL), g_free);
    __real_g_task_run_in_thread(task, run_task);
}
