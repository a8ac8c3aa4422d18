#include "algorithms.h"

#include <stdio.h>
#include <string.h>

#include "host/errors.h"
#include "host/memory.h"
#include "kem/hybrid_component.h"
#include "provider.h"

#define ROW(id, ...) [ALGORITHM_##id] = {__VA_ARGS__},
static const algorithm_row rows[FIRST_DEFINED_GROUP] = {FOR_EACH_BUILT_IN_ALGORITHM(ROW)};

void algorithm_add_name(algorithm *alg, const char *name)
{
    const size_t used = strlen(alg->names);

    if (name != NULL && used + strlen(name) + 1 < sizeof alg->names)
        text_append(alg->names, sizeof alg->names, "%s%s", used > 0 ? ":" : "", name);
}

bool algorithm_reads_oid(const algorithm *alg, const char *oid)
{
    return alg->own_oid != NULL && (strcmp(oid, alg->own_oid) == 0 || strcmp(oid, alg->oid) == 0);
}

static void bind_names(algorithm *alg, const algorithm_row *row)
{
    alg->name = row->name;
    alg->alias = row->alias;
    alg->group = row->group;
    alg->default_code_point = row->code_point;
    alg->own_oid = row->oid;
    (void)snprintf(alg->oid, sizeof alg->oid, "%s", row->oid != NULL ? row->oid : "");
    algorithm_add_name(alg, row->name);
    algorithm_add_name(alg, row->alias);
}

/* Such as "X25519 with HQC-128, revision 5.1". */
static void describe(algorithm *alg, const algorithm_row *row)
{
    char *text = alg->description, hqc[sizeof "HQC-256"];

    (void)snprintf(hqc, sizeof hqc, "HQC-%u", alg->params->level);
    for (size_t i = 0; i <= alg->component_count; i++) {
        const component_type *type = component_type_of(row->parts[i]);

        text_append(text, sizeof alg->description, "%s%s",
                    i == 0   ? ""
                    : i == 1 ? " with "
                             : " and ",
                    type != NULL ? type->name : hqc);
    }
    text_append(text, sizeof alg->description, ", revision %s", alg->params->revision->name);
}

/* Puts a part after those so far. */
static void append_part(algorithm *alg, kem_part part)
{
    const component_type *type = component_type_of(part);
    kem_sizes sizes;

    if (type != NULL) {
        alg->components[alg->component_count++] = (hybrid_component){alg, type, alg->sizes};
        sizes = type->sizes;
    } else {
        alg->params = &hqc_parameter_sets[part - PART_HQC_128];
        alg->scheme = alg->provider->schemes[part - PART_HQC_128];
        alg->hqc_offset = alg->sizes;
        sizes = (kem_sizes){alg->params->ek_bytes, alg->params->ct_bytes, HQC_SHARED_SECRET_BYTES};
    }
    alg->sizes.public_key += sizes.public_key;
    alg->sizes.ciphertext += sizes.ciphertext;
    alg->sizes.secret += sizes.secret;
}

void algorithm_bind(const provider_ctx *provider, algorithm *alg, const algorithm_row *row)
{
    *alg = (algorithm){.provider = provider, .host = &provider->host, .combiner = row->combiner};
    append_part(alg, row->parts[0]);
    for (size_t i = 1; i < MAX_PARTS && row->parts[i] != PART_NONE; i++)
        append_part(alg, row->parts[i]);
    alg->private_key_bytes = alg->params->dk_bytes;
    alg->coins_bytes = alg->params->coins_bytes;
    if (algorithm_is_composite(alg)) {
        alg->sizes.secret = HQC_SHARED_SECRET_BYTES;
        alg->private_key_bytes = HQC_SEED_BYTES;
        alg->coins_bytes += alg->components[0].type->sizes.public_key; /* E's private key */
    }
    bind_names(alg, row);
    describe(alg, row);
}

bool algorithms_bind(provider_ctx *provider)
{
    const hqc_scheme **schemes = provider->schemes;
    const size_t size = hqc_scheme_size();
    uint8_t *memory = memory_allocate(&provider->host, HQC_PARAMETER_SETS * size);

    if (memory == NULL)
        return false;
    provider->scheme_memory = memory;
    for (size_t i = 0; i < HQC_PARAMETER_SETS; i++) {
        schemes[i] = hqc_scheme_init(memory + i * size, &hqc_parameter_sets[i], provider->backend);
        if (schemes[i] == NULL)
            return FAIL(&provider->host, REASON_CANNOT_LOAD,
                        "the back end %s has no multiplier for %s", provider->backend.name,
                        hqc_parameter_sets[i].name);
    }

    provider->algorithms =
        memory_allocate_zeroed(&provider->host, ALGORITHM_COUNT * sizeof(algorithm));
    for (size_t i = 0; provider->algorithms != NULL && i < FIRST_DEFINED_GROUP; i++)
        algorithm_bind(provider, &provider->algorithms[i], &rows[i]);
    return provider->algorithms != NULL;
}

static bool is_configured(const algorithm *alg)
{
    return alg->name != NULL && !alg->is_displaced &&
           alg->provider->offers_parameter_set[alg->params - hqc_parameter_sets];
}

bool algorithm_is_group(const algorithm *alg)
{
    return is_configured(alg) && alg->group != NULL && !alg->group_is_displaced;
}

bool algorithm_is_offered(const algorithm *alg)
{
    bool offered =
        is_configured(alg) && (alg->provider->offers_ephemeral || !algorithm_is_ephemeral(alg));

    for (size_t i = 0; offered && i < alg->component_count; i++)
        offered = hybrid_component_exists(&alg->components[i]);
    return offered;
}

bool algorithm_check_length(const algorithm *alg, const char *what, size_t length, size_t needed)
{
    if (length == needed)
        return true;
    return FAIL(alg->host, REASON_WRONG_LENGTH, "%s is %zu bytes; %s needs %zu", what, length,
                alg->name, needed);
}

bool algorithm_check_capacity(const algorithm *alg, const char *what, size_t capacity,
                              size_t needed)
{
    if (capacity >= needed)
        return true;
    return FAIL(alg->host, REASON_BUFFER_TOO_SMALL, "%s buffer is %zu bytes; %s needs %zu", what,
                capacity, alg->name, needed);
}
