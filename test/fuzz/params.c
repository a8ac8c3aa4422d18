#include "params.h"

#include <stdlib.h>
#include <string.h>

#include <openssl/bio.h>

static size_t index_of(const char *name, const char *const names[])
{
    size_t index = 0;
    while (names[index] != NULL && strcmp(names[index], name) != 0)
        index++;
    return index;
}

static OSSL_PARAM take_param(fuzz_input *input, const char *const names[])
{
    const size_t name_count = index_of("", names);
    CHECK(name_count > 0);
    const char *name = names[take_byte(input) % name_count];
    /* The types beyond these hold pointers, which no fuzzer can make up. */
    const unsigned type = take_byte(input) % (OSSL_PARAM_OCTET_STRING + 1);
    const size_t high = take_byte(input);
    const fuzz_input value = take_bytes(input, high << 8 | take_byte(input));
    void *copy = malloc(value.size); /* NOLINT(clang-analyzer-optin.portability.UnixAPI) */
    CHECK(copy != NULL);
    return (OSSL_PARAM)OSSL_PARAM_DEFN(name, type, memcpy(copy, value.data, value.size),
                                       value.size);
}

param_array take_params(fuzz_input *input, const char *const names[])
{
    param_array params = {{OSSL_PARAM_END}};
    for (size_t i = 0; i < MAX_PARAMS && input->size > 0; i++)
        params.list[i] = take_param(input, names);
    return params;
}

void params_free(param_array *params)
{
    for (size_t i = 0; i < MAX_PARAMS; i++)
        free(params->list[i].data);
}

void add_params_seed(size_t tag, const OSSL_PARAM params[], const char *const names[])
{
    BIO *records = BIO_new(BIO_s_mem());
    for (const OSSL_PARAM *param = params; param->key != NULL; param++) {
        const uint8_t header[] = {(uint8_t)index_of(param->key, names), (uint8_t)param->data_type,
                                  (uint8_t)(param->data_size >> 8), (uint8_t)param->data_size};
        BIO_write(records, header, sizeof header);
        BIO_write(records, param->data, (int)param->data_size);
    }
    char *bytes = NULL;
    const long size = BIO_get_mem_data(records, &bytes);
    add_tagged_seed(tag, bytes, (size_t)size);
    BIO_free(records);
}
