/*
 * The reader of key files, on every input: it reads only the input, and all that it finds lies
 * there. It has no loop, so it ends.
 */
#include "proof.h"

#include "host/der.c"

/* Far more than a decoder ever reads. */
#define MOST_BYTES ((size_t)1 << 24)

static byte_span any_span(void)
{
    const size_t size = any_up_to(MOST_BYTES);
    return (byte_span){ANY_MEMORY(size), size};
}

static bool is_within(byte_span part, byte_span whole)
{
    return SAME_OBJECT(part.data, whole.data) && OFFSET(part.data) <= whole.size &&
           part.size <= whole.size - OFFSET(part.data);
}

void prove_take_bytes(void)
{
    const char *fault = any_bool() ? "earlier" : NULL;
    const byte_span file = any_span();
    const size_t start = any_up_to(MOST_BYTES), size = any_up_to(MOST_BYTES);

    ASSUME(start <= file.size && size <= file.size - start);
    byte_span from = {file.data + start, size};
    const byte_span taken = take_bytes(&from, any_up_to(SIZE_MAX), &fault);
    PROVE(is_within(taken, file) && is_within(from, file));
}

/*
 * Only take_bytes moves a span. So for its callers each span may be memory of its own, which they
 * must neither leave nor change. That spares the solver a chain of sums.
 */
static bool is_whole(byte_span part)
{
    return OFFSET(part.data) == 0 && READABLE(part.data, part.size);
}

static bool is_absent_or_whole(byte_span part)
{
    return part.data == NULL ? part.size == 0 : is_whole(part);
}

byte_span take_bytes_contract(byte_span *from, size_t size, const char **fault)
{
    (void)size;
    PROVE(is_whole(*from));
    *fault = any_bool() ? "some fault" : *fault;
    *from = any_span();
    return any_span();
}

void prove_der(void)
{
    if (any_bool()) {
        PROVE(is_absent_or_whole(der_unwrap(any_span(), (uint8_t)any_up_to(255))));
        return;
    }
    const der_key key = der_read_key(any_span(), any_bool());
    PROVE(is_absent_or_whole(key.oid) && is_absent_or_whole(key.private_key) &&
          is_absent_or_whole(key.public_key));
}
