/* Keys as text, for `-text`. */
#ifndef PROVIDER_KEY_TEXT_H
#define PROVIDER_KEY_TEXT_H

#include "key.h"

/* Prints the private half too if it is selected and present. */
bool key_print(const kem_key *key, int selection, BIO *out);

#endif
