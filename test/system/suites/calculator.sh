# shellcheck shell=bash
# hqctool field: its operations, its notes and its messages.

# gives EXPECTED ARGUMENT...: the result, with its lines joined by spaces, and nothing on stderr.
gives() {
    hqctool field "${@:2}" >out 2>err || fail "'${*:2}' failed: $(cat err)"
    assert_equal "$(paste -sd ' ' out)" "$1"
    assert_equal "$(cat err)" ''
}

# notes EXPECTED NOTE ARGUMENT...: the same, with one line on stderr.
notes() {
    hqctool field "${@:3}" >out 2>err
    assert_equal "$(cat out)" "$1"
    assert_equal "$(wc -l <err)" 1
    assert_has err 'hqctool: note: ' "$2"
}

test_reads_back_what_it_prints() {
    local order spec inverse
    for order in be le; do
        spec=$(hqctool field 'normal(sparse(7)/random(11,3))' spec)
        inverse=$(hqctool field -order $order "$spec" inv 0x0F:00)
        assert_equal "$(hqctool field -order $order "$spec" mul "$inverse" f00)" \
            "$(hqctool field -order $order 'normal(sparse(7)/random(11,3))' one)"
    done
    assert_equal "$(hqctool field aes add 57 83) $(hqctool field aes div c1 83)" 'd4 57'
    assert_equal "$(hqctool field aes sqr 10) $(hqctool field aes sqrt 1b)" '1b 10'
    assert_equal "$(hqctool field aes trace 20) $(hqctool field aes trace 6)" '01 00'
    assert_equal "$(hqctool field aes pow 53 f:f:f) $(hqctool field aes pow 0 0)" \
        "$(hqctool field aes pow 53 2d) 01"
    assert_equal "$(hqctool field binius64 degree)" 64
}

test_names_each_fault() {
    refuses 'B: at position 2: expected a hex digit' hqctool field aes mul 57 8g
    refuses 'A: bit 8 is set' hqctool field aes sqr 100
    refuses 'the exponent: at position 1' hqctool field aes pow 2 %n
    refuses 'division by zero' hqctool field aes div 1 0
    refuses 'has no root' hqctool field aes solve 20
    refuses 'the target: at position 1' hqctool field aes map 2 nothing
    refuses '8 does not divide 163' hqctool field aes map 2 nist163
    refuses '8 divides, not 163' hqctool field -order gcm nist163 one
    HQC_BACKEND=sparc refuses '"sparc" does not exist' hqctool field aes one
    exits 2 'needs a spec and an operation' hqctool field aes
    exits 2 "no operation 'times'" hqctool field aes times 1 2
    exits 2 'mul takes A and B' hqctool field aes mul 1
    exits 2 'not be, le or gcm' hqctool field -order middle aes one
    exits 2 'for map and unmap alone' hqctool field -twist 1 aes one
    exits 2 'not a number from 1 to 8192' hqctool field compare 8193
}

test_a_hopeless_search_ends() {
    refuses 'its budget of 131072 candidates' hqctool field 'sparse(32)/smallest(4)' spec
}

test_compare_covers_each_representation() {
    prints 'Fastest product:' hqctool field -seconds 0.001 compare 1024
    assert_has out 'random(1024,1)' 'normal(sparse(1024))' 'sparse(64)/sparse(16)' \
        'sparse(128)/random(8,1)' 'table(sparse(8))/random(128,1)' 'table(sparse(16))/sparse(64)'
    assert_equal "$(grep -cE '( +[0-9]+\.[0-9]+){4}' out)" 15
    prints 'sparse(7)/sparse(3)' hqctool field -seconds 0.001 compare 21
    prints 'table(sparse(1))' hqctool field -seconds 0.001 compare 1
}

test_compare_takes_the_users_specs() {
    prints 'GF(2^8) on the' hqctool field -seconds 0.001 compare aes 'x⁸+x⁴+x³+x²+1'
    assert_equal "$(awk '/\.[0-9]$/ { print $1 }' out | paste -sd ' ')" 'aes x^8+x^4+x^3+x^2+1'
    prints 'random(8,1)' hqctool field -seconds 0.001 compare 8 283 'sparse(8)'
    assert_equal "$(grep -c '^283 ' out) $(grep -c '^sparse(8) ' out)" '1 1'
    prints 'several degrees' hqctool field -seconds 0.001 compare aes 'random(64,1)/x^1+{123456789abcdef}'
    refuses 'aes has degree 8, not 16' hqctool field compare 16 aes
    refuses "aez: at position 1: 'aez' is not a known name" hqctool field compare aes aez
    exits 2 'at most 32 specs' hqctool field compare 0x{1..33}
}

test_the_multiplicative_group() {
    gives 51 aes order 02
    gives 03 aes generator
    gives 48 aes log 53
    gives 48 aes log 53 03
    gives 2 aes log 04 02
    gives 340282366920938463463374607431768211455 binius128 order 2e895399af449ace499596f6e5fccafa
    refuses 'zero' hqctool field aes order 0
    refuses 'hqctool: ' hqctool field aes log 03 02
    refuses 'the base: at position 1' hqctool field aes log 03 z
    refuses 128 hqctool field nist163 generator
}

test_polynomials() {
    gives x^8+x^4+x^3+x^2+1 aes minpoly 03
    gives x^2+x+1 x^4+x+1 minpoly 06
    gives 'x x+1' aes eval - <<<$'minpoly(0)\nminpoly(1)'
    gives '01 02' 'conway(8)' roots 'x^2+{3}x+{2}'
    gives '00 02' aes roots '{3}x^3+{c}x'
    gives '' x+1 roots x^2+x+1
    gives 'x+1 x^3+x+1 x^3+x^2+1' x+1 factor x^7+1
    gives 'x^4+x^3+1 x^4+x^3+x^2+x+1' x+1 factor x^8+x^4+x^2+x+1
    gives 'x x+{2} x+{2}' aes factor '{3}x^3+{c}x'
    refuses 'the polynomial: at position 5: expected a term' hqctool field aes roots x^2+
    refuses 'zero' hqctool field aes factor 0
}

test_reduce() {
    gives c1 aes reduce 2b79
    gives 1b aes reduce 0x100
    gives 00000000000000000000000000000087 ghash reduce 0x1"$(printf '%032d' 0)"
    gives 1b -order le aes reduce 0001
    refuses 'normal basis' hqctool field 'normal(aes)' reduce 2b79
}

test_table_of_powers() {
    gives 'exponent,element,polynomial 0,01,1 1,02,x 2,03,x+1' x^2+x+1 table
    gives 'exponent,element,polynomial 0,01,1' x+1 table
    hqctool field aes table >table.csv
    assert_equal "$(sed -n 50p table.csv) $(wc -l <table.csv)" '48,53,x^6+x^4+x+1 256'
    local spec
    for spec in binius8 'normal(x^5+x^2+1)' 'table(sparse(9))'; do
        hqctool field "$spec" table | tail -n +2 >table.csv
        cut -d, -f2 table.csv >elements
        cut -d, -f3 table.csv | hqctool field "$spec" eval - | cmp - elements
        sed 's/,.*//; s/^/generator^/' table.csv | hqctool field "$spec" eval - | cmp - elements
    done
    refuses 'at most 16 bits, not 17' hqctool field 'sparse(17)' table
}

test_operands_may_be_negative_or_pasted() {
    gives 8d aes pow 2 -1
    gives 53 aes pow ca -0x1
    gives 01 aes pow 0 -0
    gives 01 aes pow 2 -ffff
    gives c1 aes mul '{57}' $'\xef\xbb\xbf83\xc2\xa0\r'
    gives 03 aes eval -x+1
    gives 0200 'sparse(16)' eval -x -order le
    refuses 'division by zero' hqctool field aes pow 0 -1
    refuses "A: at position 1: expected a hex digit, found '-'" hqctool field aes inv -1
    exits 2 'field has no option -ordr' hqctool field aes inv 53 -ordr le
}

test_doubtful_operands_keep_their_results_and_get_a_note() {
    notes 53 '254 was read as hex, which is 596: write 0xfe for decimal, or 0x254' aes pow 53 254
    notes 1b "A, '0010', was read as hex: write 0x02 for binary" aes sqr 0010
    notes 0110 "and B, '011', was read as hex: write 0x03" 'sparse(16)' add 101 011
    notes 0b11 'write 0x03 for binary' 'sparse(16)' add 0b11 0
    notes 0002 'as the last of 2 bytes in le order: write 0200' -order le 'sparse(16)' add 02 0
    notes 0080 'in gcm order: write 8000' -order gcm 'sparse(16)' add 0x80 0
    notes 03f2 "'1010' was read as decimal" 'sparse(16)' eval 1010
    notes 03 "'a' was read as x; for hex, write 0xa" aes eval a+1
    notes 81 'for the exclusive or, write +' aes eval '0x57 ^ 0x83'

    gives 53 aes pow 53 0x254
    gives ca aes pow 53 fe
    gives 1b aes pow 2 08
    gives 01 aes add 10 11
    gives 0100 'sparse(16)' add 0x101 0001
    gives 0000000000000100 'sparse(64)' add 0000000000000100 0
    gives 0200 -order le 'sparse(16)' add 0200 0
}

test_messages_speak_of_what_was_typed() {
    refuses "'binius256' is not a known name; the Binius towers" hqctool field binius256 one
    refuses "'01010011' was read as hex: write 0x53 for binary" hqctool field aes inv 01010011
    refuses "'200' was read as hex: write 0xc8 for decimal" hqctool field aes inv 200
    refuses 'eval takes expressions' hqctool field aes inv x^6+1
    refuses "found '±' (U+00B1)" hqctool field aes inv 5±
    exits 2 'the spec comes first' hqctool field mul 57 83
    exits 2 'needs quotes if it has spaces' hqctool field x^2 + x + 1 one
    exits 2 "an expression follows 'eval'" hqctool field aes '57*83'
    exits 2 "in quotes, or -, so '+' is one argument too many" hqctool field aes eval 1 + 1
    exits 2 "the degree '-8' is not a number" hqctool field compare -8
}

test_eval_reads_lines_as_people_save_them() {
    local lines expected='c1 48 01 8d'
    for lines in '0x57*0x83\nlog(83)\nroots(x+1)\nx^-1\n' '0x57*0x83\rlog(83)\rroots(x+1)\rx^-1' \
        '\xef\xbb\xbf# FIPS 197\r\n{57} • {83}\r\n\r\n log(83)\t\r\nroots(x+1) # one\r\nx⁻¹\r\n \r\n'; do
        printf '%b' "$lines" | gives "$expected" aes eval -
    done
    gives '' aes eval - </dev/null
    hqctool field 'conway(8)' eval - <<<$'roots(x^2+3x+2)\nroots(1)\nfactor(x^2+1)' >out
    printf '01 02\n\nx+1 x+1\n' | cmp - out
}

test_eval_stops_at_a_bad_line() {
    refuses 'line 3: at position 2: division by zero' hqctool field aes eval - <<<$'2\n\n1/0\n3'
    assert_equal "$(head -n 1 out) $(wc -l <out)" '02 2'
    printf '\xff\xfe1\0\r\0\n\0' | refuses 'if the input is UTF-16' hqctool field aes eval -
    printf '%131073s' 1 >long
    refuses 'line 1: the expression is longer than the limit' hqctool field aes eval - <long
    refuses 'cannot read standard input' hqctool field aes eval - <.
}

test_eval_answers_each_line_at_once() {
    local answer
    coproc hqctool field aes eval -
    echo 'inv(0x53)' >&"${COPROC[1]}"
    read -r -t 60 answer <&"${COPROC[0]}"
    assert_equal "$answer" ca
}

test_curves_have_openssls_moduli() {
    local curve modulus
    openssl ecparam -list_curves >curves
    grep -q sect curves || skip 'this OpenSSL has no binary curves'
    for curve in sect{113r1,113r2,131r1,131r2,163k1,163r1,163r2,193r1,193r2,239k1} \
        sect{233,283,409,571}{k1,r1}; do
        openssl ecparam -name "$curve" -param_enc explicit -text -noout >parameters
        modulus=$(sed -n '/^Polynomial:/,/^A:/{/^ /p}' parameters | tr -d ' :\n')
        gives "$(hqctool field "0x$modulus" spec)" "$curve" spec
    done
}

test_a_letter_before_a_bracket_may_be_a_call() {
    refuses "'K' before this bracket may be a call" hqctool field aes eval 'K(2)^3'
    refuses 'may be a call' hqctool field aes eval 'S(0x53)'
    refuses 'may be a call' hqctool field 'conway(8)' eval 'Z(2^8)'
    gives 06 aes eval 'x(x+1)'
    refuses "'x_1' names no extension of this tower" hqctool field binius16 eval 'x_1^2'
    gives 04 aes eval 'x_1^2'
}

test_polynomials_have_the_whole_grammar() {
    gives 'x+1 x+{2}' aes factor '(x+1)(x+2)'
    gives "$(hqctool field aes eval 'sqrt(3^5)')" aes roots 'x^2+{3}^5'
    gives 05 x^4+x+1 roots '(a^2+1)*x^2+(a^3+a)'
    gives x^2+1 aes gcd '(x+1)^3' 'x^4+x^2'
    gives 'yes no' x+1 eval - <<<$'irreducible(x^8+x^4+x^3+x+1)\nirreducible((x^7+1)/(x+1))'
}

test_extensions_have_their_own_letters() {
    local tower='x^12+x^3+1/y^64+y^3+y+x'
    gives 'x^12+x^3+1/x^64+x^3+x+{2}' "$tower" spec
    gives "$(hqctool field "$tower" add 0 2)" "$tower" eval 'y^64+y^3+y'
    gives "$(hqctool field "$tower" add 0 2000)" "$tower" eval 'x*y'
    gives x^8+x^4+x^3+x^2+1 'z8^8+z8^4+z8^3+z8^2+1' spec
    gives 1d 'z8^8+z8^4+z8^3+z8^2+1' eval 'z8^8'
    gives 1d 'alpha^8+alpha^4+alpha^3+alpha^2+1' eval 'alpha^8'
}

test_specs_from_other_programs_get_a_true_message() {
    refuses 'the modulus alone, so write x^8+x^4+x^3+x+1' \
        hqctool field 'GF(2**8, irreducible_poly="x^8+x^4+x^3+x+1")' spec
    notes x^7+x^6+x^4+x+1 'write 0o211 for octal' 211 spec
    notes x^7+x+1 'sparse(131) for that degree' 131 spec
    gives x^8+x^4+x^3+x+1 283 spec
}

test_every_operation_is_a_function_too() {
    local tower='aes/x^2+x+{20}'
    gives 20 "$tower" norm 0x0100 aes
    gives 01 "$tower" trace 0x0100 aes
    gives 0101 "$tower" frobenius 0x0100 1 aes
    gives 'x^2+x+{20}' "$tower" minpoly 0x0100 aes
    gives '20 01 0101 x^2+x+{20}' "$tower" eval - \
        <<<$'norm(x, aes)\ntrace(x, aes)\nfrobenius(x, 8)\nminpoly(x, aes)'
    gives '30 03 x^8+x^4+x^3+x+1' aes eval - <<<$'map(2, binius8)\nunmap(0x30, binius16) + 1\nspec'
}

test_work_past_a_limit_is_refused() {
    refuses 'more than the budget' hqctool field 'sparse(115)' eval \
        "log(0x1234567)$(printf '+log(0x123456%x)' {1..29})"
    refuses 'memory' hqctool field 'sparse(8192)' factor 'x^131072+x+{3}'
    refuses '-budget raises it' hqctool field 'sparse(61)' log 123456789abcdef
    refuses '-budget raises it' hqctool field -budget 1e4 'sparse(1024)' one
    exits 2 "the budget 'many' is not a number" hqctool field -budget many aes one
}
