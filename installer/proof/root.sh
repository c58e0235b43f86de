# shellcheck shell=bash
# Sourced by the proofs: makes a clean system in $root, and removes it when the script ends.
#
#     SYSTEM      debian12 (the default), debian13, or other: a bare Debian 13 that does not admit to being one
#     MIRROR      a Debian mirror; by default the one that this system's apt uses
#     ROOTS       the folder to make the root in; by default /var/tmp
#     KEEP_ROOT   set it to look into the root afterwards

set -euo pipefail

# shellcheck disable=SC2034 # for the scripts that source this
repository=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

system=${SYSTEM:-debian12}

stage() {
    printf '\n=== %s\n' "$*"
}

die() {
    echo "$*" >&2
    exit 1
}

system_mirror() {
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

# Runs a command in the root. Its mounts and processes are in namespaces of their own, so they end with it.
in_root() {
    # shellcheck disable=SC2016 # the inner shell expands them
    unshare --mount --pid --fork --kill-child sh -ec '
        mount -t proc proc "$0/proc"
        mount -t sysfs -o ro sysfs "$0/sys"
        mount -t tmpfs -o size=64m tmpfs "$0/dev/shm"
        mount -t devpts -o newinstance,ptmxmode=666 devpts "$0/dev/pts"
        chroot "$0" "$@"' "$root" \
        env -i HOME=/root PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive "$@"
}

# Runs the script on standard input as USER, in that user's home, and stops at the first command that fails.
script_as() {
    local user=$1
    shift
    { echo 'set -euxo pipefail; cd'; cat; } >"$root/tmp/script"
    chmod a+r "$root/tmp/script"
    in_root runuser -u "$user" -- bash /tmp/script "$@" </dev/null
}

apt_install() {
    in_root apt-get install -y -qq --no-install-recommends -o Dpkg::Use-Pty=0 "$@" >/dev/null
}

make_root() {
    ((EUID == 0)) || die "Making a Debian root needs root."
    command -v debootstrap >/dev/null || die "This needs debootstrap."
    local mirror=${MIRROR:-$(system_mirror)}
    [[ -n $mirror ]] || die "apt knows no Debian mirror here; set MIRROR."

    local -A suites=([debian12]=bookworm [debian13]=trixie [other]=trixie)
    [[ -n ${suites[$system]:-} ]] || die "SYSTEM must be one of: ${!suites[*]}."

    root=$(mktemp -d "${ROOTS:-/var/tmp}/pixkiln-proof.XXXXXX")
    [[ -n ${KEEP_ROOT:-} ]] || trap 'rm -rf --one-file-system "$root"' EXIT
    chmod 755 "$root"
    stage "A clean $system in $root"
    debootstrap --variant=minbase "${suites[$system]}" "$root" "$mirror" | tail -n 1
    cp /etc/hosts "$root/etc/hosts"
    apt-config dump | { grep -E '^Acquire::https?::Proxy' || true; } >"$root/etc/apt/apt.conf.d/proxy"
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/throwaway"
    in_root apt-get update -qq
    [[ $system != other ]] || echo 'ID=other' >"$root/usr/lib/os-release"
    in_root useradd --create-home user
}
