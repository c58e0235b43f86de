#include "ui/browse/querybar.h"

#include "editor/browse/foldermodel.h"
#include "ui/browse/phototext.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QToolButton>

namespace pixkiln {

QueryBar::QueryBar(FolderModel *folder, QWidget *parent)
    : QWidget(parent), m_folder(folder), m_text(named(new QLineEdit, "browse.search", tr("Search"))),
      m_stars(makeChoice(
          "stars", tr("Stars"),
          {tr("Any stars"), tr("1 or more"), tr("2 or more"), tr("3 or more"), tr("4 or more"), tr("5 stars")})),
      m_flag(makeChoice("flag", tr("Flag"),
                        {tr("Any flag"), tr("Picks"), tr("Unflagged"), tr("Not rejected"), tr("Rejected")})),
      m_label(makeChoice("label", tr("Color label"), {tr("Any label")})),
      m_edited(makeChoice("edited", tr("Edited or not"), {tr("Edited or not"), tr("Edited"), tr("Unedited")})),
      m_type(makeChoice("type", tr("File type"), {tr("Any type")})),
      m_camera(makeChoice("camera", tr("Camera"), {tr("Any camera")})),
      m_lens(makeChoice("lens", tr("Lens"), {tr("Any lens")})),
      m_order(makeChoice("order", tr("Sort"),
                         {tr("By name"), tr("By time taken"), tr("By stars"), tr("By flag"), tr("By label"),
                          tr("Edited first"), tr("By type"), tr("By camera"), tr("By lens"), tr("By title")})),
      m_reverse(iconButton("reverse", "browse.reverse", tr("Reverse the order")))
{
    for (int label = 0; label < labelNames().size(); ++label)
        m_label->addItem(nameOf(Annotations::Label(label)));
    m_text->setPlaceholderText(tr("Search names, titles and keywords"));
    m_text->setClearButtonEnabled(true);
    m_reverse->setCheckable(true);
    connect(m_text, &QLineEdit::textChanged, this, &QueryBar::commit);
    connect(m_text, &QLineEdit::returnPressed, this, &QueryBar::finished);
    connect(m_reverse, &QToolButton::clicked, this, &QueryBar::commit);

    QBoxLayout *rows = column(this, {8, 6, 8, 6}, 6), *upper = row(nullptr, {}, 6), *lower = row(nullptr, {}, 6);
    rows->addLayout(upper);
    rows->addLayout(lower);
    upper->addWidget(m_text, 2);
    for (QComboBox *box : {m_stars, m_flag, m_label})
        upper->addWidget(box, 1);
    for (QComboBox *box : {m_edited, m_type, m_camera, m_lens, m_order})
        lower->addWidget(box, 1);
    lower->addWidget(m_reverse);

    auto *later = new QTimer(this);
    later->setSingleShot(true);
    later->callOnTimeout(this, &QueryBar::listValues);
    const auto listLater = [later] { later->isActive() ? void() : later->start(300); };
    connect(folder->photos(), &PhotoIndex::changed, this, listLater);
    connect(folder, &FolderModel::listed, this, listLater);
    connect(folder, &FolderModel::queryChanged, this, &QueryBar::follow);
    listValues();
}

QComboBox *QueryBar::makeChoice(const char *name, const QString &title, const QStringList &entries)
{
    auto *box = named(new QComboBox(this), QStringLiteral("browse.") + name, title);
    box->addItems(entries);
    box->setToolTip(title);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(3);
    connect(box, &QComboBox::activated, this, &QueryBar::commit);
    return box;
}

void QueryBar::focusSearch()
{
    m_text->setFocus();
    m_text->selectAll();
}

void QueryBar::commit()
{
    const auto valueOf = [](const QComboBox *box) { return box->currentIndex() > 0 ? box->currentText() : QString(); };
    PhotoQuery query = m_folder->query();
    query.order = PhotoQuery::Order(m_order->currentIndex());
    query.isReversed = m_reverse->isChecked();
    query.leastStars = m_stars->currentIndex();
    query.flagged = PhotoQuery::Flagged(m_flag->currentIndex());
    query.label =
        m_label->currentIndex() > 0 ? std::optional(Annotations::Label(m_label->currentIndex() - 1)) : std::nullopt;
    query.isEdited = m_edited->currentIndex() > 0 ? std::optional(m_edited->currentIndex() == 1) : std::nullopt;
    query.type = valueOf(m_type);
    query.camera = valueOf(m_camera);
    query.lens = valueOf(m_lens);
    query.text = m_text->text();
    m_folder->setQuery(query);
}

void QueryBar::follow()
{
    const PhotoQuery &query = m_folder->query();
    m_order->setCurrentIndex(int(query.order));
    m_reverse->setChecked(query.isReversed);
    m_stars->setCurrentIndex(query.leastStars);
    m_flag->setCurrentIndex(int(query.flagged));
    m_label->setCurrentIndex(query.label ? int(*query.label) + 1 : 0);
    m_edited->setCurrentIndex(query.isEdited ? 2 - *query.isEdited : 0);
    for (const auto &[box, value] : {std::pair(m_type, query.type), {m_camera, query.camera}, {m_lens, query.lens}})
        box->setCurrentIndex(std::max(box->findText(value), 0));
    if (const QSignalBlocker blocker(m_text); m_text->text() != query.text)
        m_text->setText(query.text);
}

/// Offers the types, cameras and lenses that the folder has.
void QueryBar::listValues()
{
    const PhotoQuery &query = m_folder->query();
    QSet<QString> types{query.type}, cameras{query.camera}, lenses{query.lens};
    for (const QString &path : m_folder->allPaths()) {
        if (const PhotoDetails *photo = m_folder->photos()->find(path))
            types << photo->info.format, cameras << photo->info.shot.camera, lenses << photo->info.shot.lens;
    }
    for (const auto &[box, found] : {std::pair(m_type, types), {m_camera, cameras}, {m_lens, lenses}}) {
        QStringList wanted = found.values(), listed;
        wanted.removeAll(QString());
        wanted.sort(Qt::CaseInsensitive);
        wanted.prepend(box->itemText(0));
        while (listed.size() < box->count())
            listed << box->itemText(int(listed.size()));
        if (listed != wanted)
            box->clear(), box->addItems(wanted);
    }
    follow();
}

} // namespace pixkiln
