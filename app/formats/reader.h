#pragma once

#include "color/displayprofile.h"
#include "core/recipe/recipe.h"
#include "formats/metadata.h"

#include <QStringList>

#include <chrono>
#include <stop_token>

class QImage;

namespace pixkiln {

// These functions open a file and hand it to pixkiln-decode, a confined process; they parse none of it themselves. The
// format comes from a file's content, never from its name. Every error names the file and the cause. All of them are
// thread-safe.

/// A file's content.
struct Picture {
    Image image; ///< Upright, in its own color space. The pixels cannot be written.
    Metadata metadata;
    QString format;         ///< For display, such as "JPEG".
    QStringList notices;    ///< Each names the file, and says for example that only its first page was opened.
    bool isDrawing = false; ///< It can be read at any size: see ReadOptions::drawingSide.
};

struct ReadOptions {
    /// Give the readable part of a file that ends early, with a notice, rather than Kind::Truncated.
    bool acceptTruncated = false;
    /// Fail with Kind::Damaged, instead of adding a notice, if a file decodes but its pixels are probably wrong. This
    /// is for unattended use, where nobody would see the damage.
    bool refuseDoubtful = false;
    int drawingSide = 0; ///< The longer side at which a drawing is made; 0 for the size that it states.
    /// How long the decoder may take over a small picture. A large one gets more.
    std::chrono::milliseconds timeLimit = std::chrono::seconds(30);

    /// Give a raw file's samples. Otherwise LibRaw develops them into sRGB.
    bool keepsSensorData = false;
    /// Give the light above white of a PQ or HLG picture. Otherwise it is rolled off.
    bool keepsHighlights = false;
    /// Give a photo that has a gain map as an HDR screen would show it.
    bool appliesGainMap = false;
};

/// `options` for a picture that the engine will render with `recipe`. Without them, pixels are ready to be looked at.
ReadOptions forRendering(ReadOptions options, const Recipe &recipe = {});
/// Whether the pixels of a raw file were read for the development that `recipe` uses. If not, read the file again.
bool suitsDevelopment(const Image &raw, const Recipe &recipe);

Result<Picture> readPicture(const QString &path, const ReadOptions &options = {}, const std::stop_token &stop = {});
/// The same for bytes that are in no file, such as the clipboard's. Messages call them `name`.
Result<Picture> readPictureFrom(QByteArrayView bytes, const QString &name, const std::stop_token &stop = {});

/// How a photo was taken. What the file does not say is empty or 0.
struct ShootingData {
    QString camera;
    QString lens;
    double iso = 0;
    double shutter = 0;     ///< In seconds.
    double aperture = 0;    ///< The f-number.
    double focalLength = 0; ///< In millimeters.
    QString taken;          ///< By the camera's clock, as in 2020-01-02T03:04:05, with the time zone if it is known.
};

struct PictureInfo {
    QSize size; ///< Upright.
    QString format;
    ShootingData shot;
    Annotations annotations; ///< Those in the file itself.
};

/// Decodes no pixels.
Result<PictureInfo> readPictureInfo(const QString &path, const ReadOptions &options = {},
                                    const std::stop_token &stop = {});

/// An upright sRGB picture that fits in `side` × `side`, decoded at a reduced size where the format allows.
Result<QImage> readThumbnail(const QString &path, int side);
/// Like readThumbnail(), but from the preview that a camera has put into the file, however small that is. Null if there
/// is none.
Result<QImage> readEmbeddedPreview(const QString &path, int side);

Result<DisplayProfile> readDisplayProfile(const QString &path);

} // namespace pixkiln
