#include "hqc/params.h"

static const hqc_revision revision_5_1 = {
    .name = "5.1",
    .dk_is_seed = true,
    .key_stream_takes_k = true,
    .field_modulus = 0x11b,
    .field_alpha = 3,
    .rm_flip = 7,
};

static const hqc_revision revision_2025 = {
    .name = "2025",
    .stream_suffix = 1,
    .field_modulus = 0x11d,
    .field_alpha = 2,
    .rm_flip = 0,
};

#define N_BYTES(n) (((n) + 7) / 8)
#define V_BYTES(n1, copies) ((size_t)16 * (n1) * (copies))
#define EK_BYTES(n) (HQC_SEED_BYTES + N_BYTES(n))
#define SEED_DK(n, k) HQC_SEED_BYTES
#define EXPANDED_DK(n, k) (EK_BYTES(n) + HQC_SEED_BYTES + (k) + HQC_SEED_BYTES)

#define ROW(name, revision, DK_BYTES, category, n, n1, copies, k, w, wr)            \
    {                                                                               \
        name, &(revision), 8 * (k), category, n, n1, copies, k, w, wr, N_BYTES(n),  \
            V_BYTES(n1, copies), EK_BYTES(n), DK_BYTES(n, k),                       \
            N_BYTES(n) + V_BYTES(n1, copies) + HQC_SALT_BYTES, (k) + HQC_SALT_BYTES \
    }

const hqc_params hqc_parameter_sets[HQC_PARAMETER_SETS] = {
    [HQC_128] = ROW("HQC-128", revision_5_1, SEED_DK, 1, 17669, 46, 3, 16, 67, 76),
    [HQC_192] = ROW("HQC-192", revision_5_1, SEED_DK, 3, 35851, 56, 5, 24, 101, 114),
    [HQC_256] = ROW("HQC-256", revision_5_1, SEED_DK, 5, 57637, 90, 5, 32, 132, 150),
    [HQC_128_2025] = ROW("HQC-128-2025", revision_2025, EXPANDED_DK, 1, 17669, 46, 3, 16, 66, 75),
    [HQC_192_2025] = ROW("HQC-192-2025", revision_2025, EXPANDED_DK, 3, 35851, 56, 5, 24, 100, 114),
    [HQC_256_2025] = ROW("HQC-256-2025", revision_2025, EXPANDED_DK, 5, 57637, 90, 5, 32, 131, 149),
};
