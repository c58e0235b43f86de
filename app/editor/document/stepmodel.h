#pragma once

#include "core/request/timings.h"

#include <QAbstractListModel>

namespace pixkiln {

class Document;

/// The steps of a Document. Checking a row switches its step, and editing it renames the step.
class StepModel : public QAbstractListModel
{
    Q_OBJECT

public:
    enum Role {
        TimeRole = Qt::UserRole, ///< Milliseconds in the latest frame that ran the step; invalid if none did.
        FusedRole,               ///< Whether that time is shared with its neighbors.
        ProblemRole,             ///< Why the step cannot run; empty if it can.
        MaskedRole,
    };

    explicit StepModel(Document *document, QObject *parent = nullptr);

    /// Takes the kernel times of a frame. Steps that it did not run again keep their times.
    void setTimings(const Timings &timings);

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

private:
    struct Time {
        double ms = 0;
        bool fused = false;
    };

    void follow();
    void announce();
    QString toolTip(int row) const;

    Document *m_document;
    QStringList m_filters; ///< Of each row.
    QHash<int, Time> m_times;
};

} // namespace pixkiln
