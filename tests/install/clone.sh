#!/usr/bin/env bash
# clone.sh CHECKOUT: a clone of the last commit installs a tree that outlives its source and build.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

origin=$1
if [[ ! -e $origin/.git ]]; then
    origin=$scratch/origin
    git init -q "$origin"
    git -C "$origin" --work-tree="$1" add -A
    git -C "$origin" -c user.name=test -c user.email=test@example.org commit -qm Snapshot
fi
quietly git clone "file://$origin" source
# No build type, an absolute library folder and a prefix that changes late, as packagers have them.
quietly cmake -S source -B build -DBUILD_TESTING=OFF -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_INSTALL_PREFIX=/opt/sbench -DCMAKE_INSTALL_LIBDIR=/opt/sbench/lib64/deeper
quietly cmake --build build --parallel "$(nproc)"
quietly cmake --install build --prefix "$scratch/prefix"
rm -rf source build
check_tree "$scratch/prefix"
echo "The installed clone works."
