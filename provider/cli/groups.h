/* The TLS groups that the loaded module offers, with the code points that its config gave them. */
#ifndef CLI_GROUPS_H
#define CLI_GROUPS_H

#include <stdbool.h>
#include <stddef.h>

enum {
    MOST_GROUPS = 64,
    GROUP_NAME_CAPACITY = 48
};

typedef struct {
    char name[GROUP_NAME_CAPACITY], other_name[GROUP_NAME_CAPACITY];
    unsigned code_point;
} tls_group;

typedef struct {
    tls_group items[MOST_GROUPS];
    size_t count;
} tls_groups;

void groups_list(tls_groups *groups);

/* These give NULL if the group is not ours. The name may be in either case. */
const tls_group *groups_by_name(const tls_groups *groups, const char *name);
const tls_group *groups_by_code_point(const tls_groups *groups, unsigned code_point);

#endif
