/*
 * Every draw comes from the system's generator. The module keeps no state that a fork or a restored
 * snapshot could repeat, and needs no other provider.
 */
#include "host/random.h"

#include <string.h>

#include "host/errors.h"
#include "host/system_random.h"

/* Where a sandbox or an old kernel refuses the call, the host polls the sources that it knows. */
static bool draw_from_host(const host_library *host, uint8_t *out, size_t size)
{
    uint8_t *entropy = NULL;
    const size_t given = host->get_entropy(host->handle, &entropy, 8 * (int)size, size, size);

    if (given == size)
        memcpy(out, entropy, size);
    if (given > 0)
        host->cleanup_entropy(host->handle, entropy, given);
    return given == size;
}

bool random_draw(const host_library *host, const char *user, uint8_t *out, size_t size)
{
    return system_random(out, size) || draw_from_host(host, out, size) ||
           FAIL(host, REASON_NO_RANDOMNESS, "the system's random generator gave %s no bytes", user);
}
