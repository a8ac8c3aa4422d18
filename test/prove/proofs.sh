# shellcheck shell=bash disable=SC2154
# Every proof, with its planted faults, for test/prove/run. docs/proofs.md explains them.

# One trace for all inputs.

# one_trace STEP BACKEND
one_trace() {
    "${checker[@]}" "$program" "$2" "$1"
}

check_one_trace() {
    local step=$1
    build one_trace
    on_backends one_trace "$step"
    alignments="$((63 / step + 1)) of 64 alignments"
}

# must_find_planted PATTERN FILE OLD NEW
must_find_planted() {
    build_planted one_trace "${@:2}"
    must_find "$1" one_trace 64 portable
}

# Both depend on public bytes only, which ./run ct allows.
must_find_dependence() {
    must_find_planted "$1" core/hqc/pke.c 'hqc_multiply_by_support(' \
        '((volatile uint8_t *)codeword)[ct[0] % 2] = 0; hqc_multiply_by_support('
    must_find_planted "$2" core/hqc/hash.c 'keccak_input(sponge, ek, ' \
        'if (ek[40] == 0) keccak_input(sponge, ek, 0); keccak_input(sponge, ek, '
}

if [[ $quick ]]; then step=63; else step=1; fi

if proof quick shipped-code; then
    use_build release
    check_one_trace $step
    must_find_dependence 'Use of uninitialised' 'Conditional jump'
    # Too small by one byte, and at one alignment only.
    must_find_planted 'Invalid write' core/hqc/scheme.c 'CACHE_LINE + sizeof' 'CACHE_LINE - 2 + sizeof'
    proved "one trace, inside the caller's buffers: $backends; $alignments"
fi

if proof full source-trace; then
    use_build msan
    check_one_trace 64
    must_find_dependence use-of-uninitialized use-of-uninitialized
    proved "one trace, unoptimised: $backends; $alignments"
fi

if proof quick trace-in-bounds; then
    use_build asan
    check_one_trace $step
    must_find_planted use-after-poison core/hqc/pke.c 'scheme->vector_bytes' 'scheme->vector_bytes + 1'
    must_find_planted stack-buffer-overflow core/hqc/pke.c 'codeword[HQC_CODE_SLOTS] =' 'codeword[47] ='
    proved "that trace is inside each part and array: $backends; $alignments"
fi

# UBSan makes a branch of each operation that could overflow, so one trace covers those too.
if proof full arithmetic; then
    use_build ubsan
    check_one_trace 64
    # It overflows on one ciphertext in 2^32, and so not on this one.
    must_find_planted 'Conditional jump' core/hqc/pke.c 'hqc_multiply_by_support(' \
        'codeword[0] = (uint8_t)((int32_t)load32_le(ct) + 1); hqc_multiply_by_support('
    proved "no signed overflow, bad shift or division by zero: $backends"
fi

# CBMC.

if proof quick layouts; then
    harness layouts layouts
    by_cbmc "scratch memory and keys, for every row, alignment and plan" \
        core/hqc/scheme.c 'ct_bytes + CACHE_LINE' 'ct_bytes + CACHE_LINE - 2'
fi

if proof full plan-layout; then
    harness plan_layout plan_layout --unwind=4
    by_cbmc "the multiplier's scratch memory, for every plan of up to 3 splits" \
        core/gf2x/multiplier.c 'bytes + GF2X_SLACK_BYTES' 'bytes + GF2X_SLACK_BYTES / 2'
fi

if proof quick load-private; then
    harness layouts load_private contract=hqc_keygen contract=ct_mask_bytes_equal
    by_cbmc "the check of an expanded private key" \
        core/hqc/key.c 'secrets->sigma, params->k);
    CT' 'secrets->sigma, params->k + 33);
    CT'
fi

if proof quick key-sampler; then
    harness key_sampler key_sampler loops
    by_cbmc "in bounds, for every weight and stream" \
        core/hqc/sample.c 'count = vacant' 'count = support->weight'
fi

if proof full key-support; then
    harness key_support key_support contract=draw_mod_n --unwind=22 \
        --unwindset=fill_vacancies.0:4,fill_vacancies.1:5,hqc_sample_key_support.0:5
    by_cbmc "equals drawing one by one, at weight 3 within 6 draws" \
        core/hqc/sample.c 'if (!repeated[i])' 'if (!repeated[i] || i == 0)'
fi

if proof full sponge-bytes; then
    harness sponge_bytes sponge_bytes loops --unwind=8
    by_cbmc "its copies are in bounds, at every position and size" \
        core/keccak/sponge.c 'i < size; i++' 'i <= size; i++'
fi

if proof full sponge-advance; then
    harness sponge sponge_advance contract={xor_bytes,xor_byte,extract_bytes} --unwind=26 \
        --unwindset=absorb_block.0:5
    by_cbmc "buffering and padding, at every length below 2^16" \
        core/keccak/sponge.c 'sponge->position < sponge->rate)' 'sponge->position + 1 < sponge->rate)'
fi

if proof full sponge-blocks; then
    harness sponge sponge_blocks --unwind=26
    by_cbmc "runs of whole blocks, at every length below 2^16" \
        core/keccak/sponge.c '(sponge->output_size - 1)' 'sponge->output_size'
fi

if proof quick sponge-sharing; then
    harness sponge sponge_sharing contract={advance,blocks_ahead,take_blocks} --unwind=2
    by_cbmc "two sponges take their turns together" \
        core/keccak/sponge.c 'min_size(blocks, blocks_ahead(second))' 'blocks_ahead(second)'
fi

if proof full hello-spans; then
    harness hello take --unwind=3
    by_cbmc "a read stays inside the message, of any length" \
        provider/cli/hello.c 'from->size -= taken.size' 'from->size -= size'
fi

if proof full hello; then
    harness hello hello contract={take,take_number} loops
    by_cbmc "the reader ends, and stays inside its record" \
        provider/cli/hello.c '< HELLO_MAX_OFFERS' '<= HELLO_MAX_OFFERS'
fi

if proof quick der-spans; then
    harness der take_bytes
    by_cbmc "a read stays inside the key file, of any length" \
        provider/host/der.c 'size < from->size ? size' 'size <= from->size + 1 ? size'
fi

if proof quick der; then
    harness der der contract=take_bytes
    by_cbmc "the reader of key files looks only at what such reads give" \
        provider/host/der.c 'from->size > 0 && from->data[0]' 'from->data[0]'
fi

if proof quick masks; then
    harness masks masks
    by_cbmc "ct.h equals its definitions" core/base/ct.h 'value | (0 - value)' '0 - value'
fi

if proof quick masks-32; then
    harness masks masks -DNARROW
    by_cbmc "so does its form for 32-bit CPUs" core/base/ct.h 'index >> 5' 'index >> 4'
fi

if proof full mask-strings; then
    harness masks mask_strings
    by_cbmc "comparing and choosing strings, of up to 17 bytes and of 32" \
        core/base/ct.h 'size - size % 8' 'size - size % 4'
fi

if proof full clmul; then
    harness clmul clmul
    by_cbmc "the portable carry-less product, on all 2^128 pairs" core/simd/clmul.h 'a & 15' 'a & 7'
fi

if proof quick clmul-32; then
    harness clmul clmul -DNARROW
    by_cbmc "that of 32-bit halves, on all 2^64 pairs" \
        core/simd/clmul.h 'sum ^= (uint64_t)' 'sum |= (uint64_t)'
fi

if proof full repeats; then
    harness collisions find_repeats -DWEIGHT=18
    by_cbmc "find_repeats, on every support of weight 18" \
        core/hqc/impl/collisions.h 'later < support->weight' 'later + 1 < support->weight'
fi

if proof full collisions-portable; then
    harness collisions resolve_collisions -DWEIGHT=10
    by_cbmc "equals the sequential rule, at weight 10" \
        core/hqc/impl/collisions.h '|= taken << i' '|= (repeated[i] & 1U) << i'
fi

if proof full collisions-recurrence; then
    harness collisions collision_recurrence -DWEIGHT=76
    by_cbmc "the portable step solves its recurrence, at weight 76" \
        core/hqc/impl/collisions.h 'position % 64) &' 'position % 32) &'
fi

if proof full collisions-shuffles; then
    harness collisions resolve_collisions -DWEIGHT=10 -DSHUFFLES
    by_cbmc "so does pointer jumping, at weight 10" \
        core/hqc/impl/collisions.h 'reach *= 2' 'reach *= 4'
fi

# Every case, one by one.

# by_running PROGRAM CLAIM FILE OLD NEW [SOURCE]
by_running() {
    use_build release
    build "$1"
    must_pass "a case is wrong" "$program"
    build_planted "$1" "${@:3}"
    must_find wrong "$program"
    proved "$2"
}

if proof quick reduction; then
    by_running reduction "mod n, for every row and all 2^24 draws" \
        core/hqc/scheme.c 'params->n + 1' 'params->n'
fi

if proof quick plan-extents; then
    by_running plan_extents "every kernel of every shipped plan gets room enough" \
        core/gf2x/quad.c 'CACHE_LINE + slot + below' 'CACHE_LINE + slot'
fi

# Seeded tests.

if proof quick sponge-copies; then
    by_running sponge_copies "the right bytes, at every position and size, but for 2^-128" \
        core/keccak/sponge.c 'position + i, in[i]' 'position + i, in[i % 128]' ''
fi

# by_testing PROGRAM checks each back end. ./run test does too, so --quick leaves these out.
by_testing() {
    use_build release
    build "$1"
    on_backends "$program"
}

if proof full products; then
    by_testing shipped_plans
    # The least wrong that a bilinear map can be: one bit, on a quarter of all pairs.
    build_planted shipped_plans core/gf2x/ring.c 'ring->fold(out, ' \
        'scratch[0] ^= a[1] & b[2] & 1; ring->fold(out, '
    must_find 'is wrong in [0-9]{2} of' "$program" portable
    proved "every shipped plan is right, but for 2^-128: $backends"
fi

if proof full decoders; then
    by_testing decoder_corners
    build_planted decoder_corners core/hqc/impl/reed_muller.h 'vec_abs16(values[c]), 7' \
        'vec_abs16(values[c]), 6' core/hqc/arch/kernels_portable.c
    must_find 'at a gap of' "$program" portable
    build_planted decoder_corners core/hqc/impl/reed_solomon.h \
        'vec_add16(vec_xor(slack, grows), ' 'vec_add16(vec_or(slack, grows), ' \
        core/hqc/arch/kernels_portable.c
    must_find 'were not corrected' "$program" portable
    proved "tested at their corners: $backends"
fi
