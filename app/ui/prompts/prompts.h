#pragma once

#include <QColor>
#include <QStringList>

#include <optional>

class QWidget;

namespace pixkiln {

/// All modal dialogs that block until they are answered. Tests substitute a subclass with scripted answers. An empty
/// answer means that the user canceled. `filter` has QFileDialog's syntax.
class Prompts
{
public:
    Prompts() = default;
    virtual ~Prompts() = default;
    Q_DISABLE_COPY_MOVE(Prompts)

    /// Makes everything in `window` use this object for its prompts. The object must outlive the window.
    void serve(QWidget &window);
    /// The prompts installed for the window of `widget`, or else the default ones.
    static Prompts &of(const QWidget &widget);

    virtual QStringList openFiles(QWidget *parent, const QString &title, const QString &folder, const QString &filter);
    virtual QString openFile(QWidget *parent, const QString &title, const QString &folder, const QString &filter);
    /// Asks for confirmation before returning an existing file.
    virtual QString saveFile(QWidget *parent, const QString &title, const QString &suggestion, const QString &filter);
    virtual QString folder(QWidget *parent, const QString &title, const QString &start);
    virtual QString text(QWidget *parent, const QString &title, const QString &label, const QString &suggestion);
    virtual std::optional<QColor> color(QWidget *parent, const QString &title, const QColor &start);
    /// `verb` is the text of the confirming button.
    virtual bool confirm(QWidget *parent, const QString &question, const QString &explanation, const QString &verb);
    /// Asks whether to quit although the edits of those pictures could not be saved.
    virtual bool confirmQuitUnsaved(QWidget *parent, const QStringList &names);
};

/// A filter for the files that can be opened as pictures.
QString pictureFilter();

} // namespace pixkiln
