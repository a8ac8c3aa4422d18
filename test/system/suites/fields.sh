# shellcheck shell=bash
# The examples in the fields' docs, and the installed libgf2n.

# blocks LANGUAGE prints the contents of the pages' code blocks in that language.
blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$SOURCE"/docs/{fields,field-reference}.md
}

cached() {
    sed -n "s/^$1:[A-Z]*=//p" "$BUILD/CMakeCache.txt"
}

# Installs the library under ./prefix, and writes the page's program and what it should print.
install_library() {
    cmake --install "$BUILD" --component gf2n --prefix "$PWD/prefix" >/dev/null
    libdir=$PWD/prefix/$(cached CMAKE_INSTALL_LIBDIR)
    blocks c >example.c
    blocks output >expected
    [[ -s expected ]]
}

test_commands_in_the_docs_print_what_it_shows() {
    local line
    blocks console >expected
    while IFS= read -r line; do
        [[ $line == '$ '* ]] || continue
        echo "$line"
        bash -c "${line#'$ '}" </dev/null 2>&1 | sed '/^$/d' || true
    done <expected >transcript
    diff expected transcript
    assert_has transcript 'hqctool field' 'openssl kdf'
}

test_program_in_the_docs_builds_with_pkg_config() {
    local flags
    requires_programs pkg-config
    install_library
    read -ra flags <<<"$(cached CMAKE_C_FLAGS) $(PKG_CONFIG_PATH=$libdir/pkgconfig \
        pkg-config --cflags --libs gf2n)"
    "$(cached CMAKE_C_COMPILER)" -std=c99 -Wall -Wextra -Werror example.c "${flags[@]}" -o example
    LD_LIBRARY_PATH=$libdir ./example | diff expected -
}

test_program_in_the_docs_builds_with_cmake() {
    install_library
    blocks cmake >CMakeLists.txt
    cmake -B out -DCMAKE_PREFIX_PATH="$PWD/prefix" -DCMAKE_C_FLAGS="$(cached CMAKE_C_FLAGS)" \
        -DCMAKE_C_COMPILER="$(cached CMAKE_C_COMPILER)" >/dev/null
    cmake --build out >/dev/null
    out/example | diff expected -
}

test_library_exports_just_what_its_headers_declare() {
    install_library
    prints 'soname: [libgf2n.so.0]' readelf --dynamic "$libdir/libgf2n.so"
    assert_lacks out libcrypto
    grep -ohP '^\w.*\b\Kgf2n_\w+(?=\()' prefix/include/gf2n*.h | sort >declared
    nm --dynamic --defined-only "$libdir/libgf2n.so" | awk '{ print $3 }' | sort >exported
    assert_has declared gf2n_mul
    diff declared exported
}

test_the_installed_pages_have_all_that_they_link_to() {
    local link
    install_library
    cd prefix/share/doc/libgf2n-dev || return
    grep -ohP '\]\(\K[^#)]+' ./*.md | sort -u >links
    assert_has links field-reference.md examples/erasure.c
    while read -r link; do
        [[ -f $link ]] || fail "$link is not installed"
    done <links
}
