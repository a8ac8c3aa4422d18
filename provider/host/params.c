#include "host/params.h"

#include "host/errors.h"
#include "host/memory.h"

const OSSL_PARAM *param_find(const OSSL_PARAM params[], const char *name)
{
    for (; params != NULL && params->key != NULL; params++)
        if (param_is(params, name))
            return params;
    return NULL;
}

bool param_read_bytes(const host_library *host, const OSSL_PARAM params[], const char *name,
                      byte_span *out)
{
    const OSSL_PARAM *param = param_find(params, name);

    if (param == NULL)
        return true;
    const void *data = param->data;
    if (param->data_type == OSSL_PARAM_OCTET_PTR && data != NULL)
        data = *(const void *const *)data;
    else if (param->data_type != OSSL_PARAM_OCTET_STRING)
        return FAIL(host, REASON_INVALID_PARAMETER, "%s must be an octet string", name);

    /* An empty string is present, and has the wrong length. */
    *out = data != NULL ? (byte_span){data, param->data_size} : (byte_span){(const uint8_t *)"", 0};
    return true;
}

bool param_read_text(const host_library *host, const OSSL_PARAM params[], const char *name,
                     char **owned)
{
    const OSSL_PARAM *param = param_find(params, name);
    char *copy = NULL;

    if (param == NULL)
        return true;
    if (param->data_type != OSSL_PARAM_UTF8_STRING)
        return FAIL(host, REASON_INVALID_PARAMETER, "%s must be a UTF-8 string", name);
    if (param->data != NULL) {
        copy = memory_allocate_zeroed(host, param->data_size + 1);
        if (copy == NULL)
            return false;
        memcpy(copy, param->data, param->data_size);
    }
    memory_free(host, *owned, 0);
    *owned = copy;
    return true;
}

static bool is_integer(const OSSL_PARAM *param)
{
    return param->data_type == OSSL_PARAM_INTEGER ||
           param->data_type == OSSL_PARAM_UNSIGNED_INTEGER;
}

static bool is_double(const OSSL_PARAM *param)
{
    return param->data_type == OSSL_PARAM_REAL && param->data_size == sizeof(double);
}

/* The byte of weight 256^i, in an integer of the machine's byte order. */
static uint8_t *digit(const OSSL_PARAM *param, size_t i)
{
    const bool is_little_endian = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;

    return (uint8_t *)param->data + (is_little_endian ? i : param->data_size - 1 - i);
}

/* False unless the parameter holds a whole number from 0 to SIZE_MAX. */
static bool load_size(const OSSL_PARAM *param, size_t *out)
{
    double real;

    *out = 0;
    if (is_double(param)) {
        memcpy(&real, param->data, sizeof real);
        *out = real >= 0 && real < (double)SIZE_MAX ? (size_t)real : 0;
        return (double)*out == real;
    }
    if (!is_integer(param) || param->data_size == 0 ||
        (param->data_type == OSSL_PARAM_INTEGER && *digit(param, param->data_size - 1) >= 0x80))
        return false;
    for (size_t i = param->data_size; i-- > 0;) {
        if (*out > SIZE_MAX >> 8)
            return false;
        *out = *out << 8 | *digit(param, i);
    }
    return true;
}

bool param_read_size(const host_library *host, const OSSL_PARAM params[], const char *name,
                     size_t *out)
{
    const OSSL_PARAM *param = param_find(params, name);
    size_t value = *out;

    if (param != NULL && (param->data == NULL || !load_size(param, &value)))
        return FAIL(host, REASON_INVALID_PARAMETER, "%s must be an integer from 0 to %zu", name,
                    SIZE_MAX);
    *out = value;
    return true;
}

bool param_write_size(const host_library *host, OSSL_PARAM *param, size_t value)
{
    size_t stored = value, rest = value;

    if (!is_integer(param) && !is_double(param))
        return FAIL(host, REASON_INVALID_PARAMETER, "%s must be an integer", param->key);
    param->return_size = param->data != NULL ? param->data_size : sizeof value;
    if (param->data == NULL)
        return true;
    if (is_double(param))
        memcpy(param->data, &(double){(double)value}, sizeof(double));
    for (size_t i = 0; is_integer(param) && i < param->data_size; i++, rest >>= 8)
        *digit(param, i) = (uint8_t)rest;
    return (load_size(param, &stored) && stored == value) ||
           FAIL(host, REASON_BUFFER_TOO_SMALL, "%s is %zu, which does not fit %zu bytes",
                param->key, value, param->data_size);
}

bool param_write_text(const host_library *host, OSSL_PARAM *param, const char *text)
{
    const size_t length = strlen(text);

    param->return_size = length;
    if (param->data_type == OSSL_PARAM_UTF8_PTR) {
        if (param->data != NULL)
            *(const char **)param->data = text;
        return true;
    }
    if (param->data_type != OSSL_PARAM_UTF8_STRING ||
        (param->data != NULL && param->data_size < length))
        return FAIL(host, REASON_BUFFER_TOO_SMALL, "%s needs a UTF-8 string of %zu bytes",
                    param->key, length + 1);
    if (param->data != NULL)
        memcpy(param->data, text, length + (param->data_size > length));
    return true;
}
