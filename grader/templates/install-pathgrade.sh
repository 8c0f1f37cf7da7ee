#!/bin/sh
# Installs the version of pathgrade that this course uses, on Debian or Ubuntu.
set -eu

version='@VERSION@'
source=@SOURCE@ # a git URL, the URL of a .deb, or a .deb in this folder
ref=@REF@

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

is_installed() {
    [ "$(pathgrade --version 2>/dev/null)" = "pathgrade $version" ]
}

if is_installed; then
    exit 0
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

case $source in
'')
    echo "Your instructor has not said where pathgrade comes from. Set \"source\" in $0." >&2
    exit 1
    ;;
*://*.deb)
    install_packages ca-certificates curl
    curl --fail --silent --show-error --location --output "$work/pathgrade.deb" -- "$source"
    install_packages make "$work/pathgrade.deb"
    ;;
*.deb)
    install_packages make "$(cd "$(dirname "$0")" && pwd)/$source"
    ;;
*)
    install_packages ca-certificates git make
    git clone --quiet -- "$source" "$work/pathgrade"
    git -C "$work/pathgrade" checkout --quiet "${ref:-HEAD}" --
    make -s -C "$work/pathgrade" setup
    make -s -C "$work/pathgrade" -j"$(nproc)"
    as_root make -s -C "$work/pathgrade" install-student PREFIX="${PREFIX:-/usr/local}"
    ;;
esac

if ! is_installed; then
    echo "This course needs pathgrade $version, and that is not what is now on the PATH." >&2
    exit 1
fi
