/* The lines of doctor's report. */
#ifndef CLI_FINDINGS_H
#define CLI_FINDINGS_H

#include <stddef.h>

#include "report.h"

void finding_ok(const char *topic, const char *format, ...) PRINTF_LIKE(2);

/* Something that works, but perhaps not as the user hopes. */
void finding_note(const char *topic, const char *format, ...) PRINTF_LIKE(2);

void finding_fault(const char *topic, const char *format, ...) PRINTF_LIKE(2);

/* What to do about the note or fault above. */
void finding_remedy(const char *format, ...) PRINTF_LIKE(1);

/* Adds a word to a list under the finding above, wrapping lines. NULL ends the list. */
void finding_list(const char *word);

size_t finding_fault_count(void);

#endif
