/* The public-key encryption under the KEM. Its callers wipe the work area and the stack. */
#ifndef HQC_PKE_H
#define HQC_PKE_H

#include "hqc/key.h"

/* ct = u ‖ v = encrypt(ek, m, θ). Its permutations also advance `alongside`, if not NULL. */
void hqc_pke_encrypt(const hqc_key *key, const uint8_t *h, const hqc_work *work, uint8_t *ct,
                     const uint8_t *message, const uint8_t theta[HQC_SEED_BYTES],
                     keccak_sponge *alongside);

/* m = decrypt(y, u ‖ v) */
void hqc_pke_decrypt(const hqc_key *key, const hqc_work *work, uint8_t *message, const uint8_t *ct);

#endif
