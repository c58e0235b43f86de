#include "plan/schedule.h"

namespace pixkiln {

Launcher splitInto(QSize pixels, int groupWidth)
{
    return [pixels, groupWidth](QSize region, int groupItems) {
        const auto covering = [](int count, int each) { return (count + each - 1) / each; };
        const int columns = pixels.width() == wholeRow ? 1 : covering(region.width(), pixels.width());
        const int rows = covering(region.height(), pixels.height());
        const int across = std::min(groupItems, groupWidth), down = groupItems / across;
        return Launch{{covering(columns, across) * across, covering(rows, down) * down}, {across, down}};
    };
}

} // namespace pixkiln
