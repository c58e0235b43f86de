#include "editor/document/stepmodel.h"

#include "editor/document/document.h"

namespace pixkiln {

StepModel::StepModel(Document *document, QObject *parent) : QAbstractListModel(parent), m_document(document)
{
    connect(document, &Document::recipeChanged, this, &StepModel::follow);
    connect(document, &Document::problemsChanged, this, &StepModel::announce);
    connect(document, &Document::filtersChanged, this, &StepModel::announce);
    connect(document, &Document::sourceChanged, this, [this] { m_times.clear(); });
    follow();
}

void StepModel::follow()
{
    QStringList filters;
    for (const Step &step : m_document->recipe().steps)
        filters.append(step.filter);
    if (filters == m_filters)
        return announce();
    beginResetModel();
    // Times stay with the steps up to the first that is another.
    const auto same = std::mismatch(filters.cbegin(), filters.cend(), m_filters.cbegin(), m_filters.cend()).first;
    m_times.removeIf([&](QHash<int, Time>::iterator time) { return time.key() >= same - filters.cbegin(); });
    m_filters = filters;
    endResetModel();
}

void StepModel::announce()
{
    if (rowCount() > 0)
        Q_EMIT dataChanged(index(0), index(rowCount() - 1));
}

void StepModel::setTimings(const Timings &timings)
{
    QHash<int, Time> times;
    for (const Timing &timing : timings) {
        if (timing.category != Timing::Category::Kernel)
            continue;
        for (const int step : timing.steps) {
            times[step].ms += double(timing.durationNs) / 1e6;
            times[step].fused |= timing.steps.size() > 1;
        }
    }
    m_times.insert(times);
    announce();
}

int StepModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_filters.size());
}

QVariant StepModel::data(const QModelIndex &index, int role) const
{
    const int row = index.row();
    if (!index.isValid() || row >= m_document->stepCount())
        return {};
    const std::optional<Error> problem = m_document->problem(row);
    const bool runs = m_document->step(row).enabled && !problem;
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole: return m_document->stepName(row);
    case Qt::CheckStateRole: return runs ? Qt::Checked : Qt::Unchecked;
    case Qt::ToolTipRole: return toolTip(row);
    case TimeRole: {
        const bool works = runs && !m_document->geometry().steps.value(row).passes.isEmpty();
        return works && m_times.contains(row) ? m_times.value(row).ms : QVariant();
    }
    case FusedRole: return m_times.value(row).fused;
    case Qt::AccessibleDescriptionRole:
    case ProblemRole: return problem ? problem->message : QString();
    case MaskedRole: return !m_document->step(row).mask.isEmpty();
    default: return {};
    }
}

QString StepModel::toolTip(int row) const
{
    QStringList lines;
    if (const FilterPtr filter = m_document->filterOf(row))
        lines.append(tr("%1: %2").arg(filter->name, filter->description));
    if (const std::optional<Error> problem = m_document->problem(row))
        lines.append(problem->message);
    else if (m_times.value(row).fused)
        lines.append(tr("It runs in one kernel with its neighbors, so they show one time."));
    return QStringLiteral("<p>%1</p>").arg(lines.join(u'\n').toHtmlEscaped().replace(u'\n', QLatin1String("<br>")));
}

bool StepModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    const int row = index.row();
    if (!index.isValid() || (role != Qt::CheckStateRole && role != Qt::EditRole))
        return false;
    if (role == Qt::CheckStateRole) {
        m_document->setStepEnabled(row, value.toInt() == Qt::Checked);
        return true;
    }
    Step step = m_document->step(row);
    const FilterPtr filter = m_document->filterOf(row);
    step.name = value.toString().simplified();
    if (step.name == (filter ? filter->name : step.filter))
        step.name.clear();
    m_document->setStep(row, std::move(step), tr("Rename %1").arg(m_document->stepName(row)));
    return true;
}

Qt::ItemFlags StepModel::flags(const QModelIndex &index) const
{
    const Qt::ItemFlags usual = QAbstractListModel::flags(index);
    return index.isValid() ? usual | Qt::ItemIsEditable | Qt::ItemIsUserCheckable : usual;
}

} // namespace pixkiln
