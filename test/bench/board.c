#include "board.h"

#include <stdio.h>
#include <string.h>

#include <openssl/crypto.h>

enum {
    MAX_ENTRIES = 512,
};

static label labels[MAX_ENTRIES];
static contender contenders[MAX_ENTRIES];
static size_t entries;

void board_add(label name, void (*run)(void *state), void *state)
{
    if (entries == MAX_ENTRIES)
        race_fail("more than %d things to time", MAX_ENTRIES);
    labels[entries] = name;
    contenders[entries++] = (contender){.run = run, .state = state};
}

void board_race(double seconds)
{
    race(contenders, entries, seconds);
}

static bool field_matches(const char *field, const char *pattern)
{
    return pattern == NULL || strcmp(field, pattern) == 0;
}

/* A NULL field of the pattern matches anything. */
static bool matches(size_t entry, label pattern)
{
    return field_matches(labels[entry].table, pattern.table) &&
           field_matches(labels[entry].subject, pattern.subject) &&
           field_matches(labels[entry].operation, pattern.operation);
}

static bool is_first(size_t entry, label pattern)
{
    size_t first = 0;
    while (first < entries && !matches(first, pattern))
        first++;
    return first == entry;
}

/* Zero if nothing was timed under that name. */
static double cycles_of(label name)
{
    double least = 0;
    for (size_t i = 0; i < entries; i++) {
        if (matches(i, name) && (least == 0 || contenders[i].cycles < least))
            least = contenders[i].cycles;
    }
    return least;
}

static double peer_ratio(label name)
{
    const double ours = cycles_of(name);
    name.subject = PEER;
    return cycles_of(name) / ours;
}

static void print_cell(label name)
{
    const bool is_peer = field_matches(PEER, name.subject);
    if (name.operation == NULL)
        printf("%13s       ", name.subject);
    else if (cycles_of(name) == 0)
        printf("%13s       ", "-");
    else if (peer_ratio(name) == 0 || is_peer)
        printf("%13.0f       ", cycles_of(name));
    else
        printf("%13.0f %5.2fx", cycles_of(name), peer_ratio(name));
}

/* The heading, for a NULL operation. */
static void print_row(const char *table, const char *operation)
{
    printf(operation != NULL ? "  %-26s" : "\n%-28s", operation != NULL ? operation : table);
    for (size_t i = 0; i < entries; i++) {
        if (is_first(i, (label){table, labels[i].subject, NULL}))
            print_cell((label){table, labels[i].subject, operation});
    }
    putchar('\n');
}

void board_print_text(void)
{
    printf("%s on %s, with %s.\n", race_unit, race_cpu_name(), OpenSSL_version(OPENSSL_VERSION));
    printf("Our encaps and decaps are warm: they reuse a key. A ratio is the peer's time over "
           "ours.\n");
    for (size_t first = 0; first < entries; first++) {
        const char *table = labels[first].table;
        if (!is_first(first, (label){table, NULL, NULL}))
            continue;
        print_row(table, NULL);
        for (size_t i = first; i < entries; i++) {
            if (is_first(i, (label){table, NULL, labels[i].operation}))
                print_row(table, labels[i].operation);
        }
    }
}

void board_print_json(void)
{
    printf("{\"cpu\": \"%s\", \"openssl\": \"%s\", \"unit\": \"%s\", \"results\": [",
           race_cpu_name(), OpenSSL_version(OPENSSL_VERSION_STRING), race_unit);
    for (size_t i = 0; i < entries; i++) {
        const label name = labels[i];
        if (!is_first(i, name))
            continue;
        printf(
            "%s\n{\"table\": \"%s\", \"subject\": \"%s\", \"operation\": \"%s\", \"cycles\": %.0f",
            i == 0 ? "" : ",", name.table, name.subject, name.operation, cycles_of(name));
        if (peer_ratio(name) != 0)
            printf(", \"peer_ratio\": %.3f", peer_ratio(name));
        putchar('}');
    }
    printf("\n]}\n");
}
