#include "ui/browse/annotationpanel.h"

#include "editor/workspace.h"
#include "ui/browse/phototext.h"
#include "ui/commands/ratingcommands.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QToolButton>

namespace pixkiln {
namespace {

QStringList keywordsIn(const QString &text)
{
    QStringList words;
    for (const QString &word : text.split(u','))
        words << word.trimmed();
    words.removeAll(QString());
    words.removeDuplicates();
    return words;
}

} // namespace

AnnotationPanel::AnnotationPanel(Workspace *workspace, RatingCommands *rating, QWidget *parent)
    : QWidget(parent), m_workspace(workspace), m_name(named(plainLabel(), "browse.name", tr("Name"))),
      m_shot(named(quietLabel(), "browse.shot", tr("Shooting data")))
{
    QBoxLayout *rows = column(this, {10, 8, 10, 8}, 4);
    m_name->setFont(scaledFont(font(), 1, QFont::DemiBold));
    rows->addWidget(m_name);
    for (const QList<QAction *> &actions :
         {rating->stars.mid(1) + QList{rating->toggleFlag, rating->reject}, rating->labels}) {
        QBoxLayout *line = row(nullptr);
        for (QAction *action : actions)
            line->addWidget(actionButton(action, "browse.button"));
        line->addStretch();
        rows->addLayout(line);
    }
    addField("title", tr("Title"), &Annotations::title);
    addField("caption", tr("Caption"), &Annotations::caption);
    addField("keywords", tr("Keywords, with commas"), nullptr);
    addField("copyright", tr("Copyright"), &Annotations::copyright);
    rows->addSpacing(10);
    rows->addWidget(m_shot, 1);
    m_shot->setWordWrap(true);
    m_shot->setAlignment(Qt::AlignTop);
    m_shot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    // With thousands selected, thousands of changes may be reported.
    auto *soon = new QTimer(this);
    soon->setSingleShot(true);
    soon->callOnTimeout(this, &AnnotationPanel::follow);
    connect(workspace->folder()->photos(), &PhotoIndex::changed, this, [=, this] {
        if (!soon->isActive())
            soon->start(m_paths.size() > 100 ? 200 : 0);
    });
    connect(workspace->folder(), &FolderModel::selectionChanged, this, &AnnotationPanel::follow);
}

void AnnotationPanel::addField(const char *name, const QString &title, Member member)
{
    auto *field = named(new QLineEdit, QStringLiteral("browse.") + name, title);
    QLabel *label = quietLabel(title);
    label->setContentsMargins(0, 4, 0, 0);
    layout()->addWidget(label);
    layout()->addWidget(field);
    m_fields.emplace_back(field, member);
    connect(field, &QLineEdit::editingFinished, this, [=, this] { commit(field, member, title.section(u',', 0, 0)); });
    connect(field, &QLineEdit::returnPressed, this, &AnnotationPanel::finished);
}

void AnnotationPanel::focusFirstField()
{
    m_fields.first().first->setFocus(Qt::TabFocusReason);
}

void AnnotationPanel::commit(QLineEdit *field, Member member, const QString &title)
{
    if (!field->isModified())
        return;
    field->setModified(false);
    m_workspace->annotator()->annotate(
        m_workspace->folder()->withCompanions(m_paths),
        [member, text = field->text(), shown = m_sharedKeywords](const Annotations &now) {
            Annotations change;
            if (member) {
                change.*member = text.trimmed();
                return change;
            }
            // The keywords that only some of the photos have were not shown, so they stay.
            QStringList words = now.keywords.value_or(QStringList());
            words.removeIf([&](const QString &word) { return shown.contains(word); });
            (words += keywordsIn(text)).removeDuplicates();
            change.keywords = words;
            return change;
        },
        title);
}

void AnnotationPanel::showEvent(QShowEvent *)
{
    follow();
}

void AnnotationPanel::follow()
{
    // What is being typed is for the photos that were selected when it began.
    if (!isVisible() || std::ranges::any_of(m_fields, [](const auto &field) { return field.first->isModified(); }))
        return;
    FolderModel *folder = m_workspace->folder();
    m_paths = folder->selectedPaths();
    const PhotoDetails *current = folder->photos()->details(folder->currentPath());
    m_name->setText(m_paths.size() > 1 ? tr("%1 photos").arg(m_paths.size()) : m_paths.value(0).section(u'/', -1));
    m_shot->setText(current && m_paths.size() == 1 ? shootingLines(*current).join(u'\n') : QString());

    QList<Annotations> all;
    for (const QString &path : std::as_const(m_paths)) {
        const PhotoDetails *photo = folder->photos()->find(path);
        all << (photo ? photo->annotations : Annotations());
    }
    m_sharedKeywords = all.value(0).keywords.value_or(QStringList());
    for (const Annotations &other : std::as_const(all))
        m_sharedKeywords.removeIf(
            [&](const QString &word) { return !other.keywords || !other.keywords->contains(word); });
    for (const auto &[field, ofField] : std::as_const(m_fields)) {
        const auto textOf = [member = ofField](const Annotations &said) {
            return member ? (said.*member).value_or(QString()) : said.keywords.value_or(QStringList()).join(", ");
        };
        const QString first = textOf(all.value(0));
        const bool differ = std::ranges::any_of(all, [&](const Annotations &other) { return textOf(other) != first; });
        if (const QString text = !ofField ? m_sharedKeywords.join(", ")
                                 : differ ? QString()
                                          : first;
            text != field->text()) {
            field->setText(text);
            field->setCursorPosition(0);
        }
        field->setPlaceholderText(differ ? tr("They differ") : QString());
        field->setEnabled(!m_paths.isEmpty());
    }
}

} // namespace pixkiln
