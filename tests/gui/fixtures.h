#pragma once

#include "support/support.h"

#include <pixkiln/testkit.h>

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

namespace pixkiln::test {

inline const QColor photoColor(60, 100, 200);
inline const QColor invertedColor(195, 155, 55);

inline QString writePhoto(const QString &path, const QColor &color = photoColor)
{
    QImage picture(600, 400, QImage::Format_RGB32);
    picture.fill(color);
    return picture.save(path) ? path : QString();
}

/// The middle of the picture, once the latest edit is painted.
inline QColor shownColor(testkit::Driver &app)
{
    app.waitForPicture();
    return app.colorAt({0.5, 0.5});
}

/// Whether `a` is a color, and within so many 8-bit levels of `b`.
inline bool isNear(const QColor &a, const QColor &b, int levels)
{
    return a.isValid() && std::abs(a.red() - b.red()) <= levels && std::abs(a.green() - b.green()) <= levels
           && std::abs(a.blue() - b.blue()) <= levels;
}

/// What the workshop's status says once it has finished building.
inline QString workshopState(testkit::Driver &app)
{
    app.waitUntil([&] { return !app.text("workshop.status").startsWith("Building"); });
    return app.text("workshop.status");
}

/// Its body is on line 3.
inline QByteArray pointSource(const QByteArray &body)
{
    return "Pixel mine(Pixel p, Place at, Params k)\n{\n" + body + "\n}\n";
}

/// Writes the point filter "test.mine", whose parameter "amount" starts at 0.5, and returns its folder.
inline QString writePlugin(const QString &folder, const QByteArray &body, const QByteArray &version = "1.0.0")
{
    writeFile(folder + "/plugin.json", R"({"format": 1, "id": "test.mine", "version": ")" + version + R"(",
  "name": "Mine", "author": "<b>Tester</b>", "license": "MIT",
  "parameters": [{"id": "amount", "type": "float", "min": 0, "max": 1, "default": 0.5}],
  "passes": [{"kind": "point", "source": "filter.cl", "function": "mine"}]})");
    writeFile(folder + "/filter.cl", pointSource(body));
    return folder;
}

/// A hand-written kernel with the argument "gain". Its body, which changes the pixel `p`, is on line 5.
inline QByteArray kernelSource(const QByteArray &body)
{
    return "kernel void boost(read_only image2d_t in, write_only image2d_t out, sampler_t s, float gain)\n{\n"
           "    const int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
           "    float4 p = read_imagef(in, s, at);\n    "
           + body + "\n    write_imagef(out, at, p);\n}\n";
}

/// Empty if `text` contains `part`, which is a string or a regular expression.
QByteArray complaintUnlessFound(const QString &text, const auto &part)
{
    return text.contains(part) ? QByteArray() : "not in: " + text.toUtf8();
}

} // namespace pixkiln::test

#define PK_CONTAINS(text, part)                                                                                        \
    do {                                                                                                               \
        const QByteArray pkComplaint = ::pixkiln::test::complaintUnlessFound(text, part);                              \
        QVERIFY2(pkComplaint.isEmpty(), pkComplaint.constData());                                                      \
    } while (false)
