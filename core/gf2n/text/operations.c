/* The table of operations, and those on elements and whole numbers. */
#include "gf2n/text/operations.h"

#include <stdio.h>

/* A rehearsal does work of up to this many steps, which any operation up to 128 bits is. */
#define REHEARSED_STEPS 20000

/* A calculation */

bool gf2n_calculation_begin(calculation *c, task *work, const gf2n_field *field, gf2n_order order)
{
    *c = (calculation){.work = work, .field = field, .order = order, .prepared = &c->own_maps};
    if (!gf2n_task_begin_in(work, field, "this calculation"))
        return false;
    gf2n_ring_init(&c->ring, work, field, RING_PUBLIC);
    return true;
}

bool gf2n_calculation_end(calculation *c, gf2n_error *error)
{
    gf2n_prepared_maps_free(&c->own_maps);
    for (size_t i = 0; i < COUNT_OF(c->named); i++)
        gf2n_free(c->named[i]);
    return gf2n_task_end(c->work, error);
}

operand *gf2n_operand_new(calculation *c, operand_kind kind)
{
    operand *a = gf2n_task_allocate(c->work, 1, sizeof *a);
    if (a != NULL) {
        a->kind = kind;
        a->field = c->field;
    }
    return a;
}

bool gf2n_calculation_pay(calculation *c, uint64_t steps)
{
    const bool skips = c->is_rehearsal && steps > REHEARSED_STEPS;
    c->has_skipped |= skips;
    return !c->is_syntax_only && gf2n_task_spend(c->work, steps) && !skips;
}

bool gf2n_calculate(calculation *c, const operation *op, operand *const in[MAX_OPERANDS])
{
    operand *a = in[0];
    a->kind = op->result;
    op->apply(c, a, in[1], in[2]);
    if (a->kind == A_POLYNOMIAL && a->field == c->field)
        gf2n_ring_to_array(&c->ring, gf2n_expand_vartime(c, a));
    return !task_failed(c->work);
}

/* Elements */

static void require_result(calculation *c, bool has_result, const char *why_not)
{
    CT_DECLASSIFY(&has_result, sizeof has_result, "the caller learns whether there is a result");
    if (!has_result)
        (void)task_fail(c->work, GF2N_ERROR_NO_RESULT, "%s", why_not);
}

/* At most what n squares and a few products take, as an inverse, a root or a conjugate does. */
static bool pay_for_squares(calculation *c, const gf2n_field *field)
{
    return gf2n_calculation_pay(c, field->degree * field->sqr_price + 32 * field->mul_price);
}

static OPERATION(add)
{
    gf2n_add(c->field, a->element, a->element, b->element);
}

/* A square if there is no b. */
static OPERATION(multiply)
{
    if (gf2n_calculation_pay(c, c->field->mul_price))
        gf2n_mul(c->field, a->element, a->element, (b != NULL ? b : a)->element);
}

static OPERATION(divide)
{
    if (pay_for_squares(c, c->field))
        require_result(c, gf2n_div(c->field, a->element, a->element, b->element),
                       "division by zero");
}

static OPERATION(invert)
{
    if (pay_for_squares(c, c->field))
        require_result(c, gf2n_inv(c->field, a->element, a->element), "division by zero");
}

static OPERATION(square_root)
{
    if (gf2n_calculation_pay(c, 4 * c->field->mul_price))
        gf2n_sqrt(c->field, a->element, a->element);
}

void gf2n_raise(calculation *c, const gf2n_field *field, uint64_t *a, const operand *exponent)
{
    uint8_t bytes[INTEGER_BYTES];
    size_t size = exponent->size;
    if (exponent->bytes == NULL) {
        size = (integer_bits_vartime(&exponent->number) + 7) >> 3;
        gf2n_words_to_bytes(bytes, size, exponent->number.words);
    }
    if (exponent->number.negative && pay_for_squares(c, field))
        require_result(c, gf2n_inv(field, a, a), "division by zero");
    const uint64_t bits = 8 * min_size(size, gf2n_bytes(field));
    if (gf2n_calculation_pay(c, bits * field->sqr_price + (16 + (bits >> 1)) * field->mul_price))
        gf2n_pow(field, a, a, exponent->bytes != NULL ? exponent->bytes : bytes, size);
}

static OPERATION(power)
{
    gf2n_raise(c, c->field, a->element, b);
}

static OPERATION(solve)
{
    if (pay_for_squares(c, c->field))
        require_result(c, gf2n_solve(c->field, a->element, a->element),
                       "r^2 + r = A has no root: the trace of A is 1");
}

static OPERATION(reduce)
{
    if (!gf2n_reduce(c->field, a->element, a->bytes, a->size, c->order, &c->work->error))
        gf2n_zero(c->field, a->element);
}

static OPERATION(one)
{
    gf2n_one(c->field, a->element);
}

static OPERATION(degree)
{
    gf2n_integer_set(&a->number, c->field->degree);
}

static OPERATION(spec)
{
    a->field = c->field;
}

/* Maps and subfields */

void gf2n_prepared_maps_free(prepared_maps *prepared)
{
    gf2n_map_free(prepared->map);
    gf2n_subfield_free(prepared->subfield);
    *prepared = (prepared_maps){0};
}

static prepared_maps *prepared_for(calculation *c, const gf2n_field *other, size_t twist)
{
    if (c->prepared->other != other || c->prepared->twist != twist)
        gf2n_prepared_maps_free(c->prepared);
    c->prepared->other = other;
    c->prepared->twist = twist;
    return c->prepared;
}

/* A count of squarings or of conjugates, of which n lead back to the start. */
static size_t modulo_degree_vartime(const calculation *c, operand *count, size_t otherwise)
{
    if (count == NULL)
        return otherwise;
    const size_t n = c->field->degree;
    const bool negative = count->number.negative;
    const size_t rest = (size_t)gf2n_integer_divide_by_word_vartime(&count->number, n);
    return negative ? n - rest : rest;
}

static const gf2n_map *prepare_map(calculation *c, const operand *to, operand *twist)
{
    prepared_maps *p = prepared_for(c, to->field, modulo_degree_vartime(c, twist, 0));
    if (p->map == NULL)
        p->map = gf2n_map_new_vartime(c->field, to->field, p->twist, &c->work->error);
    return p->map;
}

const gf2n_subfield *gf2n_prepare_subfield(calculation *c, const operand *k)
{
    prepared_maps *p = prepared_for(c, k != NULL ? k->field : field_prime(c->field), 0);
    if (p->subfield == NULL)
        p->subfield = gf2n_subfield_new_vartime(p->other, c->field, &c->work->error);
    return p->subfield;
}

static OPERATION(map)
{
    if (prepare_map(c, b, third) != NULL)
        gf2n_map_apply(c->prepared->map, a->element, a->element);
    a->field = b->field;
}

static OPERATION(unmap)
{
    if (prepare_map(c, b, third) != NULL)
        require_result(c, gf2n_map_invert(c->prepared->map, a->element, a->element),
                       "A is outside the image of the map");
    a->field = c->field;
}

static OPERATION(frobenius)
{
    if (pay_for_squares(c, c->field) && gf2n_prepare_subfield(c, third) != NULL)
        gf2n_subfield_frobenius(c->prepared->subfield, a->element, a->element,
                                modulo_degree_vartime(c, b, 1));
}

static OPERATION(norm)
{
    if (pay_for_squares(c, c->field) && gf2n_prepare_subfield(c, b) != NULL)
        gf2n_subfield_norm(c->prepared->subfield, a->element, a->element);
    a->field = b->field;
}

/* Without a subfield it is 0 or 1 in the field itself. */
static OPERATION(trace)
{
    if (b == NULL && gf2n_calculation_pay(c, 2 * c->field->mul_price)) {
        const uint64_t mask = ct_mask_bit(gf2n_trace(c->field, a->element));
        gf2n_one(c->field, a->element);
        words_keep_if(a->element, mask, c->field->words);
    }
    if (b != NULL && pay_for_squares(c, c->field) && gf2n_prepare_subfield(c, b) != NULL)
        gf2n_subfield_trace(c->prepared->subfield, a->element, a->element);
    a->field = b != NULL ? b->field : c->field;
}

/* The multiplicative group. An order takes a power for each prime, and is never skipped. */

static const unit_group *group_vartime(calculation *c)
{
    if (c->group == NULL && (c->work->scratch != NULL || gf2n_task_add_scratch(c->work)))
        c->group = gf2n_group_new_vartime(c->work, c->field);
    if (c->group != NULL)
        gf2n_task_spend(c->work,
                        2 * c->group->count * c->field->degree * c->group->fast->mul_price);
    return task_failed(c->work) ? NULL : c->group;
}

static OPERATION(generator)
{
    gf2n_integer_set(&a->number, 0);
    if (group_vartime(c) != NULL && gf2n_next_generator_vartime(c->work, c->group, &a->number))
        words_copy(a->element, a->number.words, c->field->words);
}

static OPERATION(table)
{
    if (c->field->degree > GF2N_MAX_TABLE_DEGREE)
        (void)task_fail(c->work, GF2N_ERROR_LIMIT,
                        "table takes a field of at most %d bits, not %zu", GF2N_MAX_TABLE_DEGREE,
                        c->field->degree);
    generator(c, a, NULL, NULL);
}

static OPERATION(order)
{
    unit u;
    if (group_vartime(c) != NULL &&
        gf2n_unit_from_vartime(c->work, c->group, &u, a->element, "the element"))
        gf2n_unit_order_vartime(c->work, c->group, &a->number, u);
}

static OPERATION(logarithm)
{
    if (group_vartime(c) != NULL)
        gf2n_group_log_vartime(c->work, c->group, &a->number, a->element,
                               b == NULL ? NULL : b->element,
                               c->is_rehearsal ? &c->has_skipped : NULL);
}

/* Whole numbers. They are never skipped, since degrees and prices depend on them. */

static void require_fit(calculation *c, bool fits)
{
    if (!fits)
        (void)task_fail(c->work, GF2N_ERROR_LIMIT, "this number would pass the limit of %d bits",
                        INTEGER_BITS);
}

static OPERATION(add_integers)
{
    require_fit(c, gf2n_integer_add(&a->number, &b->number));
}

static OPERATION(subtract_integers)
{
    require_fit(c, gf2n_integer_subtract(&a->number, &b->number));
}

static OPERATION(multiply_integers)
{
    gf2n_task_spend(c->work, 4 * a->number.length * b->number.length);
    require_fit(c, gf2n_integer_mul(&a->number, &b->number));
}

static OPERATION(divide_integers)
{
    require_result(c, b->number.length > 0, "division by zero");
    if (gf2n_task_spend(c->work, 512 * a->number.length * b->number.length))
        require_result(c, gf2n_integer_divide(&a->number, &a->number, &b->number),
                       "this division of whole numbers leaves a remainder");
}

static OPERATION(raise_integer)
{
    require_result(c, !b->number.negative, "a whole number takes no negative exponent");
    if (gf2n_task_spend(c->work,
                        4 * INTEGER_WORDS * INTEGER_WORDS + 256 * integer_bits_vartime(&b->number)))
        require_fit(c, gf2n_integer_pow(&a->number, &b->number));
}

/* The table */

static const operand_role A = {"a", "A", AN_ELEMENT}, B = {"b", "B", AN_ELEMENT};
static const operand_role BASE = {"b", "the base", AN_ELEMENT};
static const operand_role IMAGE = {"a", "A", AN_IMAGE}, UNREDUCED = {"a", "A", BYTES};
static const operand_role EXPONENT = {"e", "the exponent", AN_EXPONENT};
static const operand_role TARGET = {"to", "the target", A_FIELD};
static const operand_role TWIST = {"twist", "the twist", AN_INTEGER};
static const operand_role SUBFIELD = {"subfield", "the subfield", A_FIELD};
static const operand_role COUNT = {"count", "the count", AN_INTEGER};
static const operand_role EXPRESSION = {"expression", "the expression", AN_EXPRESSION};
static const operand_role P = {NULL, "the polynomial", A_POLYNOMIAL};
static const operand_role Q = {NULL, "the second polynomial", A_POLYNOMIAL};

static const operation operations[] = {
    {"add", AN_ELEMENT, 2, {&A, &B}, .apply = add},
    {"mul", AN_ELEMENT, 2, {&A, &B}, .apply = multiply},
    {"div", AN_ELEMENT, 2, {&A, &B}, .apply = divide},
    {"sqr", AN_ELEMENT, 1, {&A}, .apply = multiply},
    {"inv", AN_ELEMENT, 1, {&A}, .apply = invert},
    {"pow", AN_ELEMENT, 2, {&A, &EXPONENT}, .apply = power},
    {"sqrt", AN_ELEMENT, 1, {&A}, .apply = square_root},
    {"solve", AN_ELEMENT, 1, {&A}, .apply = solve},
    {"reduce", AN_ELEMENT, 1, {&UNREDUCED}, .apply = reduce},
    {"one", AN_ELEMENT, 0, {NULL}, .apply = one},
    {"generator", AN_ELEMENT, 0, {NULL}, .apply = generator},
    {"frobenius", AN_ELEMENT, 1, {&A, &COUNT, &SUBFIELD}, .apply = frobenius},
    {"trace", AN_ELEMENT, 1, {&A, &SUBFIELD}, .apply = trace, .leaves_field = true},
    {"norm", AN_ELEMENT, 2, {&A, &SUBFIELD}, .apply = norm, .leaves_field = true},
    {"map", AN_ELEMENT, 2, {&A, &TARGET, &TWIST}, .apply = map, .leaves_field = true},
    {"unmap", AN_ELEMENT, 2, {&IMAGE, &TARGET, &TWIST}, .apply = unmap},
    {"eval", AN_ELEMENT, 1, {&EXPRESSION}, .apply = gf2n_evaluate_vartime},
    {"degree", AN_INTEGER, 0, {NULL}, .apply = degree},
    {"order", AN_INTEGER, 1, {&A}, .apply = order},
    {"log", AN_INTEGER, 1, {&A, &BASE}, .apply = logarithm},
    {"minpoly",
     A_POLYNOMIAL,
     1,
     {&A, &SUBFIELD},
     .apply = gf2n_take_minpoly_vartime,
     .leaves_field = true},
    {"gcd", A_POLYNOMIAL, 2, {&P, &Q}, .apply = gf2n_take_gcd_vartime},
    {"roots", ROOTS, 1, {&P}, .apply = gf2n_take_roots_vartime},
    {"factor", FACTORS, 1, {&P}, .apply = gf2n_take_factors_vartime},
    {"irreducible", A_TRUTH, 1, {&P}, .apply = gf2n_test_irreducible_vartime},
    {"spec", A_FIELD, 0, {NULL}, .apply = spec},
    {"table", POWERS, 0, {NULL}, .apply = table},
};

const operation *gf2n_find_operation(const char *name, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (strlen(operations[i].name) == length && memcmp(name, operations[i].name, length) == 0)
            return &operations[i];
    }
    return NULL;
}

operand *gf2n_calculate_text_vartime(calculation *c, const char *expression)
{
    operand *in[MAX_OPERANDS] = {gf2n_operand_new(c, AN_EXPRESSION)};
    if (in[0] == NULL)
        return NULL;
    in[0]->bytes = (const uint8_t *)expression;
    return gf2n_calculate(c, gf2n_find_operation("eval", 4), in) ? in[0] : NULL;
}

const char *gf2n_list_operations(char out[200], bool only_elements)
{
    size_t used = 0;
    for (size_t i = 0; i < COUNT_OF(operations) && used < 200; i++) {
        if (!only_elements || operations[i].result == AN_ELEMENT)
            used += (size_t)snprintf(out + used, 200 - used, "%s%s", i > 0 ? ", " : "",
                                     operations[i].name);
    }
    return out;
}

/* In characteristic two, a difference is a sum. */
operator_function *gf2n_find_operator(char sign, operand_kind kind)
{
    static const char signs[] = "+-*/^";
    static operator_function *const operators[][sizeof signs - 1] = {
        [AN_ELEMENT] = {add, add, multiply, divide, power},
        [AN_INTEGER] = {add_integers, subtract_integers, multiply_integers, divide_integers,
                        raise_integer},
        [A_POLYNOMIAL] = {gf2n_add_polynomials_vartime, gf2n_add_polynomials_vartime,
                          gf2n_multiply_polynomials_vartime, gf2n_divide_polynomials_vartime,
                          gf2n_raise_polynomial_vartime},
    };
    return operators[kind][strchr(signs, sign) - signs];
}
