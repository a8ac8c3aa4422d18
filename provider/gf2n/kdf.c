/* GF2N. OpenSSL has no kind of operation for arithmetic, so it takes the shape of a KDF. */
#include <string.h>

#include "base/compiler.h"
#include "base/ct.h"
#include "base/wipe.h"
#include "gf2n.h"
#include "gf2n/field/extension.h"
#include "gf2n/text/expression.h"
#include "host/errors.h"
#include "host/memory.h"
#include "host/params.h"
#include "operations.h"

typedef struct field_operation field_operation;

typedef struct {
    char *spec; /* as it was given, so that giving it again costs nothing */
    gf2n_field *field;
} field_parameter;

typedef struct {
    uint8_t *data; /* NULL until it is set */
    size_t size;
} bytes_parameter;

/* One calculation, as the parameters describe it. */
typedef struct {
    const provider_ctx *provider;
    field_parameter from, to, below;
    const field_operation *operation;
    gf2n_order order;
    size_t twist, count;
    bytes_parameter a, b, e;
    char *expression;

    /* Built on first use, and dropped when what defines them changes. */
    gf2n_map *map;
    gf2n_subfield *subfield; /* `below`, or else GF(2), in `from` */
} field_request;

/* Calculating. Each function reports its own failure. */

typedef enum {
    ADD,
    MUL,
    DIV,
    SQR,
    INV,
    POW,
    SQRT,
    TRACE,
    SOLVE,
    MAP,
    UNMAP,
    FROBENIUS,
    NORM,
    REDUCE,
    GENERATOR,
    EVAL
} operation_code;

struct field_operation {
    const char *name;
    operation_code code;
    unsigned elements;     /* how many of a and b it takes as elements */
    const char *no_result; /* why it may have none */
};

static const field_operation operations[] = {
    {"add", ADD, 2, NULL},
    {"mul", MUL, 2, NULL},
    {"div", DIV, 2, "division by zero: b is 0"},
    {"sqr", SQR, 1, NULL},
    {"inv", INV, 1, "division by zero: a is 0"},
    {"pow", POW, 1, NULL},
    {"sqrt", SQRT, 1, NULL},
    {"trace", TRACE, 1, NULL},
    {"solve", SOLVE, 1, "r^2 + r = a has no root: the trace of a is 1"},
    {"map", MAP, 1, NULL},
    {"unmap", UNMAP, 1, "a is outside the image of the map"},
    {"frobenius", FROBENIUS, 1, NULL},
    {"norm", NORM, 1, NULL},
    {"reduce", REDUCE, 0, NULL},
    {"generator", GENERATOR, 0, NULL},
    {"eval", EVAL, 0, NULL},
};

static bool set_operation(field_request *request, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (strcmp(name, operations[i].name) == 0) {
            request->operation = &operations[i];
            return true;
        }
    }
    return FAIL(&request->provider->host, REASON_INVALID_PARAMETER,
                "op is \"%.40s\"; it must be add, mul, div, sqr, inv, pow, sqrt, trace, solve, "
                "map, unmap, frobenius, norm, reduce, generator or eval",
                name);
}

static bool report_field_error(const field_request *request, const char *name,
                               const gf2n_error *error)
{
    const bool memory = error->status == GF2N_ERROR_MEMORY;
    return FAIL(&request->provider->host, memory ? REASON_OUT_OF_MEMORY : REASON_INVALID_FIELD,
                "%s: %s", name, error->message);
}

static bool require(const field_request *request, const void *value, const char *name)
{
    return value != NULL || FAIL(&request->provider->host, REASON_MISSING_PARAMETER,
                                 "the parameter %s is not set", name);
}

static bool is_operation(const field_request *request, operation_code code)
{
    return request->operation != NULL && request->operation->code == code;
}

/* Whether the result lies in the subfield. Without one, a trace is 0 or 1 in the field itself. */
static bool descends(const field_request *request)
{
    return is_operation(request, NORM) ||
           (is_operation(request, TRACE) && request->below.field != NULL);
}

static const gf2n_field *result_field(const field_request *request)
{
    const bool maps = is_operation(request, MAP), down = descends(request);
    const gf2n_field *field = (maps   ? &request->to
                               : down ? &request->below
                                      : &request->from)
                                  ->field;
    return require(request, field, maps ? "to" : down ? "subfield" : "field") ? field : NULL;
}

static bool prepare_subfield(field_request *request)
{
    gf2n_error error;
    if (result_field(request) == NULL)
        return false;
    if (request->subfield != NULL || !(descends(request) || is_operation(request, FROBENIUS)))
        return true;
    const gf2n_field *below =
        request->below.field != NULL ? request->below.field : field_prime(request->from.field);
    request->subfield = gf2n_subfield_new_vartime(below, request->from.field, &error);
    return request->subfield != NULL || report_field_error(request, "subfield", &error);
}

static bool prepare_map(field_request *request)
{
    gf2n_error error;
    if (request->map != NULL || !(is_operation(request, MAP) || is_operation(request, UNMAP)))
        return true;
    if (!require(request, request->to.field, "to"))
        return false;
    request->map =
        gf2n_map_new_vartime(request->from.field, request->to.field, request->twist, &error);
    return request->map != NULL || report_field_error(request, "map", &error);
}

static bool fail_layout(const field_request *request, const gf2n_field *field, const char *name,
                        size_t size, const gf2n_error *error)
{
    return FAIL(&request->provider->host,
                size != gf2n_bytes(field) ? REASON_WRONG_LENGTH : REASON_INVALID_PARAMETER,
                "%s: %s", name, error->message);
}

static bool load_operand(const field_request *request, uint64_t *out, const bytes_parameter *given,
                         const char *name)
{
    const gf2n_field *field =
        is_operation(request, UNMAP) ? request->to.field : request->from.field;
    gf2n_error error;
    return require(request, given->data, name) &&
           (gf2n_from_bytes(field, out, given->data, given->size, request->order, &error) ||
            fail_layout(request, field, name, given->size, &error));
}

/* The operations that take no element give their result here, or say why there is none. */
static bool make_element(const field_request *request, uint64_t *out)
{
    const gf2n_field *field = request->from.field;
    gf2n_error error;
    bool made;

    if (is_operation(request, GENERATOR))
        made = gf2n_generator_vartime(field, out, &error);
    else if (is_operation(request, REDUCE) && require(request, request->a.data, "a"))
        made = gf2n_reduce(field, out, request->a.data, request->a.size, request->order, &error);
    else if (is_operation(request, EVAL) && require(request, request->expression, "expression"))
        made = gf2n_eval_element_vartime(field, out, request->expression, request->order, &error);
    else
        return false;
    return made || FAIL(&request->provider->host,
                        error.status == GF2N_ERROR_MEMORY ? REASON_OUT_OF_MEMORY
                        : error.status == GF2N_ERROR_SYNTAX || error.status == GF2N_ERROR_RANGE
                            ? REASON_INVALID_PARAMETER
                            : REASON_NO_RESULT,
                        "%s: %s", request->operation->name, error.message);
}

static void trace_as_element(const gf2n_field *field, uint64_t *a)
{
    const uint64_t mask = ct_mask_bit(gf2n_trace(field, a));
    gf2n_one(field, a);
    for (size_t i = 0; i < gf2n_words(field); i++)
        a[i] &= mask;
}

/* Replaces a with the result, and tells whether there is one. */
static bool compute(const field_request *request, uint64_t *a, const uint64_t *b)
{
    const gf2n_field *field = request->from.field;
    switch (request->operation->code) {
    case ADD:
        gf2n_add(field, a, a, b);
        break;
    case MUL:
        gf2n_mul(field, a, a, b);
        break;
    case SQR:
        gf2n_sqr(field, a, a);
        break;
    case POW:
        gf2n_pow(field, a, a, request->e.data, request->e.size);
        break;
    case SQRT:
        gf2n_sqrt(field, a, a);
        break;
    case TRACE:
        if (descends(request))
            gf2n_subfield_trace(request->subfield, a, a);
        else
            trace_as_element(field, a);
        break;
    case NORM:
        gf2n_subfield_norm(request->subfield, a, a);
        break;
    case FROBENIUS:
        gf2n_subfield_frobenius(request->subfield, a, a, request->count);
        break;
    case REDUCE:
    case GENERATOR:
    case EVAL:
        break; /* make_element() has done them */
    case MAP:
        gf2n_map_apply(request->map, a, a);
        break;
    case DIV:
        return gf2n_div(field, a, a, b);
    case INV:
        return gf2n_inv(field, a, a);
    case SOLVE:
        return gf2n_solve(field, a, a);
    case UNMAP:
        return gf2n_map_invert(request->map, a, a);
    }
    return true;
}

static bool deliver(const field_request *request, uint8_t *out, size_t size, uint64_t *a,
                    const uint64_t *b)
{
    const gf2n_field *field = result_field(request);
    gf2n_error error;
    bool has_result = compute(request, a, b);

    CT_DECLASSIFY(&has_result, sizeof has_result, "the caller learns whether there is a result");
    if (!has_result)
        return FAIL(&request->provider->host, REASON_NO_RESULT, "%s, in GF(2^%zu)",
                    request->operation->no_result, gf2n_degree(field));
    return gf2n_to_bytes(field, out, size, a, request->order, &error) ||
           fail_layout(request, field, "the result (keylen)", size, &error);
}

static bool run_request(field_request *request, uint8_t *out, size_t size)
{
    uint64_t a[GF2N_MAX_WORDS], b[GF2N_MAX_WORDS];
    const bool done =
        require(request, request->from.field, "field") &&
        require(request, request->operation, "op") && prepare_map(request) &&
        prepare_subfield(request) &&
        (request->operation->elements == 0 ? make_element(request, a)
                                           : load_operand(request, a, &request->a, "a")) &&
        (request->operation->elements < 2 || load_operand(request, b, &request->b, "b")) &&
        (!is_operation(request, POW) || require(request, request->e.data, "e")) &&
        deliver(request, out, size, a, b);

    wipe(a, sizeof a);
    wipe(b, sizeof b);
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
        *request = (field_request){.provider = provider, .count = 1};
    return request;
}

static void kdf_reset(void *context)
{
    field_request *request = context;
    gf2n_map_free(request->map);
    gf2n_subfield_free(request->subfield);
    gf2n_free(request->below.field);
    gf2n_free(request->from.field);
    gf2n_free(request->to.field);
    memory_free(&request->provider->host, request->from.spec, 0);
    memory_free(&request->provider->host, request->to.spec, 0);
    memory_free(&request->provider->host, request->below.spec, 0);
    memory_free(&request->provider->host, request->expression, 0);
    memory_free(&request->provider->host, request->a.data, request->a.size);
    memory_free(&request->provider->host, request->b.data, request->b.size);
    memory_free(&request->provider->host, request->e.data, request->e.size);
    *request = (field_request){.provider = request->provider, .count = 1};
}

static void kdf_free(void *context)
{
    field_request *request = context;
    if (request == NULL)
        return;
    kdf_reset(request);
    memory_free(&request->provider->host, request, 0);
}

/* Setting. A parameter that is refused keeps its old value. */

static void drop_map(field_request *request)
{
    gf2n_map_free(request->map);
    request->map = NULL;
}

static bool set_field(field_request *request, field_parameter *slot, const char *name,
                      const char *spec)
{
    gf2n_error error;
    if (slot->spec != NULL && strcmp(slot->spec, spec) == 0)
        return true;
    gf2n_field *field =
        gf2n_parse_with_vartime(spec, request->provider->backend.name, GF2N_DEFAULT_BUDGET, &error);
    if (field == NULL)
        return report_field_error(request, name, &error);
    if (!memory_replace_text(&request->provider->host, &slot->spec, spec)) {
        gf2n_free(field);
        return false;
    }
    if (slot != &request->below)
        drop_map(request);
    if (slot != &request->to) {
        gf2n_subfield_free(request->subfield);
        request->subfield = NULL;
    }
    gf2n_free(slot->field);
    slot->field = field;
    return true;
}

static bool set_from(field_request *request, const char *spec)
{
    return set_field(request, &request->from, "field", spec);
}

static bool set_to(field_request *request, const char *spec)
{
    return set_field(request, &request->to, "to", spec);
}

static bool set_below(field_request *request, const char *spec)
{
    return set_field(request, &request->below, "subfield", spec);
}

static bool set_expression(field_request *request, const char *text)
{
    return memory_replace_text(&request->provider->host, &request->expression, text);
}

static bool set_order(field_request *request, const char *name)
{
    static const char *const names[] = {
        [GF2N_BIG_ENDIAN] = "be", [GF2N_LITTLE_ENDIAN] = "le", [GF2N_GCM] = "gcm"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            request->order = (gf2n_order)i;
            return true;
        }
    }
    return FAIL(&request->provider->host, REASON_INVALID_PARAMETER,
                "order is \"%.40s\"; it must be be, le or gcm", name);
}

static bool set_bytes(const field_request *request, bytes_parameter *slot, byte_span given)
{
    if (given.data == NULL)
        return true;
    uint8_t *copy = memory_allocate(&request->provider->host, given.size + 1);
    if (copy == NULL)
        return false;
    memcpy(copy, given.data, given.size);
    wipe_registers(request->provider->backend);
    memory_free(&request->provider->host, slot->data, slot->size);
    *slot = (bytes_parameter){copy, given.size};
    return true;
}

static bool take_text(field_request *request, const OSSL_PARAM params[], const char *name,
                      bool (*set)(field_request *request, const char *text))
{
    char *text = NULL;
    const bool taken = param_read_text(&request->provider->host, params, name, &text) &&
                       (text == NULL || set(request, text));
    memory_free(&request->provider->host, text, 0);
    return taken;
}

static bool take_bytes(field_request *request, const OSSL_PARAM params[], const char *name,
                       bytes_parameter *slot)
{
    byte_span given = {0};
    return param_read_bytes(&request->provider->host, params, name, &given) &&
           set_bytes(request, slot, given);
}

static bool take_twist(field_request *request, const OSSL_PARAM params[])
{
    size_t twist = request->twist;
    if (!param_read_size(&request->provider->host, params, "twist", &twist))
        return false;
    if (twist != request->twist)
        drop_map(request);
    request->twist = twist;
    return true;
}

static int kdf_set_params(void *context, const OSSL_PARAM params[])
{
    field_request *request = context;
    return take_text(request, params, "op", set_operation) &&
           take_text(request, params, "order", set_order) && take_twist(request, params) &&
           take_text(request, params, "field", set_from) &&
           take_text(request, params, "to", set_to) &&
           take_text(request, params, "subfield", set_below) &&
           param_read_size(&request->provider->host, params, "count", &request->count) &&
           take_text(request, params, "expression", set_expression) &&
           take_bytes(request, params, "a", &request->a) &&
           take_bytes(request, params, "b", &request->b) &&
           take_bytes(request, params, "e", &request->e);
}

static const OSSL_PARAM *kdf_settable_params(void *context, void *provider)
{
    static const OSSL_PARAM settable[] = {
        OSSL_PARAM_utf8_string("field", NULL, 0),      OSSL_PARAM_utf8_string("op", NULL, 0),
        OSSL_PARAM_octet_string("a", NULL, 0),         OSSL_PARAM_octet_string("b", NULL, 0),
        OSSL_PARAM_octet_string("e", NULL, 0),         OSSL_PARAM_utf8_string("order", NULL, 0),
        OSSL_PARAM_utf8_string("to", NULL, 0),         OSSL_PARAM_size_t("twist", NULL),
        OSSL_PARAM_utf8_string("subfield", NULL, 0),   OSSL_PARAM_size_t("count", NULL),
        OSSL_PARAM_utf8_string("expression", NULL, 0), OSSL_PARAM_END,
    };
    (void)context;
    (void)provider;
    return settable;
}

/* Getting */

static bool give(const field_request *request, OSSL_PARAM *param)
{
    const bool is_size = strcmp(param->key, OSSL_KDF_PARAM_SIZE) == 0;
    const bool is_spec = strcmp(param->key, "spec") == 0;
    if (!is_size && !is_spec && strcmp(param->key, "degree") != 0)
        return true;
    if (request->from.field == NULL)
        return FAIL(&request->provider->host, REASON_MISSING_PARAMETER,
                    "set field before getting %s", param->key);

    const gf2n_field *field = is_size ? result_field(request) : request->from.field;
    if (field == NULL)
        return false;
    if (is_spec)
        return param_write_text(&request->provider->host, param, gf2n_spec(field));
    return param_write_size(&request->provider->host, param,
                            is_size ? gf2n_bytes(field) : gf2n_degree(field));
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

/* The copy builds its fields from their spelled-out specs, which need no search. */
static void *kdf_duplicate(void *context)
{
    const field_request *old = context;
    field_request *copy = kdf_new((void *)old->provider);
    if (copy == NULL)
        return NULL;
    copy->operation = old->operation;
    copy->order = old->order;
    copy->twist = old->twist;
    copy->count = old->count;
    if ((old->from.field == NULL || set_from(copy, gf2n_spec(old->from.field))) &&
        (old->to.field == NULL || set_to(copy, gf2n_spec(old->to.field))) &&
        (old->below.field == NULL || set_below(copy, gf2n_spec(old->below.field))) &&
        (old->expression == NULL || set_expression(copy, old->expression)) &&
        set_bytes(copy, &copy->a, (byte_span){old->a.data, old->a.size}) &&
        set_bytes(copy, &copy->b, (byte_span){old->b.data, old->b.size}) &&
        set_bytes(copy, &copy->e, (byte_span){old->e.data, old->e.size}))
        return copy;
    kdf_free(copy);
    return NULL;
}

static int kdf_derive(void *context, unsigned char *out, size_t size, const OSSL_PARAM params[])
{
    const field_request *request = context;
    if (out == NULL)
        return FAIL(&request->provider->host, REASON_INVALID_PARAMETER,
                    "there is no output buffer");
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
