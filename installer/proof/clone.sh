#!/usr/bin/env bash
# Clones the last commit into a clean Debian 12, and runs ./dev run and ./dev test there as a user with sudo. Then it
# installs that build, deletes the clone, and runs the installed tree from another folder. See root.sh for its settings.
#
#     clone.sh [CTEST_ARGUMENTS]

# shellcheck source=installer/proof/root.sh
source "$(dirname "${BASH_SOURCE[0]}")/root.sh"

clone=/home/user/pixkiln

make_root
apt_install git sudo
echo 'user ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/user"
git clone --quiet --bare --no-hardlinks "$repository" "$root/srv/pixkiln.git"
in_root chown -R user: /srv/pixkiln.git

stage "./dev run builds Pixkiln and starts the editor"
script_as user "$clone" <<'END'
git clone file:///srv/pixkiln.git "$1"
cd "$1"
./dev run generate 600x400 -o ~/photo.png -f 'fill:color=#204060'
sudo apt-get install -y -qq --no-install-recommends xvfb xauth xdotool >/dev/null
xvfb-run -a bash -ec '
    ./dev run ~/photo.png &
    timeout 120 xdotool search --sync --onlyvisible --name "photo.png.*Pixkiln"
    kill $!'
END

stage "./dev test passes"
script_as user "$clone" "$@" <<'END'
cd "$1"
./dev test "${@:2}"
./dev install ~/installed
END

stage "The installed tree works when it is moved and the clone is gone"
in_root rm -rf "$clone"
script_as user <<'END'
mv installed moved
moved/bin/pixkiln apply photo.png -o result.png -f invert
moved/bin/pixkiln generate 600x400 -o expected.png -f 'fill:color=#dfbf9f'
moved/bin/pixkiln compare result.png expected.png --json | grep -Eq '"maxDifference": 0,?$'
END

stage "Passed"
