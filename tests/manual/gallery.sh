#!/usr/bin/env bash
# gallery.sh PHOTO OTHER: draws docs/images/gallery-CATEGORY.jpg, with each built-in filter at its example's settings. PHOTO should be
# about 600 pixels wide, and OTHER is for the filters that take a second picture. It needs a build, jq and ImageMagick.
set -euo pipefail
photo=$(realpath "$1") other=$(realpath "$2")
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Some filters show best on a picture that has transparent parts.
build/bin/pixkiln apply "$photo" -o "$work/cut.png" -f 'cut-out:mask={"type":"ellipse","radiusX":0.55,"radiusY":0.36,"softness":0}'

for manifest in plugins/*/*/plugin.json; do
    # These need a raw file, a look-up table, or a photo with something to retouch.
    jq -e '.category == "Retouch" or .role == "develop" or any(.parameters[]?; .type == "lut")' "$manifest" >/dev/null && continue
    IFS=$'\t' read -r id name category < <(jq -r '[.id, .name, (.category | ascii_downcase)] | @tsv' "$manifest")
    jq --arg other "$other" '{format: 2, steps: [{filter: .id,
            values: (([.parameters[]? | select(.type == "image") | {(.id): $other}] | add // {}) + (.example // {}))}]}' \
        "$manifest" >"$work/recipe.json"
    source=$photo
    [[ $id == drop-shadow || $id == outline ]] && source=$work/cut.png
    build/bin/pixkiln apply "$source" --recipe "$work/recipe.json" -o "$work/tile.png"
    # What only shows at full size gets a detail at 100%.
    shape=(-resize 240x160)
    jq -e .needsFullSize "$manifest" >/dev/null && shape=(-gravity center -crop 240x160+0+0 +repage)
    mkdir -p "$work/$category"
    convert "$work/tile.png" "${shape[@]}" -set label "$name" "$work/$category/$name.miff"
done

for folder in "$work"/*/; do
    montage \( "$photo" -resize 240x160 -set label Original \) "$folder"*.miff -font DejaVu-Sans -pointsize 13 -tile 4x \
        -geometry '240x160>+6+5' -background '#e8e8e8' -strip -quality 82 "docs/images/gallery-$(basename "$folder").jpg"
done
