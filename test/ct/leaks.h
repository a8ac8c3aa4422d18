/* Functions that leak on purpose. A check that passes the one meant for it is broken. */
#ifndef CT_LEAKS_H
#define CT_LEAKS_H

#include <stdint.h>

void leak_by_branch(uint8_t secret);
void leak_by_address(uint8_t secret);
void leak_by_division(uint8_t secret);
void leak_below_the_wipe(uint8_t secret);
void leak_after_the_wipe(uint8_t secret);

#endif
