/*
 * The reader of key files, on every input: it reads only the input, and all that it finds lies
 * there. It has no loop, so it ends.
 */
#include "proof.h"

#include "host/der.c"

/* Far more than a decoder ever reads. */
#define MOST_BYTES ((size_t)1 << 24)

static bool is_within(byte_span part, byte_span whole)
{
    return part.data == NULL
               ? part.size == 0
               : SAME_OBJECT(part.data, whole.data) && OFFSET(part.data) <= whole.size &&
                     part.size <= whole.size - OFFSET(part.data);
}

void prove_der(void)
{
    const size_t size = any_up_to(MOST_BYTES);
    const byte_span file = {ANY_MEMORY(size), size};

    if (any_bool()) {
        PROVE(is_within(der_unwrap(file, (uint8_t)any_up_to(255)), file));
        return;
    }
    const der_key key = der_read_key(file, any_bool());
    PROVE(is_within(key.oid, file) && is_within(key.private_key, file) &&
          is_within(key.public_key, file));
    PROVE(key.size <= size || (key.fault != NULL && key.size <= 4 + DER_MAX_CONTENTS));
}
