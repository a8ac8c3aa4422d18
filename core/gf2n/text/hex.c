/* Elements and numbers from hex as people type it. The text may overlap the result. */
#include "gf2n/field/arithmetic.h"
#include "gf2n/text/calculator.h"
#include "gf2n/text/reader.h"

bool gf2n_hex_to_element(const reader *in, const numeral *number, const gf2n_field *field,
                         gf2n_order order, uint64_t *out)
{
    const size_t size = gf2n_bytes(field);
    uint8_t *bytes = gf2n_task_allocate(in->work, size, 1);
    gf2n_error *error = &in->work->error;
    uint64_t *words = gf2n_task_allocate(in->work, field->words, sizeof *words);
    size_t bits;

    if (words != NULL && gf2n_numeral_value(in, number, words, 8 * size)) {
        gf2n_words_to_bytes(bytes, size, words);
        return gf2n_from_bytes(field, out, bytes, size, order, error);
    }
    return gf2n_numeral_words(in, number, &bits) != NULL &&
           (order == GF2N_BIG_ENDIAN
                ? gf2n_refuse_too_large(field, bits, error)
                : gf2n_check_layout(field, &(size_t){(bits + 7) >> 3}, order, error));
}

static bool read_whole(reader *in, task *work, const char *hex, numeral *number)
{
    work->memory_limit = UINT64_MAX;
    return gf2n_reader_open(in, work, "hex", hex, SIZE_MAX) && gf2n_read_hex(in, number) &&
           (gf2n_reader_peek(in) == '\0' || gf2n_reader_fail(in, "a hex digit"));
}

/* Hex may be a key, so these calls leave none of it in the registers. */
static bool end_and_wipe(task *work, gf2n_error *error)
{
    const bool done = gf2n_task_end(work, error);
    wipe_registers(work->cpu);
    return done;
}

bool gf2n_scan_hex_vartime(task *work, hex_operand *out, const char *typed, bool may_be_negative)
{
    reader in;
    numeral number;
    if (!gf2n_reader_open(&in, work, "hex", typed, SIZE_MAX))
        return false;
    gf2n_plain_quote(out->quoted, typed, gf2n_reader_mark(&in), SIZE_MAX);
    out->negative = may_be_negative && gf2n_reader_accept(&in, "-");
    out->in_braces = gf2n_reader_accept(&in, "{");
    if (!gf2n_read_hex(&in, &number) || (out->in_braces && !gf2n_reader_expect(&in, '}')) ||
        (gf2n_reader_peek(&in) != '\0' && !gf2n_reader_fail(&in, "a hex digit")))
        return false;
    while (in.text[number.end - 1] == ' ')
        number.end--;
    in.text[number.end] = '\0';
    out->hex = in.text + number.start;
    out->digits = number.digits;
    return true;
}

bool gf2n_find_order(gf2n_order *out, const char *name)
{
    static const char *const names[] = {
        [GF2N_BIG_ENDIAN] = "be", [GF2N_LITTLE_ENDIAN] = "le", [GF2N_GCM] = "gcm"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            *out = (gf2n_order)i;
            return true;
        }
    }
    return false;
}

bool gf2n_from_hex_vartime(const gf2n_field *field, uint64_t *out, const char *hex,
                           gf2n_order order, gf2n_error *error)
{
    task work;
    reader in;
    numeral number;
    if (gf2n_task_begin_in(&work, field, "this hex") && read_whole(&in, &work, hex, &number))
        gf2n_hex_to_element(&in, &number, field, order, out);
    return end_and_wipe(&work, error);
}

bool gf2n_number_from_hex_vartime(uint8_t *out, size_t size, const char *hex, gf2n_error *error)
{
    task work = {0};
    reader in;
    numeral number;
    size_t bits;
    const uint64_t *words =
        read_whole(&in, &work, hex, &number) ? gf2n_numeral_words(&in, &number, &bits) : NULL;
    const size_t needed = words != NULL ? (bits + 7) >> 3 : 0;

    if (needed > size) {
        (void)task_fail(&work, GF2N_ERROR_RANGE, "the number has %zu bytes, but only %zu fit",
                        needed, size);
    } else if (words != NULL && size > 0) {
        memset(out, 0, size - needed);
        gf2n_words_to_bytes(out + size - needed, needed, words);
    }
    backend_select(&work.cpu, NULL);
    return end_and_wipe(&work, error);
}
