/* The plugin's side of age's two state machines, which https://c2sp.org/age-plugin defines. */
#ifndef CLI_AGE_PLUGIN_H
#define CLI_AGE_PLUGIN_H

#include <stdbool.h>
#include <stdio.h>

typedef enum {
    AGE_RECIPIENT_V1, /* wraps file keys */
    AGE_IDENTITY_V1   /* unwraps them */
} age_machine;

/*
 * Talks to a client to the end. `load_module` may be NULL. age hides a plugin's standard error, so
 * what is reported goes to the client too. An identity that matches no stanza is no failure.
 */
bool age_plugin_run(age_machine machine, FILE *from_client, FILE *to_client,
                    bool (*load_module)(void));

#endif
