// Comparing pictures and edits with the expected ones.

#include "testkit/driver_p.h"

#include "core/base/limits.h"
#include "core/recipe/recipejson.h"
#include "testkit/editdifference.h"

#include <QJsonDocument>
#include <QTest>

namespace pixkiln::testkit {

namespace {

struct Difference {
    int most = 0;
    QPoint where;
    qint64 beyond = 0; ///< The number of pixels that differ by more than the tolerance.
    /// Those pixels in red, brighter for larger differences, over a dim gray copy of the expected picture.
    QImage picture;
};

Difference differenceOf(const QImage &actual, const QImage &expected, int tolerance)
{
    const QImage one = actual.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    const QImage other = expected.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    Difference found{.picture = QImage(one.size().expandedTo(other.size()), QImage::Format_RGB32)};
    found.picture.fill(Qt::red);
    const QSize shared = one.size().boundedTo(other.size());
    for (int y = 0; y < shared.height(); ++y) {
        const auto *a = reinterpret_cast<const QRgb *>(one.scanLine(y));
        const auto *b = reinterpret_cast<const QRgb *>(other.scanLine(y));
        auto *shown = reinterpret_cast<QRgb *>(found.picture.scanLine(y));
        for (int x = 0; x < shared.width(); ++x) {
            int levels = 0;
            for (const int shift : {0, 8, 16, 24})
                levels = std::max(levels, std::abs(int(a[x] >> shift & 255) - int(b[x] >> shift & 255)));
            if (levels > found.most) {
                found.most = levels;
                found.where = {x, y};
            }
            found.beyond += levels > tolerance;
            const int dim = qGray(b[x]) / 4;
            shown[x] = levels > tolerance ? qRgb(std::min(160 + levels, 255), 0, 0) : qRgb(dim, dim, dim);
        }
    }
    return found;
}

/// Reports a success to Qt Test too, so that QEXPECT_FAIL works.
bool notePassed(const char *check, const Caller &caller)
{
    return !QTest::currentTestFunction() || QTest::qVerify(true, check, "", caller.file, caller.line);
}

} // namespace

bool Driver::compare(const QImage &actual, const QImage &expected, int tolerance, Caller caller)
{
    Private &d = *m_private;
    const bool alike = d.attempt(caller, "compare", {}, [&] {
        require(!actual.isNull(), "the actual picture is null");
        const Difference found = differenceOf(actual, expected, tolerance);
        if (actual.size() == expected.size() && found.beyond == 0)
            return;

        const auto sizeOf = [](const QImage &picture) {
            return QStringLiteral("%1 x %2").arg(picture.width()).arg(picture.height());
        };
        QStringList lines;
        if (expected.isNull()) {
            lines << "the expected picture is null; was its file found?";
        } else if (actual.size() != expected.size()) {
            lines << "the size is " + sizeOf(actual) + ", not " + sizeOf(expected);
        } else {
            lines << QStringLiteral("%1 pixels differ by more than %2; the most is %3, at %4, %5")
                         .arg(found.beyond)
                         .arg(tolerance)
                         .arg(found.most)
                         .arg(found.where.x())
                         .arg(found.where.y());
        }
        lines << d.keep(actual, "actual");
        if (!expected.isNull())
            lines << d.keep(expected, "expected") << d.keep(found.picture, "difference");
        throw Failure{lines.join("\n   ")};
    });
    return alike && (d.isQuiet || notePassed("compare()", caller));
}

QJsonObject Driver::Private::comparableEdit() const
{
    Recipe recipe = document().recipe();
    recipe.steps = withoutIds(recipe.steps);
    const QByteArray folder = jsonText(QString(home.path() + u'/')).toUtf8().chopped(1); // With its opening quote.
    return QJsonDocument::fromJson(recipeText(recipe).replace(folder, "\"")).object();
}

bool Driver::compareEdit(const QString &recipeFile, Caller caller)
{
    Private &d = *m_private;
    const bool alike = d.attempt(caller, "compareEdit", recipeFile, [&] {
        d.awaitPicture();
        const Result<QByteArray> text = readSmallFile(recipeFile, limits::jsonBytes);
        if (!text)
            throw Failure{text.error().message};
        QJsonParseError error;
        const QJsonDocument expected = QJsonDocument::fromJson(*text, &error);
        require(expected.isObject(), "the file is not a recipe: " + error.errorString());
        const QString difference = editDifference(d.comparableEdit(), expected.object(), Closeness::Tight);
        require(difference.isEmpty(), difference);
    });
    return alike && (d.isQuiet || notePassed("compareEdit()", caller));
}

} // namespace pixkiln::testkit
