#!/bin/sh
# usage: debian-source.sh PACKAGE SUITE FOLDER
# Downloads a package's source archives into FOLDER from the Debian mirror that this system already
# uses, for machines that reach nothing else. Its lists are private: the system is not changed.
set -eu
package=$1 suite=$2 folder=$3

# shellcheck disable=SC2016 # apt expands this, not the shell.
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -E '/debian/?$' | head -n 1)
[ -n "$mirror" ] || { echo "apt has no Debian mirror" >&2; exit 1; }

state=$folder/apt-$suite
mkdir -p "$state/lists/partial" "$state/cache/archives/partial" "$state/parts"
echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$state/sources.list"
private_apt() {
  apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/parts" \
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache" "$@"
}
cd "$folder"
private_apt update
private_apt source --download-only --tar-only "$package"
rm -rf "$state"
