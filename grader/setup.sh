#!/bin/sh
# Installs whichever packages are missing: those that building and "make test" need, or those for
# "checks" (linters, sanitizers and fuzzers), "browser" or "cluster".
set -eu

packages="gcc libc6-dev binutils pkg-config valgrind git patch perl procps unzip dpkg-dev libglib2.0-dev libyaml-dev
libjansson-dev libxml2-dev libseccomp-dev libelf-dev libarchive-dev libcsv-dev libcmocka-dev
libmicrohttpd-dev"
case ${1-} in
checks) packages="$packages clang clang-format clang-tidy libclang-rt-dev shellcheck jq" ;;
browser) packages="chromium firefox-esr $(command -v npm >/dev/null || echo npm)" ;;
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

echo "Installing: $*"
as_root apt-get update -qq
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
