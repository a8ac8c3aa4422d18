#include "gf2n/text/operations.h"

#include "gf2n/algebra/group.h"

/* Every operation has the same parameters, and few need them all. */
#define OPERATION(name)                                                           \
    static bool name(task *work __attribute__((unused)),                          \
                     const gf2n_field *field __attribute__((unused)), operand *a, \
                     const operand *b __attribute__((unused)))

static bool fail_division(task *work)
{
    return task_fail(work, GF2N_ERROR_NO_RESULT, "division by zero");
}

/* Elements */

OPERATION(add)
{
    gf2n_add(field, a->element, a->element, b->element);
    return true;
}

OPERATION(multiply)
{
    gf2n_mul(field, a->element, a->element, b->element);
    return true;
}

OPERATION(divide)
{
    return gf2n_div(field, a->element, a->element, b->element) || fail_division(work);
}

OPERATION(square)
{
    gf2n_sqr(field, a->element, a->element);
    return true;
}

OPERATION(invert)
{
    return gf2n_inv(field, a->element, a->element) || fail_division(work);
}

OPERATION(square_root)
{
    gf2n_sqrt(field, a->element, a->element);
    return true;
}

OPERATION(power)
{
    const size_t size = (integer_bits_vartime(&b->number) + 7) >> 3;
    uint8_t exponent[INTEGER_BYTES];
    if (b->number.negative && !invert(work, field, a, NULL))
        return false;
    gf2n_words_to_bytes(exponent, size, b->number.words);
    gf2n_pow(field, a->element, a->element, exponent, size);
    return true;
}

OPERATION(trace)
{
    (gf2n_trace(field, a->element) == 1 ? gf2n_one : gf2n_zero)(field, a->element);
    return true;
}

OPERATION(solve)
{
    return gf2n_solve(field, a->element, a->element) ||
           task_fail(work, GF2N_ERROR_NO_RESULT, "r^2 + r = A has no root: the trace of A is 1");
}

OPERATION(one)
{
    gf2n_one(field, a->element);
    return true;
}

OPERATION(generator)
{
    return gf2n_generator_vartime(field, a->element, &work->error);
}

/* Functions that give whole numbers */

OPERATION(order)
{
    const unit_group *group = gf2n_group_new_vartime(work, field);
    unit u;
    if (group != NULL && gf2n_unit_from_vartime(work, group, &u, a->element, "the element"))
        gf2n_unit_order_vartime(work, group, &a->number, u);
    return !task_failed(work);
}

OPERATION(logarithm)
{
    const unit_group *group = gf2n_group_new_vartime(work, field);
    return group != NULL && gf2n_group_log_vartime(work, group, &a->number, a->element,
                                                   b == NULL ? NULL : b->element, 1);
}

OPERATION(degree)
{
    gf2n_integer_set(&a->number, field->degree);
    return true;
}

/* Whole numbers */

static bool fail_too_large(task *work)
{
    return task_fail(work, GF2N_ERROR_LIMIT, "this number would pass the limit of %d bits",
                     INTEGER_BITS);
}

OPERATION(add_integers)
{
    return gf2n_integer_add(&a->number, &b->number) || fail_too_large(work);
}

OPERATION(subtract_integers)
{
    return gf2n_integer_subtract(&a->number, &b->number) || fail_too_large(work);
}

OPERATION(multiply_integers)
{
    return gf2n_integer_mul(&a->number, &b->number) || fail_too_large(work);
}

OPERATION(divide_integers)
{
    if (b->number.length == 0)
        return fail_division(work);
    return gf2n_integer_divide(&a->number, &a->number, &b->number) ||
           task_fail(work, GF2N_ERROR_NO_RESULT,
                     "this division of whole numbers leaves a remainder");
}

OPERATION(power_of_integer)
{
    if (b->number.negative)
        return task_fail(work, GF2N_ERROR_NO_RESULT, "a whole number takes no negative exponent");
    return gf2n_integer_pow(&a->number, &b->number) || fail_too_large(work);
}

/* Rough, since they only keep a long expression from running for hours. */
uint64_t gf2n_operation_price(const operation *op, const gf2n_field *field, const operand *b)
{
    const uint64_t inverse = field->degree * field->sqr_price + 32 * field->mul_price;
    const uint64_t long_product = 4 * INTEGER_WORDS * INTEGER_WORDS;
    if (op->price == LIKE_POWER)
        return inverse + b->number.length * (64 * field->sqr_price + 16 * field->mul_price);
    const uint64_t prices[] = {[LIKE_PRODUCT] = field->mul_price,
                               [LIKE_INVERSE] = inverse,
                               [LIKE_ORDER] = field->budget / 1024,
                               [LIKE_LONG_PRODUCT] = long_product,
                               [LIKE_LONG_DIVISION] = 64 * long_product};
    return prices[op->price];
}

static const operation operations[] = {
    {"+", AN_ELEMENT, AN_ELEMENT, AN_ELEMENT, false, add, LIKE_PRODUCT},
    {"-", AN_ELEMENT, AN_ELEMENT, AN_ELEMENT, false, add, LIKE_PRODUCT},
    {"*", AN_ELEMENT, AN_ELEMENT, AN_ELEMENT, false, multiply, LIKE_PRODUCT},
    {"/", AN_ELEMENT, AN_ELEMENT, AN_ELEMENT, false, divide, LIKE_INVERSE},
    {"^", AN_ELEMENT, AN_ELEMENT, AN_INTEGER, false, power, LIKE_POWER},
    {"+", AN_INTEGER, AN_INTEGER, AN_INTEGER, false, add_integers, LIKE_PRODUCT},
    {"-", AN_INTEGER, AN_INTEGER, AN_INTEGER, false, subtract_integers, LIKE_PRODUCT},
    {"*", AN_INTEGER, AN_INTEGER, AN_INTEGER, false, multiply_integers, LIKE_LONG_PRODUCT},
    {"/", AN_INTEGER, AN_INTEGER, AN_INTEGER, false, divide_integers, LIKE_LONG_DIVISION},
    {"^", AN_INTEGER, AN_INTEGER, AN_INTEGER, false, power_of_integer, LIKE_LONG_PRODUCT},
    {"add", AN_ELEMENT, AN_ELEMENT, AN_ELEMENT, false, add, LIKE_PRODUCT},
    {"mul", AN_ELEMENT, AN_ELEMENT, AN_ELEMENT, false, multiply, LIKE_PRODUCT},
    {"div", AN_ELEMENT, AN_ELEMENT, AN_ELEMENT, false, divide, LIKE_INVERSE},
    {"pow", AN_ELEMENT, AN_ELEMENT, AN_INTEGER, false, power, LIKE_POWER},
    {"sqr", AN_ELEMENT, AN_ELEMENT, NO_OPERAND, false, square, LIKE_PRODUCT},
    {"inv", AN_ELEMENT, AN_ELEMENT, NO_OPERAND, false, invert, LIKE_INVERSE},
    {"sqrt", AN_ELEMENT, AN_ELEMENT, NO_OPERAND, false, square_root, LIKE_INVERSE},
    {"trace", AN_ELEMENT, AN_ELEMENT, NO_OPERAND, false, trace, LIKE_PRODUCT},
    {"solve", AN_ELEMENT, AN_ELEMENT, NO_OPERAND, false, solve, LIKE_INVERSE},
    {"one", AN_ELEMENT, NO_OPERAND, NO_OPERAND, false, one, LIKE_PRODUCT},
    {"generator", AN_ELEMENT, NO_OPERAND, NO_OPERAND, false, generator, LIKE_ORDER},
    {"order", AN_INTEGER, AN_ELEMENT, NO_OPERAND, false, order, LIKE_ORDER},
    {"log", AN_INTEGER, AN_ELEMENT, AN_ELEMENT, true, logarithm, LIKE_ORDER},
    {"degree", AN_INTEGER, NO_OPERAND, NO_OPERAND, false, degree, LIKE_PRODUCT},
};

const operation *gf2n_find_function(const char *name, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (strlen(operations[i].name) == length && memcmp(name, operations[i].name, length) == 0)
            return &operations[i];
    }
    return NULL;
}

const operation *gf2n_find_operator(char sign, operand_type type)
{
    const operation *found = gf2n_find_function(&sign, 1);
    while (found->name[0] != sign || found->first != type)
        found++;
    return found;
}
