/*
 * The reader of key files, on every input: it reads only the input, and all that it finds lies
 * there. It has no loop, so it ends.
 */
#include "proof.h"

#include "host/der.c"

/* Far more than a decoder ever reads. */
#define MOST_BYTES ((size_t)1 << 24)

static byte_span file;

static bool is_in_file(byte_span part)
{
    return SAME_OBJECT(part.data, file.data) && OFFSET(part.data) <= file.size &&
           part.size <= file.size - OFFSET(part.data);
}

static bool is_absent_or_in_file(byte_span part)
{
    return part.data == NULL ? part.size == 0 : is_in_file(part);
}

static void any_file(void)
{
    file.size = any_up_to(MOST_BYTES);
    file.data = ANY_MEMORY(file.size);
}

static byte_span any_part(void)
{
    const size_t start = any_up_to(MOST_BYTES), size = any_up_to(MOST_BYTES);
    ASSUME(start <= file.size && size <= file.size - start);
    return (byte_span){file.data + start, size};
}

/* Only take_bytes moves a span. Proved by itself, it spares the solver a chain of sums. */
void prove_take_bytes(void)
{
    const char *fault = any_bool() ? "earlier" : NULL;
    any_file();
    byte_span from = any_part();
    const byte_span taken = take_bytes(&from, any_up_to(SIZE_MAX), &fault);
    PROVE(is_in_file(taken) && is_in_file(from));
}

byte_span take_bytes_contract(byte_span *from, size_t size, const char **fault)
{
    (void)size;
    PROVE(is_in_file(*from));
    *fault = any_bool() ? "some fault" : *fault;
    *from = any_part();
    return any_part();
}

void prove_der(void)
{
    any_file();
    if (any_bool()) {
        PROVE(is_absent_or_in_file(der_unwrap(file, (uint8_t)any_up_to(255))));
        return;
    }
    const der_key key = der_read_key(file, any_bool());
    PROVE(is_absent_or_in_file(key.oid) && is_absent_or_in_file(key.private_key) &&
          is_absent_or_in_file(key.public_key));
}
