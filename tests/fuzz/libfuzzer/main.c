/* libFuzzer's entry points. scripts/fuzz builds this, and names the target in FUZZ_TARGET. */
#include "../targets.h"
#include "base/error.h"
#include "io/file.h"
#include "model/library.h"

int LLVMFuzzerTestOneInput(const guint8 *bytes, gsize size);

/* The linker sends the core's reading here, so that a path which the fuzzer made up reaches only
 * the stage and the bundled data. */
char *__real_rs_file_read(const char *path, gsize *size, GError **error);
char *__wrap_rs_file_read(const char *path, gsize *size, GError **error);
RsLibrary *__real_rs_library_open(const char *path, GError **error);
RsLibrary *__wrap_rs_library_open(const char *path, GError **error);

static gboolean lies_in(const char *path, const char *folder)
{
    g_autofree char *way = rs_file_relative(folder, path);
    return !g_str_has_prefix(way, "..");
}

static gboolean may_read(const char *path, GError **error)
{
    g_autofree char *rooms = rs_file_bundled("rooms"), *themes = rs_file_bundled("themes");
    return lies_in(path, ".") || lies_in(path, rooms) || lies_in(path, themes) ||
           rs_error_file(error, path, "read it", "it is off the stage");
}

char *__wrap_rs_file_read(const char *path, gsize *size, GError **error)
{
    return may_read(path, error) ? __real_rs_file_read(path, size, error) : NULL;
}

RsLibrary *__wrap_rs_library_open(const char *path, GError **error)
{
    return may_read(path, error) ? __real_rs_library_open(path, error) : NULL;
}

int LLVMFuzzerTestOneInput(const guint8 *bytes, gsize size)
{
    static const FuzzTarget *target;
    if (!target) {
        for (target = fuzz_targets(); g_strcmp0(target->name, g_getenv("FUZZ_TARGET")); target++)
            g_assert_nonnull(target->name);
        fuzz_set_stage();
    }
    fuzz_run(target, bytes, size);
    return 0;
}
