#!/usr/bin/env bash
# Usage: test/cross/unpack.sh ARCHITECTURE FOLDER PACKAGE...
# Unpacks Debian's packages into FOLDER, unless it exists. They come through package lists of our
# own, so this needs no root and adds no architecture to the system.
set -euo pipefail

architecture=$1 folder=$(realpath -m "$2")
[[ ! -d $folder ]] || exit 0

mkdir -p "$folder.part/lists/partial"
trap 'rm -rf "$folder.part"' EXIT
cd "$folder.part"
apt=(apt-get -qq -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD"
    -o Dir::State::Status=/dev/null -o Acquire::Languages=none -o "APT::Sandbox::User=$(id -un)"
    -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture")
"${apt[@]}" update
"${apt[@]}" download "${@:3}"
for package in *.deb; do
    dpkg-deb --extract "$package" root
done
mv root "$folder"
