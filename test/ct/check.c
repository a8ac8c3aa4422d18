/* ct_check SUBJECT [BACKEND] checks one subject; ct_check alone names the back ends that run. */
#include "check.h"

#include <string.h>

#include "base/compiler.h"
#include "require.h"
#include "variants.h"

static const struct {
    const char *name;
    void (*check)(backend cpu);
} subjects[] = {
    {"hqc", check_hqc},
    {"fields", check_fields},
    {"hqc-stack", check_hqc_stack},
    {"fields-stack", check_fields_stack},
    {"leaky-branch", check_leaky_branch},
    {"leaky-address", check_leaky_address},
    {"leaky-unused-load", check_leaky_unused_load},
    {"leaky-table", check_leaky_table},
    {"leaky-instructions", check_leaky_instructions},
    {"leaky-depth", check_leaky_depth},
    {"leaky-residue", check_leaky_residue},
};

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_variants_that_run();
        return EXIT_SUCCESS;
    }
    const backend cpu = variant_named(argc > 2 ? argv[2] : "portable");
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        if (strcmp(argv[1], subjects[i].name) == 0) {
            subjects[i].check(cpu);
            return EXIT_SUCCESS;
        }
    }
    fprintf(stderr, "there is no subject '%s'\n", argv[1]);
    return EXIT_FAILURE;
}
