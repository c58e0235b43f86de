#pragma once

#include "core/request/timings.h"

#include <QAbstractItemModel>

namespace pixkiln {

class Document;

/// The tree of a Document's steps. A row's check box enables its step, and editing a row renames the step.
class StepModel : public QAbstractItemModel
{
    Q_OBJECT

public:
    enum Role {
        TimeRole = Qt::UserRole, ///< Milliseconds in the latest frame that ran the step; invalid if none did.
        FusedRole,               ///< Whether that time is shared with steps that it was fused with.
        ProblemRole,             ///< Why the step, or one in the group, cannot run; empty if all can.
        MaskedRole,
        GroupRole,
        OpacityRole,
        RunsRole, ///< Whether the step and all the groups around it are on.
    };

    explicit StepModel(Document *document, QObject *parent = nullptr);

    /// Updates the steps' times from a frame's kernel timings. Steps that did not run in that frame keep their times.
    void setTimings(const Timings &timings);

    /// The times are for those who study the engine, so TimeRole and FusedRole are empty until this is switched on.
    void setShowsTimes(bool shown);

    /// stepAt() is null for an invalid index, and indexOf() is invalid for an unknown step.
    StepId stepAt(const QModelIndex &index) const;
    QModelIndex indexOf(const StepId &id) const;

    QModelIndex index(int row, int column, const QModelIndex &parent = {}) const override;
    QModelIndex parent(const QModelIndex &index) const override;
    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex & = {}) const override { return 1; }
    QVariant data(const QModelIndex &index, int role) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

private:
    /// The model's own copy of the tree's structure, so that views never see it change before the model's signals.
    struct Node {
        StepId id;
        int parent = 0; ///< This and `children` are indexes into m_nodes, where the root comes first.
        int row = 0;
        QList<int> children;

        bool operator==(const Node &) const = default;
    };
    struct Time {
        double ms = 0;
        bool fused = false;
    };

    static void addNodes(QList<Node> &nodes, int parent, const QList<Step> &steps);
    void follow();
    void announce();
    QString problemOf(const Step &step) const;
    QString toolTip(const Step &step) const;

    Document *m_document;
    QList<Node> m_nodes{Node()};
    QHash<StepId, Time> m_times;
    bool m_showsTimes = false;
};

} // namespace pixkiln
