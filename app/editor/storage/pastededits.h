#pragma once

#include "editor/document/document.h"

namespace pixkiln {

enum class PasteMode { Append, Replace };

/// Whether a step is likely to suit other pictures too: it is on, keeps the picture's shape and has no mask. A group
/// must hold only such steps, or steps that are off.
bool suitsOtherPictures(const Step &step, const Filters &filters);

/// Undo and redo for a window. They act on the open picture's history, except that the latest paste onto several
/// pictures is undone and redone for all of them at once.
///
/// Users judge such a paste by browsing through the pictures. So until something else is changed, it can be undone from
/// any picture.
class PastedEdits : public QObject
{
    Q_OBJECT

public:
    /// Changes the history of the picture at a path, whether it is open or not. An empty path is the open picture.
    using ChangeHistory = std::function<void(const QString &path, const History::Change &change)>;

    PastedEdits(Document *document, ChangeHistory changeHistory);

    /// Adds one entry to the history of each of `paths`.
    void paste(const QStringList &paths, const QList<Step> &steps, PasteMode mode);
    void rename(const QString &from, const QString &to);

    /// What would be undone or redone; nothing if there is no such change.
    std::optional<QString> undoLabel() const;
    std::optional<QString> redoLabel() const;
    /// Whether that is the paste.
    bool isNext(bool undone) const;
    void undo();
    void redo();

Q_SIGNALS:
    /// One of the labels may have changed.
    void changed();
    void pasted();

private:
    struct Paste {
        QStringList paths;
        QString label;
        bool isUndone = false;
        /// The state of the open picture's history when the paste was last done or undone, or when the picture was
        /// opened.
        History::EntryId position = History::none, newest = History::none;
    };

    void changeAll(const History::Change &change, bool undone);
    void mark();

    Document *m_document;
    ChangeHistory m_changeHistory;
    Paste m_paste;
    bool m_isLatest = false; ///< The value of isNext(false) at the latest change of the history.
};

} // namespace pixkiln
