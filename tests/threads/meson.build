# What both programs are linked with under ThreadSanitizer.
wraps = []
foreach name : [
  'g_atomic_rc_box_release_full', 'g_idle_add_full', 'g_mutex_lock', 'g_mutex_unlock', 'g_task_new',
  'g_task_run_in_thread', 'g_thread_pool_free', 'g_thread_pool_new', 'g_thread_pool_push',
]
  wraps += '-Wl,--wrap=' + name
endforeach
handoffs = declare_dependency(sources: files('handoffs.c'), link_args: wraps)
