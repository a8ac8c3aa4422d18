/* Loading, using and unloading the module again and again, in a process that holds no copy open. */
#include "evp_harness.h"

#include <dlfcn.h>

#include "watched_heap.h"

static void load_use_unload(int times)
{
    for (int i = 0; i < times; i++) {
        library lib;

        assert_true(library_open(&lib));
        assert_true(exchange(lib.ctx, i % 2 ? "HQC-128" : "X25519HQC128"));
        library_close(&lib);
    }
}

static void a_thousand_loads_leave_nothing(void **state)
{
    (void)state;
    load_use_unload(10);
    const size_t before = heap.live_bytes;
    load_use_unload(1000);
    assert_in_range(heap.live_bytes, 0, before + 999); /* OpenSSL's error strings come and go */
#ifdef __GLIBC__                                       /* musl never unloads a library */
    assert_null(dlopen(MODULE_FILE, RTLD_NOW | RTLD_NOLOAD));
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_thousand_loads_leave_nothing)};

    return watch_heap() ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
}
