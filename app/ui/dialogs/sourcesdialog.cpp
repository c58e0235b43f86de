#include "ui/dialogs/sourcesdialog.h"

#include "color/qimagebridge.h"
#include "formats/reader.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace pixkiln {
namespace {

constexpr QSize previewSize(240, 180);

Result<QImage> fetchPreview(const Offer &offer, const std::stop_token &stop)
{
    PK_TRY(bytes, fetchFile(offer, offer.preview, stop));
    PK_TRY(picture, readPictureFrom(bytes, offer.preview.path, stop));
    return toQImage(picture.image).scaled(previewSize, Qt::KeepAspectRatio, Qt::SmoothTransformation);
}

} // namespace

SourcesDialog::SourcesDialog(QWidget *parent)
    : Dialog("sources", tr("Get plugins"), parent), m_sources(named(new QComboBox, "sources.sources", tr("Sources"))),
      m_search(named(new QLineEdit, "sources.search", tr("Search"))),
      m_table(
          makeTable("sources.list", tr("Published plugins"), {tr("Name"), tr("Version"), tr("Author"), tr("State")})),
      m_preview(named(new QLabel, "sources.preview", tr("Preview"))),
      m_details(named(plainLabel(), "sources.details", tr("About the plugin"))),
      m_status(named(plainLabel(), "sources.status", tr("Status")))
{
    const auto addButton = [this](QBoxLayout *line, const char *name, const QString &text,
                                  const std::function<void()> &run) {
        auto *button = named(new QPushButton(text), QStringLiteral("sources.") + name, text);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, run);
        line->addWidget(button);
        return button;
    };
    auto *address = named(new QLineEdit, "sources.address", tr("Address of a new source"));
    address->setPlaceholderText(tr("https://… or a folder"));
    QBoxLayout *top = row(nullptr, {}, 6);
    top->addWidget(address, 1);
    QPushButton *add = addButton(top, "add", tr("Add source"), [this, address] {
        if (report(addPluginSource(address->text().trimmed()).map([](const QUrl &) {}))) {
            address->clear();
            fetch();
        }
    });
    m_sources->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    top->addWidget(m_sources, 1);
    m_remove = addButton(top, "remove", tr("Remove source"), [this] {
        if (report(removePluginSource(m_sources->currentData().toUrl().toString(QUrl::FullyEncoded))))
            fetch();
    });

    m_search->setPlaceholderText(tr("Search"));
    m_table->setSelectionMode(QTreeWidget::SingleSelection);
    m_table->setFrameShape(QFrame::StyledPanel);
    for (const auto &[section, width] : {std::pair(0, 190), {1, 70}, {2, 130}})
        m_table->header()->resizeSection(section, width);
    m_preview->setFixedSize(previewSize);
    m_preview->setAlignment(Qt::AlignCenter);
    m_details->setFixedWidth(previewSize.width());
    m_details->setAlignment(Qt::AlignTop);
    m_details->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    for (QLabel *label : {m_details, m_status})
        label->setWordWrap(true);
    QBoxLayout *left = column(nullptr, {}, 6), *right = column(nullptr, {}, 6), *middle = row(nullptr, {}, 12);
    left->addWidget(m_search);
    left->addWidget(m_table);
    right->addWidget(m_preview);
    right->addWidget(m_details, 1);
    m_install = addButton(right, "install", tr("Install"), [this] { install(); });
    m_restore = addButton(right, "restore", tr("Restore the last version"), [this] {
        if (report(InstalledPlugins().restore(current()->id)))
            list();
    });
    middle->addLayout(left, 1);
    middle->addLayout(right);
    body()->addLayout(top);
    body()->addLayout(middle, 1);
    body()->addWidget(m_status);
    addButtons();
    cancelButton()->setAutoDefault(false);
    cancelButton()->setDefault(false);
    resize(820, 560);

    connect(address, &QLineEdit::returnPressed, add, &QPushButton::click);
    connect(m_search, &QLineEdit::textChanged, this, &SourcesDialog::list);
    connect(m_table, &QTreeWidget::currentItemChanged, this, &SourcesDialog::describe);
    fetch();
}

SourcesDialog::~SourcesDialog()
{
    m_table->disconnect(this);
}

const Offer *SourcesDialog::current() const
{
    const QTreeWidgetItem *item = m_table->currentItem();
    return item ? &m_offers.at(item->data(0, Qt::UserRole).toInt()) : nullptr;
}

void SourcesDialog::fetch()
{
    const Result<QList<QUrl>> read = pluginSources();
    const QList<QUrl> sources = read.value_or(QList<QUrl>());
    m_sources->clear();
    for (const QUrl &source : sources)
        m_sources->addItem(source.toDisplayString(QUrl::PreferLocalFile), source);
    m_remove->setEnabled(!sources.isEmpty());
    m_table->clear();
    m_offers.clear();
    describe();
    m_fetching.cancel();
    if (!report(read.map([](const auto &) {})))
        return;
    if (sources.isEmpty())
        return m_status->setText(tr("Pixkiln comes with no sources. Add the address that a plugin’s author gave you."));
    m_status->setText(tr("Fetching…"));
    m_fetching.run(std::bind_front(fetchOffers, sources), [this](const Offers &offers) {
        QStringList lines;
        for (const Error &problem : offers.problems)
            lines << problem.message;
        m_status->setText(lines.isEmpty() ? tr("A plugin is code. Install only what you trust.") : lines.join(u'\n'));
        m_offers = offers.plugins;
        list();
    });
}

void SourcesDialog::list()
{
    const Offer *selected = current();
    m_table->clear();
    m_installed = InstalledPlugins().list();
    for (int index = 0; index < m_offers.size(); ++index) {
        const Offer &offer = m_offers.at(index);
        if (!QStringList{offer.id, offer.name, offer.description, offer.author}.join(u' ').contains(
                m_search->text(), Qt::CaseInsensitive))
            continue;
        const auto plugin = std::ranges::find(m_installed, offer.id, &InstalledPlugin::id);
        const QString state = plugin == m_installed.end()      ? QString()
                              : isUpdate(offer, *plugin)       ? tr("Update available")
                              : plugin->source == offer.source ? tr("Installed")
                                                               : tr("Installed from elsewhere");
        auto *item = new QTreeWidgetItem(m_table, {offer.name, offer.version, offer.author, state});
        item->setData(0, Qt::UserRole, index);
        item->setSizeHint(0, {0, 26});
        if (&offer == selected)
            m_table->setCurrentItem(item);
    }
    if (!m_table->currentItem())
        m_table->setCurrentItem(m_table->topLevelItem(0));
}

void SourcesDialog::describe()
{
    const Offer *offer = current();
    const auto plugin = offer ? std::ranges::find(m_installed, offer->id, &InstalledPlugin::id) : m_installed.end();
    const bool isInstalled = plugin != m_installed.end();
    m_install->setText(isInstalled ? tr("Update") : tr("Install"));
    m_install->setAccessibleName(m_install->text());
    m_install->setEnabled(offer && !m_installing.isBusy() && (!isInstalled || isUpdate(*offer, *plugin)));
    m_restore->setEnabled(isInstalled && !m_installing.isBusy() && plugin->canRestore);
    m_preview->clear();
    m_previewing.cancel();
    m_details->setText(
        offer ? QStringList{offer->description, offer->id, offer->license, offer->source.host()}.join(u'\n').trimmed()
              : QString());
    if (!offer || offer->preview.path.isEmpty())
        return;
    m_previewing.run(std::bind_front(fetchPreview, *offer), [this](const Result<QImage> &preview) {
        if (report(preview.map([](const QImage &) {})))
            m_preview->setPixmap(QPixmap::fromImage(*preview));
    });
}

void SourcesDialog::install()
{
    const Offer offer = *current();
    m_install->setEnabled(false);
    m_status->setText(tr("Installing %1…").arg(offer.name));
    m_installing.run(std::bind_front(installOffer, offer), [this, offer](const Result<> &result) {
        if (report(result))
            m_status->setText(tr("Installed %1 %2.").arg(offer.name, offer.version));
        list();
    });
}

bool SourcesDialog::report(const Result<> &result)
{
    if (!result)
        m_status->setText(asSentence(result.error().message));
    return result.has_value();
}

} // namespace pixkiln
