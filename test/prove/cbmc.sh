# shellcheck shell=bash disable=SC2154
# Running CBMC, for test/prove/run.

find_cbmc() {
    [[ -z ${prepared[cbmc]-} ]] || return 0
    ./run need gcc libc6-dev libssl-dev
    if [[ $(cbmc --version 2>/dev/null) != 6.* ]] || ! command -v cadical >/dev/null; then
        test/cross/unpack.sh debian-13 build-prefixes/cbmc cbmc minisat cadical
        PATH=$PWD/build-prefixes/cbmc/bin:$PATH
    fi
    prepared[cbmc]=yes
}

# harness FILE FUNCTION [OPTION...] chooses prove_FUNCTION in cbmc/FILE.c. The options are
#
#   -DNAME=VALUE   for the compiler
#   contract=F     F_contract takes the place of F
#   loops          the harness gives loops their contracts
#   --unwind...    for CBMC, which also proves that no loop runs longer
harness() {
    local option
    compiling=("test/prove/cbmc/$1.c" --function "prove_$2") replacing=() solving=() has_loops=''
    for option in "${@:3}"; do
        case $option in
        -D*) compiling+=("$option") ;;
        contract=*) replacing+=(--replace-calls "${option#*=}:${option#*=}_contract") ;;
        loops) has_loops=yes ;;
        *) solving+=("${option%%=*}" "${option#*=}") ;;
        esac
    done
}

# check_model ROOT runs the harness on the source under ROOT. CBMC's standard checks are on: bounds,
# pointers, signed overflow, shifts, division, and calls to functions that have no body.
check_model() (
    local model=$work/model.gb
    export TMPDIR=$work/tmp # a solver that is stopped leaves a large file
    rm -rf "$TMPDIR" && mkdir "$TMPDIR"
    ulimit -S -t "$CPU_SECONDS"
    goto-cc -DHQC_CBMC -DHQC_KEEP_LOOPS "-I$1/core" "-I$1/provider" "${compiling[@]}" -o "$model" &&
        { ((${#replacing[@]} == 0)) || goto-instrument "${replacing[@]}" "$model" "$model"; } &&
        { [[ -z $has_loops ]] || goto-instrument --apply-loop-contracts "$model" "$model"; } &&
        nice cbmc "$model" --drop-unused-functions --slice-formula --pointer-overflow-check \
            --external-sat-solver cadical "${solving[@]}" "${@:2}"
)

# by_cbmc CLAIM FILE OLD NEW proves the harness, which must then fail with NEW for OLD in FILE.
by_cbmc() {
    find_cbmc
    must_pass "a property is false, or took over $CPU_SECONDS s (HQC_PROVE_SECONDS)" check_model .
    grep -q '^VERIFICATION SUCCESSFUL' "$log" || fail "CBMC gave no verdict"
    plant "$work/planted" "${@:2}"
    must_find '^Violated property' check_model "$work/planted" --stop-on-fail
    proved "$1"
}
