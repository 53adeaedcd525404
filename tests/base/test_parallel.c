#include "support/support.h"

#include "base/parallel.h"

#define COUNT 5000
#define JOBS 4

typedef struct {
    int visits[COUNT];
    int by_worker[JOBS];
    GCancellable *cancellable;
} Tally;

static void visit(guint index, guint worker, gpointer data)
{
    Tally *tally = data;
    tally->visits[index]++;
    tally->by_worker[worker]++;
    if (index == 10)
        g_cancellable_cancel(tally->cancellable);
}

START_TEST(each_item_is_done_once)
{
    Tally tally = {0};
    ck_assert(rs_parallel_run(COUNT, JOBS, visit, &tally, NULL));
    ck_assert(rs_parallel_run(0, JOBS, visit, &tally, NULL));
    int total = 0;
    for (int i = 0; i < JOBS; i++)
        total += tally.by_worker[i];
    ck_assert_int_eq(total, COUNT);
    for (int i = 0; i < COUNT; i++)
        ck_assert_int_eq(tally.visits[i], 1);
}
END_TEST

START_TEST(no_item_begins_after_a_cancel)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    Tally tally = {.cancellable = cancellable};
    ck_assert(!rs_parallel_run(COUNT, 1, visit, &tally, cancellable));
    ck_assert_int_eq(tally.by_worker[0], 11);
}
END_TEST

TEST_SUITE(each_item_is_done_once, no_item_begins_after_a_cancel)
