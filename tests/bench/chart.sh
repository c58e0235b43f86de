#!/usr/bin/env bash
# Draws docs/images/performance.svg from the first table of docs/performance.md. Bars end at 20×, to fit.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../../docs"

awk -F ' *[|] *' '
    function place(ratio) { return 270 + 96 * log(ratio) / log(2) }
    function bar(cell, y, color,    ratio, from, to) {
        if ((ratio = cell + 0) <= 0) return
        from = place(ratio < 1 ? ratio : 1); to = place(ratio < 1 ? 1 : ratio > 20 ? 20 : ratio)
        marks = marks sprintf("<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"11\" fill=\"%s\"/>", from, y, to - from, color)
        marks = marks sprintf("<text x=\"%.1f\" y=\"%d\" font-size=\"11\">%s</text>\n", to + 4, y + 10, cell)
    }
    /^###/ { exit }
    NF == 11 && $5 + 0 > 0 {
        y = 44 + 32 * rows++
        gsub(/`/, "", $2)
        marks = marks sprintf("<text x=\"215\" y=\"%d\" text-anchor=\"end\">%s</text>", y + 16, $2)
        bar($5, y, "#d9772b"); bar($9, y + 13, "#3b7dbf")
    }
    END {
        height = 72 + 32 * rows
        printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"740\" height=\"%d\" font-family=\"sans-serif\" font-size=\"13\">\n", height
        print "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>"
        print "<text x=\"14\" y=\"24\">Times as fast as the fastest peer, at 24 MP</text>"
        print "<text x=\"320\" y=\"24\" fill=\"#d9772b\">CPU, against OpenCV, libvips or Halide</text>"
        print "<text x=\"600\" y=\"24\" fill=\"#3b7dbf\">GPU, against NPP</text>"
        for (ratio = 1; ratio <= 16; ratio *= 2) {
            printf "<path d=\"M%d 38V%d\" stroke=\"%s\"/>", place(ratio), height - 26, ratio == 1 ? "#555" : "#ddd"
            printf "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%d×</text>\n", place(ratio), height - 10, ratio
        }
        print marks "</svg>"
    }' performance.md >images/performance.svg
