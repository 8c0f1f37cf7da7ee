#!/bin/sh
# Installs whichever packages are missing: those that building and "make test" need, or those for
# "checks" (linters, sanitizers, fuzzers and gVisor), "browser", "cluster" or "portable".
set -eu

packages="gcc g++ libc6-dev binutils pkg-config valgrind git patch perl procps unzip curl tzdata dpkg-dev python3 libglib2.0-dev libyaml-dev
libjansson-dev libxml2-dev libseccomp-dev libelf-dev libarchive-dev libcsv-dev libcmocka-dev
libmicrohttpd-dev libdw-dev libcurl4-openssl-dev"
case ${1-} in
checks) packages="$packages clang clang-format clang-tidy libclang-rt-dev shellcheck pyflakes3 jq runsc" ;;
portable)
    case $(uname -m) in
    aarch64) packages="gcc-x86-64-linux-gnu libc6-dev-amd64-cross" ;;
    *) packages="gcc-aarch64-linux-gnu libc6-dev-arm64-cross" ;;
    esac
    ;;
browser) packages="chromium firefox-esr poppler-utils $(command -v npm >/dev/null || echo npm)" ;;
cluster) packages="slurm-wlm munge iproute2 parallel" ;;
esac

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. Install your system's versions of: $packages" >&2
    exit 1
fi

set --
for package in $packages; do
    if ! dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed'; then
        set -- "$@" "$package"
    fi
done
if [ $# -eq 0 ]; then
    exit 0
fi

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

echo "Installing $*"

install_them() {
    as_root apt-get update -qq &&
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# What apt says is shown only if it fails, or with V=1.
if [ -n "${V-}" ]; then
    install_them "$@"
elif ! said=$(install_them "$@" 2>&1); then
    echo "$said" >&2
    exit 1
fi
