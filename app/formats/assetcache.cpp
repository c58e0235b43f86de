#include "formats/assetcache.h"

#include "color/colorconvert.h"
#include "color/iccprofile.h"
#include "formats/luts/lutfile.h"
#include "formats/reader.h"

#include <QFileInfo>

namespace pixkiln {
namespace {

/// What the cache may hold beyond the files of the latest recipe. Each entry also holds a file descriptor.
constexpr size_t spareBytes = 256 << 20;
constexpr qsizetype spareEntries = 16;

Result<Image> readContent(const FileUse &use, const ColorSpace &space)
{
    if (use.isLut)
        return readLut(use.path).and_then(packLut);
    PK_TRY(picture, readPicture(use.path));
    const Image &image = picture.image;
    // Converting to another color space at 8 bits would cause banding.
    const Depth depth = sameColors(image.colorSpace(), space) ? image.depth() : std::max(image.depth(), Depth::Bits16);
    return convertImage(image, space, depth);
}

} // namespace

Result<Assets> AssetCache::load(const Recipe &recipe, const Filters &filters, const ColorSpace &space)
{
    const std::scoped_lock lock(m_mutex);
    Assets assets;
    for (const FileUse &use : filesUsed(recipe, filters)) {
        Result<Image> image = content(use, space);
        if (!image) {
            image.error().step = use.step;
            return fail(image.error());
        }
        assets.insert(use.path, *image);
    }
    trim(assets.size());
    return assets;
}

Result<Image> AssetCache::content(const FileUse &use, const ColorSpace &space)
{
    const QFileInfo file(use.path);
    const QDateTime changed = file.metadataChangeTime(); // Unlike the modification time, a copy cannot preserve this.
    m_entries.removeIf([&](const Entry &entry) {
        return entry.path == use.path && (entry.changed != changed || entry.fileBytes != file.size());
    });

    const auto found = std::ranges::find_if(m_entries, [&](const Entry &entry) {
        return entry.path == use.path && entry.isLut == use.isLut && (use.isLut || sameColors(entry.space, space));
    });
    if (found != m_entries.end()) {
        std::rotate(m_entries.begin(), found, found + 1);
    } else {
        PK_TRY(image, readContent(use, space));
        m_entries.prepend({use.path, use.isLut, space, changed, file.size(), image});
    }
    return m_entries.first().content;
}

void AssetCache::trim(qsizetype inUse)
{
    size_t bytes = 0;
    for (qsizetype index = inUse; index < m_entries.size(); ++index) {
        bytes += m_entries[index].content.memory()->size();
        if (bytes > spareBytes || index == inUse + spareEntries)
            m_entries.resize(index);
    }
}

} // namespace pixkiln
