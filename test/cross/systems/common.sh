# shellcheck shell=bash
# What the builds for other systems share. Each script sets `target` and the toolchain's `options`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../.."
prefixes=$PWD/build-prefixes target='' options=()

fail() {
    echo "cross: $target: $*" >&2
    exit 1
}

# quietly COMMAND... shows the command's output only if it fails.
quietly() {
    local log=$prefixes/$target.log
    mkdir -p "$prefixes"
    "$@" &>"$log" || { tail -n 100 "$log" >&2 && fail "failed: $*"; }
}

# conda FOLDER PACKAGE [OPTION...] puts conda-forge's package in build-prefixes/FOLDER.
conda() {
    [[ ! -d $prefixes/$1/conda-meta ]] || return 0
    command -v micromamba >/dev/null || fail "$2 needs micromamba (see mamba.readthedocs.io)"
    CONDA_OVERRIDE_OSX=13 quietly micromamba create --yes --prefix "$prefixes/$1" \
        --channel conda-forge "${@:2}"
}

# Builds it from Debian's source, and adds it to `options`.
build_cmocka() {
    local prefix=$prefixes/cmocka-$target
    if [[ ! -d $prefix ]]; then
        test/cross/unpack.sh debian-13-source "$prefixes/cmocka-source" cmocka
        quietly cmake -S "$prefixes/cmocka-source/cmocka" -B "$prefix.build" "${options[@]}" \
            -DBUILD_SHARED_LIBS=OFF -DWITH_EXAMPLES=OFF -DPICKY_DEVELOPER=OFF \
            "-DCMAKE_INSTALL_PREFIX=$prefix" -DCMAKE_INSTALL_LIBDIR=lib
        quietly cmake --build "$prefix.build" --target install
    fi
    options+=("-DCMOCKA_INCLUDE_DIR=$prefix/include" "-DCMOCKA_LIBRARY=$prefix/lib/libcmocka.a")
}

# use_openssl PREFIX SUFFIX names the headers and the libraries, so that the host's are not found.
use_openssl() {
    options+=("-DOPENSSL_INCLUDE_DIR=$1/include" "-DOPENSSL_CRYPTO_LIBRARY=$1/lib/libcrypto$2"
        "-DOPENSSL_SSL_LIBRARY=$1/lib/libssl$2" -DPKG_CONFIG_EXECUTABLE=/bin/false)
}

# build PRESET [TARGET...] sets `folder`. A warning is an error.
build() {
    folder=build-$target
    # Where nothing is run, the short form saves the time of unrolling: clang warns alike without.
    [[ ! ${HQC_CROSS_QUICK-} || $target == windows || $target == musl ]] ||
        folder+=-quick options+=('-DCMAKE_C_FLAGS_RELEASE=-O1 -DNDEBUG -DHQC_KEEP_LOOPS')
    HQC_WERROR=ON quietly cmake --preset "$1" -B "$folder" "${options[@]}"
    shift
    quietly cmake --build "$folder" --parallel "$(nproc)" --target "${@:-all}"
}

# exports_one_symbol NAME COMMAND...: the command prints the module's exported names.
exports_one_symbol() {
    local names
    names=$("${@:2}" | xargs)
    [[ $names == "$1" ]] || fail "the module exports: $names"
}

passed() {
    printf 'ok      %-14s %4d s  %s\n' "$target" "$SECONDS" "$*"
}
