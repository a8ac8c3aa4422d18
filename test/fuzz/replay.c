/* Stands in for libFuzzer: runs a target on its seeds, and then on each file that is named. */
#include "fuzz.h"
#include "require.h"

int main(int argc, char **argv)
{
    static uint8_t data[1 << 20];
    LLVMFuzzerInitialize(&argc, &argv);
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        REQUIRE(file != NULL, "cannot open %s", argv[i]);
        LLVMFuzzerTestOneInput(data, fread(data, 1, sizeof data, file));
        fclose(file);
    }
    return EXIT_SUCCESS;
}
