/*
 * Building a field from its spec:
 *
 *     spec      = (wrapper | extension) { [ "[" letter "]" ] "/" extension }
 *     wrapper   = "table(" spec ")" | "normal(" spec [ ",{" hex "}" ] ")"
 *     extension = polynomial | name | family "(" d ")" | "random(" d "," seed ")"
 *     family    = "sparse" | "smallest" | "primitive" | "conway"
 *
 * The spec is read twice. The first pass builds nothing, so that a syntax error at its end is
 * reported at once rather than after a search.
 */
#include "gf2n/algebra/moduli.h"
#include "gf2n/text/grammar.h"
#include "gf2n/text/writer.h"

typedef struct {
    task work;
    reader in;
    writer out;
    bool building; /* the second pass */
    size_t depth;
    size_t degree; /* of the field so far */
    gf2n_field *prime;
    gf2n_field *field;     /* NULL before the first extension, and in the first pass */
    size_t field_start;    /* of its spec in `out`, after the wrappers that are still open */
    field_letters letters; /* of the field so far */
    letter declared;       /* for the next extension, by [y] */
    modulus next;
} parser;

static const char *const search_names[] = {
    [SEARCH_SPARSE] = "sparse",
    [SEARCH_SMALLEST] = "smallest",
    [SEARCH_RANDOM] = "random",
};

/* Later errors are about what comes next. */
static void mark_position(parser *p)
{
    p->work.position = reader_position(&p->in, gf2n_reader_mark(&p->in));
}

static bool accept_keyword(reader *in, const char *keyword)
{
    reader ahead = *in;
    if (!gf2n_reader_accept(&ahead, keyword) || plain_is_letter(ahead.text[ahead.at]))
        return false;
    *in = ahead;
    return true;
}

static bool count_depth(parser *p)
{
    return ++p->depth <= GF2N_MAX_SPEC_DEPTH ||
           task_fail(&p->work, GF2N_ERROR_LIMIT,
                     "the spec is deeper than the limit of %d extensions and wrappers",
                     GF2N_MAX_SPEC_DEPTH);
}

/* Extensions */

typedef struct {
    enum {
        GIVEN,
        KNOWN_IRREDUCIBLE,
        SEARCHED,
        LEAST_PRIMITIVE
    } origin;
    polynomial_form form;
    letter variable;
    search_kind search;
    uint64_t seed;
} modulus_source;

static void begin_modulus(parser *p, size_t length)
{
    p->next.base = p->degree > 1 && p->building ? p->field : p->prime;
    p->next.width = p->degree;
    p->next.length = length;
    words_clear(p->next.tail, GF2N_MAX_WORDS);
}

/* From `count` coefficients, of which that of degree p->next.length must be the last, and one. */
static bool take_tail_vartime(parser *p, const void *coefficients, size_t count)
{
    modulus *f = &p->next;
    element leading = {0};
    if (count == f->length + 1)
        item_get(f->base, leading, coefficients, f->length);
    if (!field_equal_vartime(f->base, leading, f->base->one))
        return task_fail(&p->work, GF2N_ERROR_NOT_MONIC,
                         "the modulus is not monic: its leading coefficient must be one");
    items_pack(f->base, f->tail, coefficients, f->length);
    return true;
}

static bool find_or_check_modulus_vartime(parser *p, gf2n_field *ring, modulus_source how)
{
    if (how.origin == SEARCHED)
        return gf2n_search_modulus_vartime(&p->work, ring, &p->next, how.search, how.seed);
    if (how.origin == LEAST_PRIMITIVE)
        return gf2n_search_primitive_vartime(&p->work, ring, &p->next);
    if (ring == NULL)
        return true;
    if (how.origin == KNOWN_IRREDUCIBLE)
        return gf2n_extension_set_tail_vartime(&p->work, ring, p->next.tail);
    if (gf2n_extension_check_vartime(&p->work, ring, p->next.tail))
        return true;
    if (p->work.error.status == GF2N_ERROR_REDUCIBLE)
        gf2n_explain_reducible_vartime(&p->work, &p->next, how.form);
    return false;
}

/* Gives the field so far a spec of its own, since gf2n_base() hands it out. */
static bool keep_spec(parser *p)
{
    const size_t length = p->out.length - p->field_start;
    char *spec = gf2n_task_keep(gf2n_task_allocate(&p->work, length + 1, 1));
    if (spec == NULL)
        return false;
    p->field->spec = memcpy(spec, p->out.text + p->field_start, length);
    p->field->letters = p->letters;
    return true;
}

static bool build_extension_vartime(parser *p, modulus_source how)
{
    const modulus *f = &p->next;
    /* An extension of degree 1 changes nothing but the text. */
    const bool is_new = p->field == NULL || f->length > 1;
    gf2n_field *ring = is_new ? gf2n_extension_new(&p->work, f->base, f->length) : NULL;
    void *items = gf2n_task_allocate(&p->work, f->length + 1, item_bytes(f->base));
    if (items == NULL || (is_new && f->width > 1 && !keep_spec(p)) ||
        !find_or_check_modulus_vartime(p, ring, how))
        return false;

    items_unpack(f->base, items, f->tail, f->length);
    item_set(f->base, items, f->length, f->base->one);
    gf2n_write_text(&p->out, p->out.length > p->field_start ? "/" : "");
    gf2n_write_polynomial(&p->out, f->base, items, f->length + 1);
    if (ring != NULL)
        p->field =
            gf2n_field_precompute_vartime(&p->work, gf2n_extension_finish_vartime(&p->work, ring));
    return !task_failed(&p->work);
}

static bool add_extension_vartime(parser *p, modulus_source how)
{
    if (p->next.length == 0)
        return task_fail(&p->work, GF2N_ERROR_LIMIT, "a modulus must have a degree of at least 1");
    if (!gf2n_check_extension_degree(&p->work, p->next.length, p->degree) || !count_depth(p))
        return false;
    p->degree *= p->next.length;
    const bool built = !p->building || build_extension_vartime(p, how);
    if (p->next.length > 1)
        p->letters.of[p->letters.count++] = how.variable;
    return built;
}

/* Over a larger field than GF(2), a standard modulus may split. */
static modulus_source source_of_named(const parser *p)
{
    return (modulus_source){.origin = p->degree == 1 ? KNOWN_IRREDUCIBLE : GIVEN};
}

static bool add_standard_vartime(parser *p, size_t degree, const uint16_t *tail)
{
    begin_modulus(p, degree);
    while (p->building) {
        modulus_add_power(&p->next, p->next.tail, *tail);
        if (*tail++ == 0)
            break;
    }
    return add_extension_vartime(p, source_of_named(p));
}

/* x² + t·x + 1, where t is one at first and then the x of the extension before. */
static bool add_binius_vartime(parser *p, size_t extensions)
{
    const modulus_source how = source_of_named(p);
    for (size_t i = 0; i < extensions; i++) {
        begin_modulus(p, 2);
        if (p->building) {
            modulus_add_power(&p->next, p->next.tail, 0);
            /* Packed, t·x is the third power of x in the extension before. */
            modulus_add_power(i == 0 ? &p->next : modulus_of(p->field), p->next.tail,
                              i == 0 ? 1 : 3);
        }
        if (!add_extension_vartime(p, how))
            return false;
    }
    return true;
}

/* The "(d)" after a family's name, with a seed too unless that is NULL. */
static bool read_arguments(parser *p, uint64_t *seed)
{
    reader *in = &p->in;
    begin_modulus(p, 0);
    if (!gf2n_reader_expect(in, '('))
        return false;
    const size_t degree_at = gf2n_reader_mark(in);
    uint64_t degree;
    if (!plain_is_digit(in->text[degree_at]))
        return gf2n_reader_fail(in, "a decimal number");
    if (!gf2n_check_extension_degree(&p->work, gf2n_read_decimal(in, &degree) ? degree : UINT64_MAX,
                                     p->degree))
        return gf2n_reader_place_error(in, degree_at);
    p->next.length = (size_t)degree;
    if (seed != NULL) {
        if (!gf2n_reader_expect(in, ','))
            return false;
        const size_t start = gf2n_reader_mark(in);
        if (!plain_is_digit(gf2n_reader_peek(in)))
            return gf2n_reader_fail(in, "a decimal seed");
        if (!gf2n_read_decimal(in, seed))
            return reader_fail_at(in, start, GF2N_ERROR_RANGE, "a seed must be below 2^64");
    }
    return gf2n_reader_expect(in, ')');
}

static bool parse_search_vartime(parser *p, search_kind kind)
{
    modulus_source how = {.origin = SEARCHED, .search = kind};
    return read_arguments(p, kind == SEARCH_RANDOM ? &how.seed : NULL) &&
           add_extension_vartime(p, how);
}

static bool parse_primitive_vartime(parser *p)
{
    return read_arguments(p, NULL) && gf2n_group_fits(&p->work, p->degree * p->next.length) &&
           add_extension_vartime(p, (modulus_source){.origin = LEAST_PRIMITIVE});
}

static bool parse_conway_vartime(parser *p)
{
    if (!read_arguments(p, NULL))
        return false;
    const uint64_t *tail = gf2n_conway_tail(p->next.length);
    if (tail == NULL && p->next.length > 0)
        return task_fail(
            &p->work, GF2N_ERROR_LIMIT,
            "the table has no Conway polynomial of degree %zu: it has degrees 1 to 92, "
            "and some up to 127; primitive(d) serves every degree up to %d",
            p->next.length, GF2N_MAX_GROUP_DEGREE);
    for (size_t i = 0; i < p->next.length; i++) {
        if (bit_at(tail, i))
            modulus_add_power(&p->next, p->next.tail, i);
    }
    return add_extension_vartime(p, source_of_named(p));
}

/* Sets p->next. The first pass has no base, so it computes only the degree as it is written. */
static NEVER_INLINE bool read_modulus_vartime(parser *p, modulus_source *how)
{
    const gf2n_field *base = p->next.base;
    const uint64_t mark = p->work.allocations;
    calculation c = {.work = &p->work,
                     .field = base,
                     .modulus_width = p->degree,
                     .is_syntax_only = !p->building};
    evaluator e = {.c = &c, .in = &p->in, .letters = p->letters, .declared = p->declared};
    operand *f = gf2n_operand_new(&c, A_POLYNOMIAL);

    gf2n_ring_init(&c.ring, &p->work, base, RING_PUBLIC);
    if (f == NULL || !gf2n_read_polynomial(&e, f))
        return false;
    p->next.length = f->degree;
    *how = (modulus_source){.origin = GIVEN, .form = e.form, .variable = e.variable};
    if (e.for_top != 0) /* a base that had no letter takes the one that its x has had here */
        p->letters.of[p->letters.count - 1] = e.for_top;
    gf2n_ring_to_array(&c.ring, gf2n_expand_vartime(&c, f));
    if (p->building && !task_failed(&p->work) &&
        !take_tail_vartime(p, f->poly.words, f->poly.length))
        return gf2n_reader_place_error(&p->in, f->leading_at);
    gf2n_task_release_since(&p->work, mark);
    return !task_failed(&p->work);
}

static bool parse_modulus_vartime(parser *p)
{
    modulus_source how;
    begin_modulus(p, 0);
    return read_modulus_vartime(p, &how) && add_extension_vartime(p, how);
}

static bool parse_extension_vartime(parser *p)
{
    reader *in = &p->in;
    const char first = gf2n_reader_peek(in);
    mark_position(p);

    for (size_t i = 0; i < COUNT_OF(search_names); i++) {
        if (accept_keyword(in, search_names[i]))
            return parse_search_vartime(p, (search_kind)i);
    }
    if (accept_keyword(in, "primitive"))
        return parse_primitive_vartime(p);
    if (accept_keyword(in, "conway"))
        return parse_conway_vartime(p);
    if (accept_keyword(in, "table") || accept_keyword(in, "normal"))
        return task_fail(&p->work, GF2N_ERROR_SYNTAX,
                         "expected a modulus; table() and normal() take a whole field, so they "
                         "cannot follow '/'");

    const named_field *name = gf2n_read_name(in);
    if (name != NULL)
        return name->is_binius ? add_binius_vartime(p, top_bit(name->degree))
                               : add_standard_vartime(p, name->degree, name->tail);
    if (task_failed(&p->work))
        return false;
    if (plain_is_letter(first) || plain_is_digit(first) || (first != '\0' && strchr("{[(-", first)))
        return parse_modulus_vartime(p);
    return gf2n_reader_fail(in, "a modulus such as x^2+x+1 or 0x11b, a name such as aes or "
                                "nist163, or a search such as sparse(8)");
}

/* Wrappers */

static bool parse_spec_vartime(parser *p);

/* Reads the opening bracket and the field inside, and comes back to the wrapper's position. */
static bool parse_inner_vartime(parser *p, const char *opening)
{
    const size_t position = p->work.position, field_start = p->field_start;
    gf2n_write_text(&p->out, opening);
    p->field_start = p->out.length;
    if (!count_depth(p) || !gf2n_reader_expect(&p->in, '(') || !parse_spec_vartime(p))
        return false;
    p->work.position = position;
    p->field_start = field_start;
    return true;
}

static bool parse_table_vartime(parser *p)
{
    if (!parse_inner_vartime(p, "table(") || !gf2n_reader_expect(&p->in, ')'))
        return false;
    if (p->degree > GF2N_MAX_TABLE_DEGREE)
        return task_fail(&p->work, GF2N_ERROR_LIMIT,
                         "table() takes a field of at most %d bits, not %zu", GF2N_MAX_TABLE_DEGREE,
                         p->degree);
    if (p->building)
        p->field =
            gf2n_field_precompute_vartime(&p->work, gf2n_table_new_vartime(&p->work, p->field));
    gf2n_write_text(&p->out, ")");
    return !task_failed(&p->work);
}

static bool parse_normal_vartime(parser *p)
{
    if (!parse_inner_vartime(p, "normal("))
        return false;
    uint64_t *generator = gf2n_reader_accept(&p->in, ",") ? p->next.tail : NULL;
    if ((generator != NULL && !gf2n_read_element(&p->in, generator, p->degree)) ||
        !gf2n_reader_expect(&p->in, ')'))
        return false;
    if (!p->building)
        return true;

    p->field = gf2n_field_precompute_vartime(
        &p->work, gf2n_normal_new_vartime(&p->work, p->field, generator));
    if (p->field == NULL)
        return false;
    gf2n_write_text(&p->out, ",");
    gf2n_write_element(&p->out, normal_of(p->field)->generator, p->field->words);
    gf2n_write_text(&p->out, ")");
    return !task_failed(&p->work);
}

static bool parse_spec_vartime(parser *p)
{
    mark_position(p);

    bool parsed;
    if (accept_keyword(&p->in, "table"))
        parsed = parse_table_vartime(p);
    else if (accept_keyword(&p->in, "normal"))
        parsed = parse_normal_vartime(p);
    else
        parsed = parse_extension_vartime(p);
    while (parsed && ((p->declared = gf2n_accept_declaration(&p->in, "[?]/")) != 0 ||
                      gf2n_reader_accept(&p->in, "/")))
        parsed = parse_extension_vartime(p);
    return parsed && !task_failed(&p->work);
}

static bool run_pass_vartime(parser *p, bool building)
{
    p->in.at = p->out.length = p->depth = 0;
    p->in.ignores_spaces = true;
    p->letters.count = 0;
    p->degree = 1;
    p->building = building;
    return parse_spec_vartime(p) &&
           (gf2n_reader_peek(&p->in) == '\0' || gf2n_reader_fail(&p->in, "'/' or the end"));
}

static bool begin_vartime(parser *p, backend cpu, uint64_t budget)
{
    *p = (parser){.out.work = &p->work, .building = true};
    gf2n_task_begin(&p->work, cpu, budget, "setting this up");
    p->prime = gf2n_task_add_scratch(&p->work) ? gf2n_prime_field_new_vartime(&p->work) : NULL;
    return p->prime != NULL;
}

static gf2n_field *end(parser *p, gf2n_error *error)
{
    if (!task_failed(&p->work))
        keep_spec(p);
    return gf2n_task_end_with(&p->work, p->field, error);
}

gf2n_field *gf2n_parse_with_vartime(const char *spec, const char *backend_name, uint64_t budget,
                                    gf2n_error *error)
{
    parser p;
    backend cpu;
    if (!gf2n_choose_backend(&cpu, backend_name, error))
        return NULL;
    if (begin_vartime(&p, cpu, budget) &&
        gf2n_reader_open(&p.in, &p.work, "spec", spec, GF2N_MAX_SPEC_LENGTH) &&
        run_pass_vartime(&p, false))
        run_pass_vartime(&p, true);
    return end(&p, error);
}

gf2n_field *gf2n_parse_vartime(const char *spec, gf2n_error *error)
{
    return gf2n_parse_with_vartime(spec, NULL, GF2N_DEFAULT_BUDGET, error);
}

/* A new field from an old one */

/* Builds `field` again from its moduli, which need no test, with the specs that it has. */
static bool copy_vartime(parser *p, const gf2n_field *field)
{
    task *work = &p->work;
    if ((field->below != NULL && !copy_vartime(p, field->below)) || !count_depth(p))
        return false;
    if (field->kind == FIELD_TABLE)
        p->field = gf2n_table_new_vartime(work, p->field);
    else if (field->kind == FIELD_NORMAL)
        p->field = gf2n_normal_new_vartime(work, p->field, normal_of(field)->generator);
    else
        p->field = gf2n_extension_make_vartime(work, field->below != NULL ? p->field : p->prime,
                                               modulus_of(field)->length, modulus_of(field)->tail);
    p->letters = field->letters;
    p->out.length = 0;
    gf2n_write_text(&p->out, field->spec != NULL ? field->spec : "");
    return gf2n_field_precompute_vartime(work, p->field) != NULL && keep_spec(p);
}

static bool extend_vartime(parser *p, const gf2n_field *base, const gf2n_poly *f)
{
    const size_t count = (size_t)(gf2n_poly_degree_vartime(base, f) + 1);
    p->degree = base->degree;
    if (base->degree > 1 && !copy_vartime(p, base))
        return false;
    begin_modulus(p, max_size(count, 1) - 1);
    return gf2n_check_extension_degree(&p->work, p->next.length, p->degree) &&
           (count <= 1 || take_tail_vartime(p, f->coefficients, count)) &&
           add_extension_vartime(p, (modulus_source){.origin = GIVEN});
}

gf2n_field *gf2n_extend_vartime(const gf2n_field *base, const gf2n_poly *modulus_poly,
                                gf2n_error *error)
{
    parser p;
    poly_ring ring;
    if (!is_given(base, "the field", error))
        return NULL;
    gf2n_ring_init(&ring, &p.work, base, RING_PUBLIC);
    if (begin_vartime(&p, base->cpu, base->budget) && gf2n_ring_check(&ring, modulus_poly))
        extend_vartime(&p, base, modulus_poly);
    return end(&p, error);
}
