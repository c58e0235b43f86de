#!/usr/bin/env bash
# Installs, uses and removes the packages of ./dev package in a clean system of the release that built them. See
# root.sh for its settings.
#
#     packages.sh [FOLDER_OF_PACKAGES]

# shellcheck source=installer/proof/root.sh
source "$(dirname "${BASH_SOURCE[0]}")/root.sh"

packages=${1:-$repository/build/packages}
compgen -G "$packages/pixkiln_*.deb" >/dev/null || die "There are no packages in $packages; run ./dev package."

make_root
cp "$packages"/pixkiln_*.deb "$root/tmp/editor.deb"
cp "$packages"/pixkiln-dev_*.deb "$root/tmp/dev.deb"
cp "$packages"/pixkiln-*.tar.xz "$root/tmp/tree.tar.xz"

stage "The package brings all that it needs, and an ordinary user filters a photo"
apt_install /tmp/editor.deb
script_as user <<'END'
pixkiln --version
pixkiln devices
pixkiln generate 1200x800 -o photo.jpg -f 'fill:color=#204060' --quality 100
pixkiln generate 1200x800 -o expected.png -f 'fill:color=#dfbf9f'
pixkiln apply photo.jpg -o result.png -f gaussian-blur:sigma=3 -f invert
pixkiln compare result.png expected.png --json | tee difference.json
grep -Eq '"maxDifference": [01],?$' difference.json
END

stage "The same user starts the editor"
apt_install xvfb xauth xdotool
script_as user <<'END'
xvfb-run -a bash -ec '
    pixkiln photo.jpg &
    timeout 120 xdotool search --sync --onlyvisible --name "photo.jpg.*Pixkiln"
    kill $!'
END

stage "An outside project passes its GUI test: as root, with no fonts, no D-Bus and 64 MB of /dev/shm"
apt_install /tmp/dev.deb cmake g++ make
script_as root <<'END'
mount -t tmpfs tmpfs /usr/share/fonts
test -z "$(fc-list)"
test ! -e /run/dbus/system_bus_socket
test "$(df --output=size -m /dev/shm | tail -n 1)" -eq 64
pixkiln plugin new glow --with-gui-test
make -C glow
glow/gui-test/ci.sh
grep -q 'failures="0"' glow/build/gui-test/results.xml
END

stage "Removing the packages leaves nothing"
in_root apt-get purge -y -qq pixkiln-dev pixkiln >/dev/null
script_as root <<'END'
test -z "$(find /usr /etc /opt /var/lib -iname '*pixkiln*')"
test -z "$(grep -rli pixkiln /usr/share/mime /usr/share/applications /etc/ld.so.cache 2>/dev/null)"
END

stage "The tarball works from any folder, on the libraries that are left"
apt_install xz-utils
script_as user <<'END'
tar -xf /tmp/tree.tar.xz
mv pixkiln-*/ 'my programs'
'my programs/bin/pixkiln' apply photo.jpg -o again.png -f gaussian-blur:sigma=3 -f invert
cmp result.png again.png
END

stage "Passed"
