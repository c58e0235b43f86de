#pragma once

#include "core/image/image.h"

#include <QStandardPaths>

namespace pixkiln::test {

/// How long a test waits for something that must happen. It is long, so that a busy machine does not fail the test.
constexpr int patienceMs = 300'000;

/// The path of a file of the source tree.
QString sourcePath(const QString &name);

/// The path of a file in the corpus of public pictures: $PIXKILN_CORPUS, or ../shared/corpus beside the source tree.
QString corpusPath(const QString &name = {});
bool hasCorpus();

/// Empty if it cannot be read.
QByteArray readFile(const QString &path);
/// Writes `content` to `path`, making its folders, and returns the path.
QString writeFile(const QString &path, const QByteArray &content);

/// Runs the program under test in `folder`. Returns an empty text if it succeeds, and otherwise its messages.
QString runPixkiln(const QStringList &arguments, const QString &folder = {});

/// Sets an environment variable for as long as it lives.
class Variable
{
public:
    Variable(const char *name, const QString &value) : m_name(name), m_before(qgetenv(name))
    {
        qputenv(name, value.toUtf8());
    }
    ~Variable() { m_before.isNull() ? qunsetenv(m_name) : qputenv(m_name, m_before); }
    Q_DISABLE_COPY_MOVE(Variable)

private:
    const char *m_name;
    QByteArray m_before;
};

/// The id that the step at `index` gets in a recipe whose steps have none.
inline StepId stepId(int index)
{
    return StepId("s" + QString::number(index + 1));
}

enum class Alpha { Opaque, Varied };

/// A repeatable picture with gradients, hard edges and noise. `padding` is the spare pixels that end each row.
Image testPicture(QSize size, Depth depth = Depth::Bits8, Alpha alpha = Alpha::Opaque, int padding = 0);

/// How far apart two pictures are, in 8-bit levels. Infinite if the sizes differ or a value is not finite.
struct Difference {
    double most = 0;
    double mean = 0;
    QPoint where;

    QByteArray text() const;
};

/// Compares alpha, and colors weighted by alpha: what cannot be seen does not count.
Difference difference(const Image &a, const Image &b);

} // namespace pixkiln::test

#define PK_NEEDS_CORPUS()                                                                                              \
    if (!::pixkiln::test::hasCorpus())                                                                                 \
    QSKIP("needs the corpus of public pictures; set PIXKILN_CORPUS")

/// For a checking tool that some systems do not package. On Debian, ./dev test installs them all.
#define PK_NEEDS_PROGRAM(name)                                                                                         \
    if (QStandardPaths::findExecutable(name).isEmpty())                                                                \
    QSKIP("needs the program " name)

/// Fails the test with the error's message unless `result` has a value.
#define PK_VERIFY(result)                                                                                              \
    do {                                                                                                               \
        const auto &pkVerified = (result);                                                                             \
        QVERIFY2(pkVerified.has_value(),                                                                               \
                 pkVerified ? "" : qPrintable(pkVerified.error().message + '\n' + pkVerified.error().details));        \
    } while (false)

/// Fails the test unless two pictures are within `levels` 8-bit levels.
#define PK_COMPARE_PICTURES(a, b, levels)                                                                              \
    do {                                                                                                               \
        const auto pkDifference = ::pixkiln::test::difference(a, b);                                                   \
        QVERIFY2(pkDifference.most <= (levels) + 1e-6, pkDifference.text().constData());                               \
    } while (false)
