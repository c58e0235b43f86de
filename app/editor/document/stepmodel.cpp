#include "editor/document/stepmodel.h"

#include "editor/document/document.h"

namespace pixkiln {

StepModel::StepModel(Document *document, QObject *parent) : QAbstractItemModel(parent), m_document(document)
{
    connect(document, &Document::recipeChanged, this, &StepModel::follow);
    connect(document, &Document::problemsChanged, this, &StepModel::announce);
    connect(document, &Document::filtersChanged, this, &StepModel::announce);
    connect(document, &Document::sourceChanged, this, [this] { m_times.clear(); });
    follow();
}

void StepModel::addNodes(QList<Node> &nodes, int parent, const QList<Step> &steps)
{
    for (const Step &step : steps) {
        const int number = int(nodes.size());
        nodes.append({step.id, parent, int(nodes.at(parent).children.size())});
        nodes[parent].children.append(number);
        addNodes(nodes, number, step.steps);
    }
}

void StepModel::follow()
{
    QList<Node> nodes{Node()};
    addNodes(nodes, 0, m_document->recipe().steps);
    if (nodes == m_nodes)
        return announce();
    beginResetModel();
    m_times.removeIf([&](QHash<StepId, Time>::iterator time) { return !m_document->hasStep(time.key()); });
    m_nodes = nodes;
    endResetModel();
}

void StepModel::announce()
{
    for (const Node &node : std::as_const(m_nodes)) {
        if (!node.children.isEmpty()) {
            Q_EMIT dataChanged(createIndex(0, 0, node.children.first()),
                               createIndex(int(node.children.size()) - 1, 0, node.children.last()));
        }
    }
}

void StepModel::setTimings(const Timings &timings)
{
    QHash<StepId, Time> times;
    for (const Timing &timing : timings) {
        if (timing.category != Timing::Category::Kernel)
            continue;
        for (const StepId &step : timing.steps) {
            times[step].ms += double(timing.durationNs) / 1e6;
            times[step].fused |= timing.steps.size() > 1;
        }
    }
    m_times.insert(times);
    if (m_showsTimes)
        announce();
}

void StepModel::setShowsTimes(bool shown)
{
    m_showsTimes = shown;
    announce();
}

StepId StepModel::stepAt(const QModelIndex &index) const
{
    return m_nodes.at(qsizetype(index.internalId())).id;
}

QModelIndex StepModel::indexOf(const StepId &id) const
{
    const auto found = std::ranges::find(m_nodes, id, &Node::id);
    return id && found != m_nodes.end() ? createIndex(found->row, 0, found - m_nodes.begin()) : QModelIndex();
}

QModelIndex StepModel::index(int row, int column, const QModelIndex &parent) const
{
    if (!hasIndex(row, column, parent))
        return {};
    return createIndex(row, column, m_nodes.at(qsizetype(parent.internalId())).children.at(row));
}

QModelIndex StepModel::parent(const QModelIndex &index) const
{
    const int parent = m_nodes.at(qsizetype(index.internalId())).parent;
    return parent == 0 ? QModelIndex() : createIndex(m_nodes.at(parent).row, 0, parent);
}

int StepModel::rowCount(const QModelIndex &parent) const
{
    return int(m_nodes.at(qsizetype(parent.internalId())).children.size());
}

QVariant StepModel::data(const QModelIndex &index, int role) const
{
    const QList<const Step *> path = pathTo(m_document->recipe(), stepAt(index));
    if (path.isEmpty())
        return {};
    const Step &step = *path.last();
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole: return m_document->stepName(step.id);
    case Qt::CheckStateRole: return m_document->isOn(step.id) ? Qt::Checked : Qt::Unchecked;
    case Qt::ToolTipRole: return toolTip(step);
    case TimeRole: {
        const bool works = !m_document->geometry().steps.value(step.id).passes.isEmpty();
        return m_showsTimes && works && m_times.contains(step.id) ? m_times.value(step.id).ms : QVariant();
    }
    case FusedRole: return m_showsTimes && m_times.value(step.id).fused;
    case Qt::AccessibleDescriptionRole:
    case ProblemRole: return problemOf(step);
    case MaskedRole: return !step.mask.isEmpty();
    case GroupRole: return step.isGroup();
    case OpacityRole: return step.opacity;
    case RunsRole: return std::ranges::all_of(path, [&](const Step *each) { return m_document->isOn(each->id); });
    default: return {};
    }
}

QString StepModel::problemOf(const Step &step) const
{
    const Recipe branch{.steps = {step}};
    for (const Step *each : allSteps(branch)) {
        if (const std::optional<Error> problem = m_document->problem(each->id))
            return problem->message;
    }
    return {};
}

QString StepModel::toolTip(const Step &step) const
{
    QStringList lines, members;
    for (const Step &member : step.steps)
        members.append(m_document->stepName(member.id));
    if (step.layer && members.isEmpty())
        lines.append(tr("A layer. Drag steps onto it to change it alone."));
    else if (step.isGroup())
        lines.append(members.isEmpty() ? tr("An empty group. Drag steps onto it.") : members.join(", "));
    if (const FilterPtr filter = m_document->filterOf(step.id))
        lines.append(tr("%1: %2").arg(filter->name, filter->description));
    if (const QString problem = problemOf(step); !problem.isEmpty())
        lines.append(problem);
    else if (m_showsTimes && !step.isGroup() && m_times.value(step.id).fused)
        lines.append(tr("It runs in one kernel with its neighbors, so they show one time."));
    return QStringLiteral("<p>%1</p>").arg(lines.join(u'\n').toHtmlEscaped().replace(u'\n', QLatin1String("<br>")));
}

bool StepModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    const StepId id = stepAt(index);
    if (!m_document->hasStep(id) || (role != Qt::CheckStateRole && role != Qt::EditRole))
        return false;
    if (role == Qt::CheckStateRole) {
        m_document->setStepEnabled(id, value.toInt() == Qt::Checked);
        return true;
    }
    Step step = m_document->step(id);
    const QString typed = value.toString().simplified();
    step.name.clear();
    if (typed != nameOf(step, m_document->filters()))
        step.name = typed;
    m_document->setStep(std::move(step), tr("Rename %1").arg(m_document->stepName(id)));
    return true;
}

Qt::ItemFlags StepModel::flags(const QModelIndex &index) const
{
    const Qt::ItemFlags usual = QAbstractItemModel::flags(index);
    return index.isValid() ? usual | Qt::ItemIsEditable | Qt::ItemIsUserCheckable : usual;
}

} // namespace pixkiln
