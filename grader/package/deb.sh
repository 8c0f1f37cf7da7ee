#!/bin/sh
# Makes the two Debian packages from the trees that "make deb" has put in BUILD/deb.
# Usage: deb.sh BUILD VERSION
set -eu
umask 022
cd "$1/deb"
version=$2

# pack NAME ARCHITECTURE DEPENDS DESCRIPTION
pack() {
    mkdir "$1/DEBIAN"
    find "$1" -type d -exec chmod 755 {} +
    cat >"$1/DEBIAN/control" <<END
Package: $1
Version: $version
Architecture: $2
Maintainer: ${DEB_MAINTAINER:-pathgrade <root@localhost>}
Installed-Size: $(du -sk "$1" | cut -f1)
Depends: $3
Section: education
Priority: optional
Description: $4
END
    dpkg-deb --root-owner-group -Zxz --build "$1" ..
}

strip pathgrade/usr/bin/pathgrade
gzip -9n pathgrade/usr/share/man/man1/pathgrade.1

# dpkg-shlibdeps wants a source package around it. The programs inside ours are named too.
mkdir debian
printf 'Source: pathgrade\n\nPackage: pathgrade\nArchitecture: any\n' >debian/control
mkdir -p harness/DEBIAN
cp ../harness/harness ../inspector harness
libraries=$(dpkg-shlibdeps --warnings=0 -O pathgrade/usr/bin/pathgrade harness/harness harness/inspector)

pack pathgrade "$(dpkg --print-architecture)" \
    "${libraries#*=}, gcc, libc6-dev, binutils, valgrind, libcmocka-dev" \
    "grader for pathfinding exercises written in C
 Checks students' graph searches for their paths, their order
 of visits and their use of memory, and says what to fix. This package is for
 students, and holds no solution."
pack pathgrade-staff all "pathgrade (= $version), curl" \
    "solutions and quiz key of pathgrade's default course
 Adds the staff's copy of the course, and the source that a Gradescope
 autograder is built from."
