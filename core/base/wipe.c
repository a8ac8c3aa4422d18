#include "base/wipe.h"

#include "base/compiler.h"

NEVER_INLINE void wipe_stack(void)
{
    unsigned char dead_frames[WIPED_STACK_BYTES];
    wipe(dead_frames, sizeof dead_frames);
}
