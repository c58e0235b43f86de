#!/usr/bin/env bash
# Clones the last commit into a clean system, and runs ./dev run and ./dev test there as an ordinary user, with warnings
# as errors. It runs the engine's tests again on a second driver. Then it installs that build, deletes the clone, and
# runs the installed tree from another folder. See root.sh for its settings; SYSTEM=other needs micromamba on PATH.
#
#     clone.sh [CTEST_ARGUMENTS]

# shellcheck source=installer/proof/root.sh
source "$(dirname "${BASH_SOURCE[0]}")/root.sh"

clone=/home/user/pixkiln

make_root
apt_install git
if [[ $system == other ]]; then
    install "$(command -v micromamba || die 'This needs micromamba.')" "$root/usr/bin/micromamba"
    install -D /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/certs/ca-certificates.crt"
else
    apt_install sudo
    echo 'user ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/user"
fi
git clone --quiet --bare --no-hardlinks "$repository" "$root/srv/pixkiln.git"
in_root chown -R user: /srv/pixkiln.git

stage "./dev run builds Pixkiln"
script_as user "$clone" <<'END'
git clone file:///srv/pixkiln.git "$1"
cd "$1"
CI=true ./dev run generate 600x400 -o ~/photo.png -f 'fill:color=#204060'
END

stage "./dev test passes"
script_as user "$clone" "$@" <<'END'
cd "$1"
./dev test "${@:2}"
./dev install ~/installed
END

if [[ $system == other ]]; then
    stage "The engine's tests pass on Intel's driver for processors, from a home folder"
    script_as user "$clone" <<'END'
micromamba create --yes --prefix ~/intel --override-channels --channel conda-forge intel-opencl-rt
cd "$1"
OCL_ICD_FILENAMES=$(cat ~/intel/etc/OpenCL/vendors/intel*.icd) OCL_ICD_VENDORS=/nonexistent ./dev test --label-regex engine
END
else
    stage "The engine's tests pass on Mesa's rusticl"
    script_as user "$clone" <<'END'
cd "$1"
LP_CL=1 RUSTICL_ENABLE=llvmpipe OCL_ICD_VENDORS=rusticl.icd ./dev test --label-regex engine
END
fi

stage "The editor starts under X11 and under Wayland"
apt_install xvfb xauth xdotool weston
script_as user "$clone" <<'END'
cd "$1"
xvfb-run -a bash -ec '
    ./dev run ~/photo.png &
    timeout 120 xdotool search --sync --onlyvisible --name "photo.png.*Pixkiln"
    kill $!'
# Weston shows itself in an X server, since without a keyboard it would make no window active. The tests open no
# menu, because a Wayland compositor closes a menu that no real click has opened.
export XDG_RUNTIME_DIR=$(mktemp -d)
xvfb-run -a -s '-screen 0 1600x1000x24' bash -ec '
    weston --backend=x11-backend.so --use-pixman --width=1600 --height=1000 --socket=proof --idle-time=0 &
    trap "kill $!" EXIT
    until test -S "$XDG_RUNTIME_DIR/proof"; do sleep 0.1; done
    WAYLAND_DISPLAY=proof QT_QPA_PLATFORM=wayland build/bin/tst_adjustpanel shortcutFindsTheStepOrPutsItFirst pickerMakesTheClickedColorGray'
END

stage "The installed tree works when it is moved and the clone is gone"
# The libraries of a conda build stay where they are.
in_root find "$clone" -depth -not -path "$clone/build/conda/*" -not -type d -delete
script_as user <<'END'
mv installed moved
moved/bin/pixkiln apply photo.png -o result.png -f invert
moved/bin/pixkiln generate 600x400 -o expected.png -f 'fill:color=#dfbf9f'
moved/bin/pixkiln compare result.png expected.png --json | grep -Eq '"maxDifference": 0,?$'
END

stage "Passed"
