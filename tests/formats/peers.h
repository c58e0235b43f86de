#pragma once

#include "core/image/image.h"

#include <QJsonObject>
#include <QStringList>

// Other programs, which make the files that tests read and read the files that tests write.

namespace pixkiln::test {

/// The standard output of a program. A failure ends the test program.
QByteArray output(const QString &program, const QStringList &arguments);

/// Runs ImageMagick's convert.
void magick(const QStringList &arguments);

/// Whether ImageMagick was built with LittleCMS, which its -profile needs. conda-forge's is not.
bool magickConvertsProfiles();

/// The first picture of a file as ImageMagick decodes it and then applies `operations`, at 16 bits.
Image magickRead(const QString &path, const QStringList &operations = {});

/// Saves `image` through ImageMagick, which then applies `operations`. `target` may start with a format, as in "png8:".
void magickWrite(const Image &image, const QString &target, const QStringList &operations = {});

/// What ExifTool finds in a file, by "Group:Tag", with numbers as numbers.
QJsonObject tagsOf(const QString &path);
void setTags(const QString &path, const QStringList &assignments);

/// The largest difference between stored values, in 16-bit levels; unlike difference(), the invisible ones count.
double storedDifference(const Image &a, const Image &b);

} // namespace pixkiln::test

#define PK_NEEDS_MAGICK_PROFILES()                                                                                     \
    if (!::pixkiln::test::magickConvertsProfiles())                                                                    \
    QSKIP("needs an ImageMagick that converts between color profiles")
