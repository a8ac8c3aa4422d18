# shellcheck shell=bash
# hqctool doctor, on sound configs and on each kind of broken one.

# diagnoses FAULT REMEDY SED-SCRIPT [LINE...] edits a sound config and adds lines to its end.
diagnoses() {
    write_config sick.cnf "${@:4}"
    sed -i "$3" sick.cnf
    refuses "$1" hqctool doctor -config sick.cnf
    assert_has out "$2"
}

# tls_section LINE gives the lines that make LINE a default of every TLS program.
tls_section() {
    printf '%s\n' '[openssl_init]' 'ssl_conf = ssl' '[ssl]' 'system_default = tls' '[tls]' "$1"
}

default_groups() {
    openssl_is_at_least 3.5 && echo DEFAULT || echo X25519:P-256:X448:P-521:P-384
}

test_sound_config() {
    prints '0 faults' hqctool doctor
    assert_has out "$OPENSSL_CONF" "$BUILD/hqc.so" "OpenSSL $(release_of openssl)" \
        'all 8 KEMs give their known answers' "each of these $(all_groups | wc -l)" \
        'no HQC group is on'
    HQC_BACKEND=portable prints 'portable, from HQC_BACKEND' hqctool doctor
}

test_sound_settings() {
    write_config set.cnf 'output_format = bare-octets' 'oid.HQC-128 = 1.2.3.4' \
        'codepoint = points' '[points]' 'HQC128 = 0xFE77' \
        "$(tls_section "2.Groups = HQC128:$(default_groups)")" 'MinProtocol = TLSv1.2' 'cipherstring = DEFAULT'
    sed -i 's/^hqc = /quantum = /; s/^activate/1.activate/' set.cnf
    prints '0 faults' hqctool doctor -config set.cnf
}

test_default_groups() {
    prints 'on in programs that choose no groups' hqctool doctor -config "$BUILD/tls.cnf"
    assert_equal "$(grep -A1 defaults out | tail -n 1 | xargs)" 'X25519HQC128 X25519HQC192'
    assert_has out 'preferred, and on' 'X25519HQC128 with this config'
    write_config late.cnf "$(tls_section "Groups = $(default_groups):HQC128")"
    prints 'in reserve, and on' hqctool doctor -config late.cnf
}

test_rejected_list_and_its_stale_error() {
    write_config both.cnf "$(tls_section 'Groups = X25519:P-256:X448:P-521:P-384:X25519HQC128')" \
        '2.Groups = DEFAULT/?X25519HQC128'
    if openssl_is_at_least 3.5; then
        prints 'config_diagnostics will stop all TLS' hqctool doctor -config both.cnf
    else
        refuses 'rejects the whole list' hqctool doctor -config both.cnf
    fi
    write_config stale.cnf "$(tls_section 'Groups = X25519:P256')"
    sed -i /^config_diagnostics/d stale.cnf
    refuses "lists 'P256'" hqctool doctor -config stale.cnf
    if OPENSSL_CONF=stale.cnf tls_view | grep -x 'queue stale'; then
        assert_has out 'starts with a stale error'
    else
        assert_lacks out 'stale error'
    fi
}

test_lost_default_group() {
    diagnoses "loses groups of OpenSSL's defaults" 'in [tls], correct Groups' '' \
        "$(tls_section 'Groups = X25519HQC128:X25519:P-256:P-384')"
    grep -A2 'loses groups' out >lost
    assert_has lost secp521r1 x448
    assert_lacks lost secp384r1
}

test_lost_ml_kem() {
    local classical=X25519:P-256:X448:P-521:P-384
    requires_openssl 3.5
    diagnoses 'loses ML-KEM: a stock server gets x25519, and not X25519MLKEM768' 'correct Groups' '' \
        "$(tls_section "Groups = X25519HQC128:$classical")"
    diagnoses 'loses ML-KEM: a stock client gets x25519' 'correct Groups' '' \
        "$(tls_section "Groups = *$classical/*X25519MLKEM768")"
}

# over_policy FAULT LINE... is for a config that includes a policy, loads the module, and goes on.
over_policy() {
    make_config including
    printf '%s\n' 'site_providers::hqc = hqc' "hqc::module = $BUILD/hqc.so" 'hqc::activate = 1' \
        "${@:2}" >>including.cnf
    exits "$([[ $1 == '0 faults' ]] && echo 0 || echo 1)" "$1" hqctool doctor -config including.cnf
}

test_lost_policy() {
    over_policy '0 faults' 'site_tls::Groups = X25519HQC128:P-384:P-521:X25519'
    over_policy "includes 'MinProtocol = TLSv1.3', in [site_tls], but that does not apply" \
        'site::ssl_conf = ssl' 'ssl::system_default = tls' 'tls::Groups = P-384:P-521:X25519'
    over_policy "includes 'default_properties = provider!=legacy'" \
        'default::openssl_conf = own' 'own::providers = site_providers' 'own::ssl_conf = site_ssl'
    over_policy "includes 'base = site_base'" \
        'site::providers = own' 'own::default = site_default' 'own::hqc = hqc'
    over_policy 'allows older protocols' 'site_tls::MinProtocol = TLSv1.2'
    over_policy 'loses groups of the policy that it includes' 'site_tls::Groups = HQC128:P-384'
    over_policy 'allows groups that the policy' 'site_tls::Groups = P-384:P-521:X25519:P-256'
    over_policy 'includes /nowhere/policy.cnf, which cannot be read' '.include /nowhere/policy.cnf'
}

# assert_advice_mends FAULT FILE runs the commands that doctor names, as a shell reads them.
assert_advice_mends() {
    refuses "$1" hqctool doctor -config "$2"
    sed -n 's/.*run: //p' out | uniq >advice.sh
    sh -e advice.sh
    prints '0 faults' hqctool doctor -config "$2"
    assert_has out 'ok    defaults'
}

test_policy_that_rose_above_the_block() {
    make_config including
    hqctool enable -config including.cnf
    sed -i 's/^Groups = .*/Groups = P-384:P-521/' included.cnf
    assert_advice_mends 'where the file asks for 192' including.cnf
}

test_edit_that_turned_hqc_off() {
    debian_config >"it's mine.cnf"
    hqctool enable -config "it's mine.cnf"
    tls_section 'Groups = P-384:X25519' >>"it's mine.cnf"
    assert_advice_mends "HQC is off, since the file's own 'Groups' in [tls] wins" "it's mine.cnf"
}

test_block_of_the_old_kind() {
    cp "$SOURCE/test/data/blocks/0.2.0-debian.cnf" old.cnf
    assert_advice_mends 'is of the old kind' old.cnf
}

test_edited_block_that_turned_hqc_off() {
    make_config debian
    hqctool enable -config debian.cnf
    sed -i '/::Groups = \$/d; /ssl_conf\|system_default/d' debian.cnf
    assert_advice_mends 'HQC is off' debian.cnf
}

test_handshakes_use_only_what_the_config_gives() {
    diagnoses 'allow TLS 1.3' X25519HQC128 '' "$(tls_section 'MaxProtocol = TLSv1.2')"
    diagnoses 'not activate the default provider' 'no program can start TLS' '/^default =/d'
    assert_lacks out 'handshake works'
    write_config strong.cnf "$(tls_section 'CipherString = DEFAULT:@SECLEVEL=4')" \
        'SignatureAlgorithms = ECDSA+SHA384'
    prints 'security level 4 rules out' hqctool doctor -config strong.cnf
}

test_no_advice_to_change_a_name_to_itself() {
    diagnoses "lists 'X25519HQC128'" 'the name is right' '' \
        "$(tls_section 'Groups = X25519HQC128:X25519')" '[openssl_init]' \
        'alg_section = algorithms' '[algorithms]' 'default_properties = provider=default'
    assert_lacks out 'Ours are'
    assert_lacks out 'handshake works'
}

test_json() {
    requires_programs python3
    hqctool doctor -json -config "$BUILD/tls.cnf" >sound.json
    write_config sick.cnf 'module = "/no \"where\"/hqc.so"'
    exits 1 '"faults": 1' hqctool doctor -json -config sick.cnf
    python3 - <<'END'
import json

sound, sick = json.load(open("sound.json")), json.load(open("out"))
assert sound["faults"] == 0
assert [f["names"] for f in sound["findings"] if f["topic"] == "defaults"] == [
    ["X25519HQC128", "X25519HQC192"]]
(fault,) = [f for f in sick["findings"] if f["verdict"] == "fault"]
assert '/no "where"/hqc.so' in fault["text"] and "set module =" in fault["remedies"][0]
END
}

test_unreadable_config() {
    OPENSSL_CONF=missing.cnf refuses "cannot read 'missing.cnf'" hqctool doctor
    assert_has out 'which applications do not load' 'known answers'
    diagnoses 'does not parse' 'correct line 2' '2s/.*/two words/'
}

test_broken_links() {
    diagnoses "no 'openssl_conf'" '  opensl_conf' 's/^openssl_conf/opensl_conf/'
    diagnoses "has no 'providers'" "is meant to be 'providers'" 's/^providers/provider/'
    diagnoses "has no 'hqc'" 'hqctool enable -config sick.cnf' '/^hqc =/d'
    diagnoses '[hqc_provider], which does not exist' 'add the section' 's/^\[hqc_provider/[hqc/'
    diagnoses 'activate the module' 'set activate = 1' '/^module/,/^activate/{/^activate/d}'
    diagnoses 'activate the module' 'set activate = 1' '' 'activate = 0'
    diagnoses 'not activate the default provider' 'add default =' '/^default =/d'
}

test_bad_module() {
    diagnoses 'cannot read /nowhere/hqc.so' "module = $BUILD/hqc.so" '' 'module = /nowhere/hqc.so'
    diagnoses 'does not load' "module = $BUILD/hqc.so" '' "module = $PWD/sick.cnf"
    HQC_BACKEND=abacus diagnoses abacus 'unset HQC_BACKEND' ''
}

test_bad_settings() {
    diagnoses "sets 'outputformat'" ' output_format ' '' 'outputformat = seed-only'
    diagnoses "sets 'oid.hqc128'" ' oid.HQC-128 ' '' 'oid.hqc128 = 1.2.3'
    diagnoses "sets 'modul'" 'valid keys are' 's/^module/modul/'
    diagnoses "sets 'colour'" 'remove it' '' 'colour = blue'
    diagnoses sideways 'correct the value' '' 'output_format = sideways'
    diagnoses 'default properties hide' 'remove default_properties' '' '[openssl_init]' \
        'alg_section = algorithms' '[algorithms]' 'default_properties = fips=yes'
}

test_bad_groups() {
    diagnoses "lists 'X25519HCQ128'" 'Ours are:' '' \
        "$(tls_section 'Groups = X25519HCQ128:X25519')"
    diagnoses "lists 'P256'" 'Ours are:' '' "$(tls_section 'Curves = HQC128:X25519:P256:X448')"
    diagnoses "sets 'Group'" "'Groups' sets" '' "$(tls_section 'Group = HQC128')"
    write_config sick.cnf "$(tls_section 'Groups = HQC128')" 'Colour = blue'
    refuses "sets 'Colour'" hqctool doctor -config sick.cnf
    assert_lacks out 'rejects the whole list'
}

# Only OpenSSL knows the syntax of its lists.
test_list_in_the_syntax_of_3_5() {
    write_config new.cnf "$(tls_section 'Groups = *X25519HQC128/?unknown:DEFAULT:-ffdhe3072')"
    if openssl_is_at_least 3.5; then
        prints '0 faults' hqctool doctor -config new.cnf
    else
        refuses 'rejects the whole list' hqctool doctor -config new.cnf
    fi
}

test_random_section_draws_a_warning() {
    local key
    prints '0 faults' hqctool doctor
    assert_lacks out 'random generators'
    for key in random random.2; do
        write_config random.cnf '[openssl_init]' "$key = dice" '[dice]' 'cipher = AES-256-CTR'
        prints "note  random     [dice] sets OpenSSL's random generators, and does not reach" \
            hqctool doctor -config random.cnf
    done
}
