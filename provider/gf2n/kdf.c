/* GF2N. OpenSSL has no kind of operation for arithmetic, so it takes the shape of a KDF. */
#include <string.h>

#include "base/compiler.h"
#include "base/wipe.h"
#include "gf2n/text/calculator.h"
#include "host/errors.h"
#include "host/memory.h"
#include "host/params.h"
#include "operations.h"

enum {
    OP,
    ORDER,
    FIELD,
    TO, /* the first operand; the table of operations finds those by name */
    SUBFIELD,
    PARAMETERS = 11
};

static const OSSL_PARAM settable[PARAMETERS + 1] = {
    [OP] = OSSL_PARAM_utf8_string("op", NULL, 0),
    [ORDER] = OSSL_PARAM_utf8_string("order", NULL, 0),
    [FIELD] = OSSL_PARAM_utf8_string("field", NULL, 0),
    [TO] = OSSL_PARAM_utf8_string("to", NULL, 0),
    [SUBFIELD] = OSSL_PARAM_utf8_string("subfield", NULL, 0),
    OSSL_PARAM_utf8_string("expression", NULL, 0),
    OSSL_PARAM_octet_string("a", NULL, 0),
    OSSL_PARAM_octet_string("b", NULL, 0),
    OSSL_PARAM_octet_string("e", NULL, 0),
    OSSL_PARAM_size_t("twist", NULL),
    OSSL_PARAM_size_t("count", NULL),
};

typedef struct {
    uint8_t *data; /* NULL until it is set; else bytes, text or a size_t, and then a NUL */
    size_t size;
    gf2n_field *field; /* if it is a spec */
    bool is_new;       /* set since the last calculation */
} parameter;

typedef struct {
    const provider_ctx *provider;
    const host_library *host;
    parameter given[PARAMETERS];
    const operation *op;
    gf2n_order order;
    prepared_maps prepared; /* until a field changes */
} field_request;

/* Calculating. Each function reports its own failure. */

static bool require(const field_request *request, size_t index)
{
    return request->given[index].data != NULL ||
           FAIL(request->host, REASON_MISSING_PARAMETER, "the parameter %s is not set",
                settable[index].key);
}

static size_t index_of(const operand_role *role)
{
    return (size_t)(param_find(settable, role->parameter) - settable);
}

static bool report(const field_request *request, const char *name, const gf2n_error *error,
                   bool is_spec)
{
    const gf2n_status status = error->status;
    return FAIL(request->host,
                status == GF2N_ERROR_MEMORY                    ? REASON_OUT_OF_MEMORY
                : is_spec || status == GF2N_ERROR_NOT_SUBFIELD ? REASON_INVALID_FIELD
                : status == GF2N_ERROR_SYNTAX || status == GF2N_ERROR_RANGE
                    ? REASON_INVALID_PARAMETER
                    : REASON_NO_RESULT,
                "%s: %s", name, error->message);
}

static bool fail_layout(const field_request *request, const gf2n_field *field, const char *name,
                        size_t size, const gf2n_error *error)
{
    return FAIL(request->host,
                size != gf2n_bytes(field) ? REASON_WRONG_LENGTH : REASON_INVALID_PARAMETER,
                "%s: %s", name, error->message);
}

/* One that is left from an earlier calculation may go unused, but a new one was meant for this. */
static bool check_operands(field_request *request)
{
    const operation *op = request->op;
    bool is_complete = true;
    for (size_t i = 0; i < MAX_OPERANDS && op->operands[i] != NULL; i++) {
        request->given[index_of(op->operands[i])].is_new = false;
        is_complete =
            is_complete && (i >= op->required || require(request, index_of(op->operands[i])));
    }
    for (size_t i = TO; i < PARAMETERS; i++) {
        if (request->given[i].is_new)
            is_complete =
                FAIL(request->host, REASON_INVALID_PARAMETER,
                     "%s is set, but the operation %s does not use it", settable[i].key, op->name);
        request->given[i].is_new = false;
    }
    return is_complete;
}

static bool load_operand(const field_request *request, operand *out, const operand_role *role)
{
    const parameter *given = &request->given[index_of(role)];
    const gf2n_field *field = request->given[role->kind == AN_IMAGE ? TO : FIELD].field;
    gf2n_error error;

    out->field = given->field != NULL ? given->field : field;
    out->bytes = given->data;
    out->size = given->size;
    if (role->kind == AN_INTEGER)
        gf2n_integer_set(&out->number, *(const size_t *)(const void *)given->data);
    return (role->kind != AN_ELEMENT && role->kind != AN_IMAGE) ||
           gf2n_from_bytes(field, out->element, given->data, given->size, request->order, &error) ||
           fail_layout(request, field, role->parameter, given->size, &error);
}

/* A failure of the calculation itself is left for its end to report. */
static bool calculate(field_request *request, calculation *c, uint8_t *out, size_t size)
{
    const operation *op = request->op;
    operand *in[MAX_OPERANDS] = {gf2n_operand_new(c, op->result)};
    gf2n_error error;

    for (size_t i = 0; i < MAX_OPERANDS && op->operands[i] != NULL; i++) {
        if (request->given[index_of(op->operands[i])].data == NULL)
            continue;
        in[i] = i == 0 ? in[0] : gf2n_operand_new(c, op->operands[i]->kind);
        if (in[i] == NULL || !load_operand(request, in[i], op->operands[i]))
            return false;
    }
    c->prepared = &request->prepared;
    if (in[0] == NULL || !gf2n_calculate(c, op, in))
        return false;
    if (in[0]->kind != AN_ELEMENT)
        return FAIL(request->host, REASON_INVALID_PARAMETER,
                    "eval: the expression must give an element");
    return gf2n_to_bytes(in[0]->field, out, size, in[0]->element, request->order, &error) ||
           fail_layout(request, in[0]->field, "the result (keylen)", size, &error);
}

static bool run_request(field_request *request, uint8_t *out, size_t size)
{
    calculation c;
    task work;
    gf2n_error error;
    if (!require(request, FIELD) || !require(request, OP) || !check_operands(request))
        return false;

    const bool done =
        gf2n_calculation_begin(&c, &work, request->given[FIELD].field, request->order) &&
        calculate(request, &c, out, size);
    if (!gf2n_calculation_end(&c, &error))
        report(request, request->op->name, &error, false);
    wipe_registers(request->provider->backend);
    wipe_stack();
    return done;
}

/* The context */

static void *kdf_new(void *context)
{
    const provider_ctx *provider = context;
    field_request *request = memory_allocate_zeroed(&provider->host, sizeof *request);
    if (request != NULL)
        *request = (field_request){.provider = provider, .host = &provider->host};
    return request;
}

static void clear_parameter(field_request *request, parameter *slot)
{
    if (slot->field != NULL)
        gf2n_prepared_maps_free(&request->prepared);
    gf2n_free(slot->field);
    memory_free(request->host, slot->data, slot->size);
}

static void kdf_reset(void *context)
{
    field_request *request = context;
    for (size_t i = 0; i < PARAMETERS; i++)
        clear_parameter(request, &request->given[i]);
    *request = (field_request){.provider = request->provider, .host = request->host};
}

static void kdf_free(void *context)
{
    field_request *request = context;
    if (request == NULL)
        return;
    kdf_reset(request);
    memory_free(request->host, request, 0);
}

/* Setting. A parameter that is refused keeps its old value. */

static bool choose_operation(field_request *request, const char *name)
{
    const operation *op = gf2n_find_operation(name, strlen(name));
    char names[200];
    if (op == NULL || op->result != AN_ELEMENT)
        return FAIL(request->host, REASON_INVALID_PARAMETER, "op is \"%.40s\"; it must be %s", name,
                    gf2n_list_operations(names, true));
    request->op = op;
    return true;
}

static bool set_parameter(field_request *request, size_t index, byte_span value)
{
    parameter *slot = &request->given[index];
    parameter next = {memory_allocate_zeroed(request->host, value.size + 1), value.size, NULL,
                      true};
    const char *text = (const char *)next.data;
    gf2n_error error;
    if (next.data == NULL)
        return false;
    memcpy(next.data, value.data, value.size);
    wipe_registers(request->provider->backend);

    bool accepted = true;
    if (index == OP) {
        accepted = choose_operation(request, text);
    } else if (index == ORDER) {
        accepted = gf2n_find_order(&request->order, text) ||
                   FAIL(request->host, REASON_INVALID_PARAMETER,
                        "order is \"%.40s\"; it must be be, le or gcm", text);
    } else if (slot->field != NULL && strcmp(text, (const char *)slot->data) == 0) {
        next.field = slot->field; /* giving a spec again costs nothing */
        slot->field = NULL;
    } else if (index <= SUBFIELD) {
        next.field = gf2n_parse_with_vartime(text, request->provider->backend.name,
                                             GF2N_DEFAULT_BUDGET, &error);
        accepted = next.field != NULL || report(request, settable[index].key, &error, true);
    }
    clear_parameter(request, accepted ? slot : &next);
    if (accepted)
        *slot = next;
    return accepted;
}

static bool take_parameter(field_request *request, const OSSL_PARAM params[], size_t index)
{
    const char *name = settable[index].key;
    char *text = NULL;
    size_t number = 0;
    byte_span value = {(const uint8_t *)&number, sizeof number};
    bool read;

    if (settable[index].data_type == OSSL_PARAM_OCTET_STRING)
        read = param_read_bytes(request->host, params, name, &value);
    else if (settable[index].data_type == OSSL_PARAM_UTF8_STRING)
        read = param_read_text(request->host, params, name, &text);
    else
        read = param_read_size(request->host, params, name, &number);
    if (text != NULL)
        value = (byte_span){(const uint8_t *)text, strlen(text)};
    read = read && (value.data == NULL || set_parameter(request, index, value));
    memory_free(request->host, text, 0);
    return read;
}

static int kdf_set_params(void *context, const OSSL_PARAM params[])
{
    for (size_t i = 0; i < PARAMETERS; i++) {
        if (param_find(params, settable[i].key) != NULL && !take_parameter(context, params, i))
            return false;
    }
    return true;
}

static const OSSL_PARAM *kdf_settable_params(void *context, void *provider)
{
    (void)context;
    (void)provider;
    return settable;
}

/* Getting */

/* Whose spec gives the field that the result lies in. */
static size_t field_of_result(const field_request *request)
{
    const operation *op = request->op;
    const size_t other = op != NULL && op->leaves_field ? index_of(op->operands[1]) : FIELD;
    return other != FIELD && (op->required > 1 || request->given[other].field != NULL) ? other
                                                                                       : FIELD;
}

static bool give(const field_request *request, OSSL_PARAM *param)
{
    const bool is_size = param_is(param, OSSL_KDF_PARAM_SIZE), is_spec = param_is(param, "spec");
    if (!is_size && !is_spec && !param_is(param, "degree"))
        return true;
    if (request->given[FIELD].field == NULL)
        return FAIL(request->host, REASON_MISSING_PARAMETER, "set field before getting %s",
                    param->key);

    const size_t index = is_size ? field_of_result(request) : FIELD;
    const gf2n_field *field = request->given[index].field;
    if (is_spec)
        return param_write_text(request->host, param, gf2n_spec(field));
    return require(request, index) &&
           param_write_size(request->host, param, is_size ? gf2n_bytes(field) : gf2n_degree(field));
}

static int kdf_get_params(void *context, OSSL_PARAM params[])
{
    for (OSSL_PARAM *param = params; param != NULL && param->key != NULL; param++) {
        if (!give(context, param))
            return false;
    }
    return true;
}

static const OSSL_PARAM *kdf_gettable_params(void *context, void *provider)
{
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_size_t(OSSL_KDF_PARAM_SIZE, NULL),
        OSSL_PARAM_size_t("degree", NULL),
        OSSL_PARAM_utf8_string("spec", NULL, 0),
        OSSL_PARAM_END,
    };
    (void)context;
    (void)provider;
    return gettable;
}

static void *kdf_duplicate(void *context)
{
    const field_request *old = context;
    field_request *copy = kdf_new((void *)old->provider);
    for (size_t i = 0; copy != NULL && i < PARAMETERS; i++) {
        const parameter *given = &old->given[i];
        if (given->data != NULL && !set_parameter(copy, i, (byte_span){given->data, given->size})) {
            kdf_free(copy);
            return NULL;
        }
        copy->given[i].is_new = given->is_new;
    }
    return copy;
}

static int kdf_derive(void *context, unsigned char *out, size_t size, const OSSL_PARAM params[])
{
    const field_request *request = context;
    if (out == NULL)
        return FAIL(request->host, REASON_INVALID_PARAMETER, "there is no output buffer");
    return kdf_set_params(context, params) && run_request(context, out, size);
}

static const OSSL_DISPATCH kdf_functions[] = {
    DISPATCH(KDF_NEWCTX, kdf_newctx, kdf_new),
    DISPATCH(KDF_DUPCTX, kdf_dupctx, kdf_duplicate),
    DISPATCH(KDF_FREECTX, kdf_freectx, kdf_free),
    DISPATCH(KDF_RESET, kdf_reset, kdf_reset),
    DISPATCH(KDF_DERIVE, kdf_derive, kdf_derive),
    DISPATCH(KDF_SET_CTX_PARAMS, kdf_set_ctx_params, kdf_set_params),
    DISPATCH(KDF_SETTABLE_CTX_PARAMS, kdf_settable_ctx_params, kdf_settable_params),
    DISPATCH(KDF_GET_CTX_PARAMS, kdf_get_ctx_params, kdf_get_params),
    DISPATCH(KDF_GETTABLE_CTX_PARAMS, kdf_gettable_ctx_params, kdf_gettable_params),
    DISPATCH_END,
};

const OSSL_ALGORITHM gf2n_kdfs[] = {
    {"GF2N", PROVIDER_PROPERTY, kdf_functions, "Arithmetic in GF(2^n); it derives no keys"},
    {NULL, NULL, NULL, NULL},
};
