#!/bin/sh
# Installs the version of pathgrade that this course uses, on Debian or Ubuntu.
set -eu

version='@VERSION@'
source=@SOURCE@ # a git URL; or a portable archive or a .deb, at a URL or in this folder
ref=@REF@

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

build_and_install() {
    make --no-print-directory -C "$work/pathgrade" setup
    make --no-print-directory -C "$work/pathgrade" -j"$(nproc)"
    as_root make -s -C "$work/pathgrade" install-student PREFIX="${PREFIX:-/usr/local}"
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
*://*.deb | *://*.tar.gz)
    install_packages ca-certificates curl
    file=$work/${source##*/}
    curl --fail --silent --show-error --location --output "$file" -- "$source"
    ;;
*.deb | *.tar.gz)
    file=$(cd "$(dirname "$0")" && pwd)/$source
    ;;
esac

case $source in
*.deb)
    install_packages make "$file"
    ;;
*.tar.gz)
    command -v make >/dev/null || install_packages make
    mkdir "$work/pathgrade"
    tar -xzf "$file" -C "$work/pathgrade" --strip-components=1
    build_and_install
    ;;
*)
    install_packages ca-certificates git make
    git clone --quiet -- "$source" "$work/pathgrade"
    git -C "$work/pathgrade" checkout --quiet "${ref:-HEAD}" --
    build_and_install
    ;;
esac

if ! is_installed; then
    echo "This course needs pathgrade $version, and that is not what is now on the PATH." >&2
    exit 1
fi
