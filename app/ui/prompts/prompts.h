#pragma once

#include <QColor>
#include <QStringList>

#include <optional>

class QWidget;

namespace pixkiln {

/// Every question that blocks until it is answered. Tests put their own answers in its place.
///
/// An empty answer means that the user canceled. `filter` is as QFileDialog takes it.
class Prompts
{
public:
    Prompts() = default;
    virtual ~Prompts() = default;
    Q_DISABLE_COPY_MOVE(Prompts)

    /// Makes these the prompts of everything in `window`, which they must outlive.
    void serve(QWidget &window);
    /// Those that serve the window of `widget`, or else the usual ones.
    static Prompts &of(const QWidget &widget);

    virtual QStringList openFiles(QWidget *parent, const QString &title, const QString &folder, const QString &filter);
    virtual QString openFile(QWidget *parent, const QString &title, const QString &folder, const QString &filter);
    /// Asks before it answers with a file that exists.
    virtual QString saveFile(QWidget *parent, const QString &title, const QString &suggestion, const QString &filter);
    virtual QString folder(QWidget *parent, const QString &title, const QString &start);
    virtual QString text(QWidget *parent, const QString &title, const QString &label, const QString &suggestion);
    virtual std::optional<QColor> color(QWidget *parent, const QString &title, const QColor &start);
    /// `verb` is the text of the button that goes ahead.
    virtual bool confirm(QWidget *parent, const QString &question, const QString &explanation, const QString &verb);
};

/// A filter for the files that can be opened as pictures.
QString pictureFilter();

} // namespace pixkiln
