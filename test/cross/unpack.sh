#!/usr/bin/env bash
# Usage: test/cross/unpack.sh ARCHITECTURE|debian-13|debian-13-source FOLDER PACKAGE...
# Unpacks Debian's packages into FOLDER, unless it exists. They come through package lists of our
# own, so this needs no root, installs nothing and adds no architecture to the system.
#
# debian-13 is for programs that are too old in Debian 12. They come with their libraries, from the
# mirror that apt already uses, and FOLDER/bin has a script that starts each through its own loader.
# debian-13-source gives each package's source, as FOLDER/PACKAGE.
set -euo pipefail

source=$1 folder=$(realpath -m "$2") packages=("${@:3}")
[[ ! -d $folder ]] || exit 0

mirror_of() {
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --format '$(REPO_URI)' "Label: $1" | sed -n 1p || true
}

# use_debian_13 deb|deb-src
use_debian_13() {
    local mirror security keyring=/usr/share/keyrings/debian-archive-keyring.gpg
    mirror=$(mirror_of Debian) security=$(mirror_of Debian-Security)
    if [[ -z $mirror ]]; then
        echo "unpack: apt knows no Debian mirror to get ${packages[*]} from; run apt-get update" >&2
        exit 2
    fi
    echo "unpack: fetching Debian 13's ${packages[*]} into $folder" >&2
    echo "$1 [signed-by=$keyring] $mirror trixie main" >sources.list
    [[ $1 == deb || -z $security ]] ||
        echo "$1 [signed-by=$keyring] $security trixie-security main" >>sources.list
    apt+=(-o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null)
}

# with_libraries PACKAGE... adds the libraries and kernels that they depend on, at any depth.
with_libraries() {
    local all
    mapfile -t all < <({
        printf '%s\n' "$@"
        apt-cache "${apt[@]}" depends --important "$@" |
            awk '$1 ~ /Depends/ && $2 ~ /^(z?lib|linux-image-)/ { print $2 }'
    } | sort -u)
    if ((${#all[@]} > $#)); then
        with_libraries "${all[@]}"
    else
        printf '%s\n' "$@"
    fi
}

write_launchers() {
    local package program
    mkdir -p root/bin
    for package in "${packages[@]}"; do
        for program in $(dpkg-deb --fsys-tarfile "$package"_*.deb | tar -t | sed -n 's|^./usr/bin/||p'); do
            cat >"root/bin/$program" <<'END'
#!/bin/sh
usr=${0%/*}/../usr
for loader in "$usr"/lib/*/ld-linux*.so.*; do
    exec "$loader" --library-path "${loader%/*}:$usr/lib" "$usr/bin/${0##*/}" "$@"
done
END
            chmod +x "root/bin/$program"
        done
    done
}

rm -rf "$folder.part"
mkdir -p "$folder.part/lists/partial"
trap 'rm -rf "$folder.part"' EXIT
cd "$folder.part"
apt=(-o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o Dir::Cache::pkgcache=packages.bin
    -o Dir::State::Status=/dev/null -o Acquire::Languages=none -o "APT::Sandbox::User=$(id -un)")
if [[ $source == debian-13-source ]]; then
    use_debian_13 deb-src
    apt-get -qq "${apt[@]}" update --error-on=any
    apt-get -qq "${apt[@]}" source --download-only "${packages[@]}"
    mkdir root
    for package in "${packages[@]}"; do
        dpkg-source --no-copy --no-check --extract "$package"_*.dsc "root/$package" >/dev/null
    done
    mv root "$folder"
    exit
elif [[ $source == debian-13 ]]; then
    use_debian_13 deb
    apt-get -qq "${apt[@]}" update --error-on=any
    with_libraries "${packages[@]}" | xargs apt-get -qq "${apt[@]}" download
    write_launchers
else
    apt+=(-o "APT::Architecture=$source" -o "APT::Architectures=$source")
    apt-get -qq "${apt[@]}" update
    apt-get -qq "${apt[@]}" download "${packages[@]}"
fi
printf '%s\n' ./*.deb | xargs -I {} dpkg-deb --extract {} root
mv root "$folder"
