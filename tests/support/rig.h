#pragma once

#include "catalog/catalog.h"
#include "core/recipe/steptree.h"
#include "render/renderer.h"
#include "support/support.h"

#include <QTemporaryDir>

namespace pixkiln::test {

/// The built-in plugins and a real worker, on the device that $PIXKILN_TEST_DEVICE names, or the best one.
class Rig
{
public:
    explicit Rig(std::chrono::milliseconds timeLimit = std::chrono::minutes(5));

    /// A request for `steps`, spelled as on the command line, at the source's depth. A bad step ends the test program.
    RenderRequest request(const Image &source, const QStringList &steps);
    Result<Image> render(const RenderRequest &request);
    Result<Image> apply(const Image &source, const QStringList &steps) { return render(request(source, steps)); }

    /// Writes a plugin, and returns the ID that steps name it by. `members` are those of its manifest after the name;
    /// `source` becomes filter.cl, and `others` are further files by name.
    QString plugin(const QString &name, const QByteArray &members, const QByteArray &source = {},
                   const QMap<QString, QByteArray> &others = {});

    Catalog catalog;
    Renderer renderer;
    Assets assets; ///< What file parameters may name.

private:
    QTemporaryDir m_folder;
};

} // namespace pixkiln::test

/// Declares `name` as the value of `result`, or fails the test with its error.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a declarator
#define PK_GET(name, result)                                                                                           \
    const auto name##OrError = (result);                                                                               \
    PK_VERIFY(name##OrError);                                                                                          \
    const auto &name = *name##OrError
// NOLINTEND(bugprone-macro-parentheses)
